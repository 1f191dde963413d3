"""The findings of review."""

from collections.abc import Sequence

from fouine_sim.commands.review.people import DEALS_TO_RANK, PARTS
from fouine_sim.findings import Findings, Row
from fouine_sim.hands.notation.cards import SEAT_NAMES
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.options.settings import command_words
from fouine_sim.report.blocks import Block, Heading, Table, Verbatim
from fouine_sim.report.command_line import command_line
from fouine_sim.report.footer import house_rules, provenance
from fouine_sim.report.names import bidder_name, card_name, reader_at, suit_name, table_name
from fouine_sim.report.numbers import BEFORE_INTERVAL, amount
from fouine_sim.report.refusals import left_out, refusals_in_words

# About so many mistakes are printed, and at least so many for each person.
MISTAKES_SHOWN, LEAST_EACH = 16, 3
TABLE_CARD = "table.toml"
TOO_FEW = {
    "bidding": marked("There are too few deals to rank people by their bidding."),
    "play": marked("There are too few deals to rank people by their play."),
}
AHEAD = {
    "bidding": marked("In bidding, {name} loses clearly less than {others}."),
    "play": marked("In play, {name} loses clearly less than {others}."),
}
ONLY = {
    "calls": marked("Only the calls and the trump are judged."),
    "cards": marked("Only the cards are judged."),
}


def review(found: Findings) -> list[Block]:
    if path := found.run.get("example"):
        return [
            tr("Wrote {path}. Put your own deals in it, a row each, and then run:", path=path),
            Verbatim(command_line(command_words("review", {"notebook": path}, "notebook"))),
        ]
    people = found.rows.get("people", [])
    warning, commands = misfit(found)
    blocks: list[Block] = [warning, Verbatim(commands)] if warning else []
    blocks.append(" ".join(summary(found)))
    if people:
        blocks += [people_table(people), " ".join(ranking(people)), *_mistakes(found, people)]
    for heading, refused in left_out(found).by_heading().items():
        blocks += [Heading(heading), refusals_in_words(refused)]
    return [*blocks, " ".join(notes(found))]


def misfit(found: Findings) -> tuple[str, str]:
    """That the auctions do not fit the table assumed, and what to run. Empty if they do."""
    run = found.run
    if not (unfit := run.get("misfit")):
        return "", ""
    table = table_name(run["opponents"])
    if "nearer" in unfit:
        cause = tr(
            "These auctions do not fit {table}: they are nearer to {other}.",
            table=table,
            other=table_name(unfit["nearer"]),
        )
    else:
        cause = tr(
            "These auctions do not fit {table}: of {calls:,} calls, it would not make {odd:,}.",
            table=table,
            **unfit,
        )
    fix = tr("So some mistakes below may be none. Learn how your table bids, and review again:")
    same = {"notebook": run["notebook"], "rules": run["rules"]}
    commands = (
        command_line(command_words(command, same | {option: TABLE_CARD}, "notebook"))
        for command, option in (("fit", "out"), ("review", "table"))
    )
    return f"{cause} {fix}", "\n".join(commands)


def distinct_decisions(found: Findings) -> list[Row]:
    """A deal that is noted twice has its decisions once."""
    original = {row["deal"]: row.get("repeats") for row in found.rows.get("deals", ())}
    first: dict[object, Row] = {}
    for row in found.rows.get("decisions", ()):
        deal = original.get(row["deal"]) or row["deal"]
        first.setdefault((deal, row["kind"], row["step"], row["chosen"], row["loss"]), row)
    return list(first.values())


def person(row: Row) -> str:
    """Somebody who has no name goes by their seat's."""
    return tr(row["name"]) if row["name"] in SEAT_NAMES else row["name"]


def summary(found: Findings) -> list[str]:
    decisions = distinct_decisions(found)
    deals = len({row["deal"] for row in decisions})
    lines = [tr_n("Reviewed {n:,} deal.", "Reviewed {n:,} deals.", deals)]
    if mistakes := sum(row["mistake"] for row in decisions):
        lines.append(
            tr_n(
                "{n:,} decision out of {total:,} was a clear mistake.",
                "{n:,} decisions out of {total:,} were clear mistakes.",
                mistakes,
                total=len(decisions),
            )
        )
    elif decisions:
        lines.append(tr("No decision was a clear mistake."))
    else:
        lines = [tr("Nothing could be judged: no known hand had a turn in what was read.")]
    refused = left_out(found)
    rows, cells = len({row["deal"] for row in refused.rows}), len(refused.cells)
    if rows:
        lines.append(tr_n("{n:,} row was left out.", "{n:,} rows were left out.", rows))
    if cells and decisions:
        lines.append(
            tr_n(
                "{n:,} cell was left out, and the rest of its deal judged.",
                "{n:,} cells were left out, and the rest of their deals judged.",
                cells,
            )
        )
    return lines


def people_table(people: Sequence[Row]) -> Table:
    headings = [tr("Name"), tr("Deals"), tr("Points lost a deal\nin bidding")]
    headings += [tr("Points lost a deal\nin play"), tr("Mistakes")]
    cells = [
        [person(row), row["deals"], *(_rate(row, part) for part in PARTS), row["mistakes"]]
        for row in people
    ]
    return Table(headings, cells)


def _rate(row: Row, part: str) -> str:
    """On a few deals, an interval would be too wide to mean anything."""
    shown = amount(row, f"{part}_loss", signed=False)
    return shown if row[f"{part}_deals"] >= DEALS_TO_RANK else BEFORE_INTERVAL.split(shown)[0]


def ranking(people: Sequence[Row]) -> list[str]:
    """Who is clearly ahead of whom, or that nobody can say."""
    lines = []
    parts = [part for part in PARTS if sum(bool(row[f"{part}_deals"]) for row in people) > 1]
    unranked = [part for part in parts if not any(row[f"{part}_rank"] for row in people)]
    if parts and unranked == parts:
        return [tr("There are too few deals to rank people: these differences may be chance.")]
    for part in parts:
        loss, ranked = f"{part}_loss", [row for row in people if row[f"{part}_rank"]]
        if part in unranked:
            lines.append(tr(TOO_FEW[part]))
        for row in sorted(ranked, key=lambda row: row[loss]):
            behind = [person(each) for each in ranked if row[f"{loss}_high"] < each[f"{loss}_low"]]
            if behind:
                lines.append(tr(AHEAD[part], name=person(row), others=", ".join(behind)))
    if parts:
        lines.append(
            tr(
                "Any other difference may be chance, and nobody is ranked on under {deals} deals.",
                deals=DEALS_TO_RANK,
            )
        )
    return lines


def _mistakes(found: Findings, people: Sequence[Row]) -> list[Block]:
    decisions = distinct_decisions(found)
    mistakes = sorted((row for row in decisions if row["mistake"]), key=lambda row: -row["loss"])
    most = MISTAKES_SHOWN if len(mistakes) <= MISTAKES_SHOWN else MISTAKES_SHOWN // len(people)
    cells = [
        [person(row), row["deal"], when(row), move(row, "chosen"), better(row), cost(row)]
        for whose in people
        for row in [each for each in mistakes if each["name"] == whose["name"]][
            : max(most, LEAST_EACH)
        ]
    ]
    if not cells:
        return []
    headings = [tr("Name"), tr("Deal"), tr("When"), tr("Chose"), tr("Better"), tr("Points lost")]
    more = tr("To see every mistake in its deal, add --out review.html.")
    return [
        Heading(tr("The costliest decisions")),
        Table(headings, cells, 5),
        more if len(cells) < len(mistakes) else "",
    ]


def when(row: Row) -> str:
    if row["kind"] == "call":
        return tr("call {n}", n=row["step"])
    return (
        tr("naming trump") if row["kind"] == "trump" else tr("trick {n}", n=(row["step"] + 3) // 4)
    )


def move(row: Row, column: str) -> str:
    text = str(row[column])
    if row["kind"] == "call":
        return tr("pass") if text == "pass" else text
    return suit_name(text) if row["kind"] == "trump" else card_name(text)


def better(row: Row) -> str:
    if row["best_trump"]:
        return tr("{bid} in {suit}", bid=row["best"], suit=suit_name(row["best_trump"]))
    return move(row, "best")


def cost(row: Row) -> str:
    return amount(row, "loss", signed=False)


def notes(found: Findings) -> list[str]:
    """What the figures mean, and what they assume."""
    run = found.run
    lines = [
        tr(
            "Each decision is judged on what that seat could know then, so the luck of the cards "
            "is left out. Its loss is what the best choice would have scored on average (ours less "
            "theirs), less what it does."
        ),
        _bidders(run["bidder"], run["opponents"]),
    ]
    if only := run.get("only"):
        lines.append(tr(ONLY[only]))
    if relaxed := sum(bool(row["relaxed"]) for row in found.rows.get("decisions", ())):
        lines.append(
            tr_n(
                "At {n:,} decision, the earlier calls or the trump did not fit those bidders, and "
                "were read more loosely.",
                "At {n:,} decisions, the earlier calls or the trump did not fit those bidders, and "
                "were read more loosely.",
                relaxed,
            )
        )
    return [
        *lines,
        tr("Calls are played out by {player}, and cards by expert.", player=run["player"]),
        *provenance(found),
        house_rules(run),
        *_own_rules(run),
        tr_n(
            "Each card is tried on up to {n:,} layout of the hidden hands, seed {seed}.",
            "Each card is tried on up to {n:,} layouts of the hidden hands, seed {seed}.",
            run["deals"],
            seed=run["seed"],
        ),
        tr("± is the 95% interval."),
    ]


def _own_rules(run: Row) -> list[str]:
    if "other_bidders" not in run:
        return []
    return [
        tr("Some rows have house rules of their own, and are judged by those."),
        *(
            tr("Where its rules call for it, a row is judged with {bidder}.", bidder=name)
            for name in run["other_bidders"]
        ),
    ]


def _bidders(ours: str, theirs: str) -> str:
    if reader := reader_at(theirs, ours):
        return tr(
            "Each seat is judged as if at {table}, and as making any later call by {reader}.",
            table=table_name(theirs),
            reader=bidder_name(reader),
        )
    return tr(
        "The seat judged and its partner are taken to bid as {ours}, and the others as {theirs}.",
        ours=ours,
        theirs=theirs,
    )
