"""The findings of fit, in words, and the card's own file."""

from collections.abc import Iterator

from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.fit.card import FIRST_BIDS, LIMITS, NEVER
from fouine_sim.commands.fit.habits import FIGHTS, RAISES
from fouine_sim.findings import Findings, Row
from fouine_sim.game.auction import BID_STEP
from fouine_sim.language import FRENCH, marked, spoken, tr, tr_n
from fouine_sim.options.settings import command_words
from fouine_sim.report.blocks import Block, Heading, Table, Verbatim
from fouine_sim.report.command_line import command_line
from fouine_sim.report.footer import house_rules
from fouine_sim.report.names import TABLES, table_name
from fouine_sim.report.numbers import percent
from fouine_sim.report.refusals import as_spoken, refusals_in_words
from fouine_sim.report.sentences import listed, sentences

MEANINGS = {
    "any_hand": marked("First bid with any hand"),
    "with_ace": marked("First bid with an ace"),
    "with_two_aces": marked("First bid with two aces"),
    "with_three_aces": marked("First bid with three aces"),
    "with_four": marked("First bid with four trumps"),
    "with_five": marked("First bid with five trumps"),
    "with_six": marked("First bid with six trumps"),
    "with_five_void": marked("First bid with five and a void"),
    "raises_to": marked("Raises partner up to"),
    "skips": marked("Skips its first bid, in 100 turns"),
    "opens_to": marked("Limit if nobody has bid"),
    "fights_to": marked("Limit over the opponents"),
    "overtakes_to": marked("Limit over partner"),
    "alone": marked("More once partner has passed"),
    "again": marked("More once it has bid"),
    "backed": marked("More in a fight, if partner has bid"),
    "per_trump": marked("More for each trump over four"),
    "per_ace": marked("More for each ace over one"),
    "trump_ace": marked("More with the ace of trumps"),
    "per_void": marked("More for each void"),
    "mood": marked("More or less, by mood"),
    "gives_up": marked("Ignores its limit and passes, in 100 turns"),
    "jumps": marked("Jumps straight to its limit, in 100 turns"),
    "by_ten": marked("Outbids by 10, in 100 turns"),
    "stops_at": marked("Ignores its limit and passes, once the bid is"),
}
HANDS = {
    "opens_no_ace": marked("four trumps and no ace"),
    "opens_one_ace": marked("four trumps and one ace"),
    "opens_two_aces": marked("four trumps and two aces"),
    "opens_five": marked("five trumps and one ace"),
    "opens_five_and_void": marked("five trumps, an ace and a void"),
}
LIMIT_NOTE = marked("A limit is the highest bid with four trumps, one ace and no void.")


def fit(found: Findings) -> list[Block]:
    run, numbers, tables = found.run, found.rows["numbers"], found.rows["tables"]
    blocks: list[Block] = [differences(found), sentences(_learned_from(found), _doubt(found))]
    if numbers:
        headings = [tr("Number"), tr("Meaning"), tr("Value"), tr("95% interval")]
        cells = [
            [row["name"], tr(MEANINGS[row["name"]]), row["value"], _range(row)] for row in numbers
        ]
        has_limits = any(row["name"] in LIMITS for row in numbers)
        blocks += [Table(headings, cells, 2), tr(LIMIT_NOTE) if has_limits else ""]
    cells = [[_title(row["name"]), percent(row, "agreement")] for row in tables]
    blocks += [Table([tr("Foretold by"), tr("Share of calls")], cells), *_what_to_run(found)]
    if refused := as_spoken(found):
        blocks += [Heading(tr("Left out")), refusals_in_words(refused)]
    note = tr(
        "The card is tested on calls that it did not learn from. Where chance or a hidden hand "
        "leaves a call unsure, it earns part marks. Seed {seed}.",
        seed=run["seed"],
    )
    return [*blocks, sentences(note, house_rules(run), tr("± is the 95% interval."))]


def card_text(card: WrittenCard, found: Findings) -> str:
    heading = [
        sentences(*differences(found)),
        sentences(_learned_from(found), _doubt(found)),
        sentences(tr("You may change any number."), tr(LIMIT_NOTE) if card.count else ""),
    ]
    notes = {
        row["name"]: tr("{meaning} ({range})", meaning=tr(MEANINGS[row["name"]]), range=_range(row))
        for row in found.rows["numbers"]
    }
    return card.toml(heading, notes=notes, in_french=spoken() == FRENCH)


def differences(found: Findings) -> list[str]:
    """Only those that the deals leave no doubt of."""
    sure = {
        row["name"]: row
        for row in found.rows["habits"]
        if not row["value_low"] <= row["custom"] <= row["value_high"]
    }
    lines = [*_fighting(found.rows["habits"], sure), *_openings(sure)]
    if raises := sure.get(RAISES):
        lines.append(
            tr("It raises partner up to {value}, where custom stops at {custom}.", **raises)
            if raises["value"]
            else tr("It seldom raises partner, as custom would.")
        )
    uneven = ("skips", "gives_up", "mood")
    if any(row["name"] in uneven and row["value_low"] for row in found.rows["numbers"]):
        lines.append(tr("It does not always make the same call with the same kind of hand."))
    if not lines:
        return [tr("These deals show no clear difference between this table and custom.")]
    return [tr("This table does not bid by custom."), *lines]


def _fighting(habits: list[Row], sure: dict[str, Row]) -> Iterator[str]:
    if sure.keys() & FIGHTS:
        limits = [
            tr("{bid} with {n} trumps", bid=row["value"], n=FIGHTS[row["name"]].trumps)
            for row in habits
            if row["name"] in FIGHTS and row["value"]
        ]
        yield tr("It fights back. Holding an ace, it goes up to {limits}.", limits=listed(limits))


def _openings(sure: dict[str, Row]) -> Iterator[str]:
    for row in (row for name, row in sure.items() if name in HANDS):
        words = row | {"hand": tr(HANDS[row["name"]])}
        if not row["value"]:
            yield tr("With {hand} it passes, where custom opens {custom}.", **words)
        elif not row["custom"]:
            yield tr("With {hand} it opens {value}, where custom passes.", **words)
        else:
            yield tr("With {hand} it opens {value}, where custom opens {custom}.", **words)


def _learned_from(found: Findings) -> str:
    run = found.run
    deals = tr_n(
        "This is learned from {n:,} deal.", "This is learned from {n:,} deals.", run["noted_deals"]
    )
    if run["all_seats"]:
        return sentences(deals, tr("Everyone's calls count: to leave yours out, add --me NAME."))
    return sentences(deals, tr("Your own calls are left out."))


def _doubt(found: Findings) -> str:
    habits = found.rows["habits"]
    if not (unsure := sum(row["value_high"] - row["value_low"] > BID_STEP for row in habits)):
        return ""
    return sentences(
        tr("That is too few to know it well.") if 3 * unsure >= len(habits) else "",
        tr_n(
            "Of {total} common cases, {n} is unsure by more than one bid.",
            "Of {total} common cases, {n} are unsure by more than one bid.",
            unsure,
            total=len(habits),
        ),
        tr(
            "Where the deals say little, the card keeps to {table}.",
            table=table_name(found.run["leans_on"]),
        ),
    )


def _range(row: Row) -> str:
    may_be_never = row["name"] in (*FIRST_BIDS, *LIMITS, "raises_to")
    low, high = row["value_low"], row["value_high"]
    if low == NEVER and may_be_never:
        return tr("never, or up to {high}", high=high)
    return str(low) if low == high else tr("{low} to {high}", low=low, high=high)


def _title(name: str) -> str:
    return table_name(name).capitalize() if name in TABLES else tr("The new card")


def _what_to_run(found: Findings) -> list[Block]:
    run, best = found.run, found.rows["tables"][0]["name"]
    lines = [tr("The card is in {path}.", path=run["out"])] if run["out"] else []
    if best in TABLES:
        lines.append(tr("For now, {table} foretells the calls as well.", table=table_name(best)))
    elif not run["out"]:
        return []
    options = {"notebook": run["notebook"], "table": best if best in TABLES else run["out"]}
    return [
        sentences(*lines, tr("Name it with --table in any command, as in:")),
        Verbatim(
            command_line(command_words("review", options | {"rules": run["rules"]}, "notebook"))
        ),
    ]
