"""The findings of audit."""

from pathlib import Path

from fouine_sim.analysis import stats
from fouine_sim.catalog.cards import Spelling, WrittenRule
from fouine_sim.commands.audit.leak_text import habit_in_words, mend_in_words
from fouine_sim.findings import Findings, Row
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation import shown
from fouine_sim.language import FRENCH, marked, spoken, tr, tr_n
from fouine_sim.options import values as read
from fouine_sim.report.blocks import Block, Heading, Verbatim
from fouine_sim.report.footer import footer
from fouine_sim.report.names import table_name
from fouine_sim.report.numbers import amount, percent

# By how many seats clockwise from ours.
CALLERS = (
    marked("you {call}"),
    marked("left {call}"),
    marked("partner {call}"),
    marked("right {call}"),
)
# With fewer deals than this, an audit can miss even a costly habit.
ENOUGH_DEALS = 100_000


def audit(found: Findings) -> list[Block]:
    run, rows = found.run, found.rows
    blocks: list[Block] = [_reply(row) for row in rows.get("reply", ())]
    for mended in rows.get("mended", ()):
        blocks += _leaks(found, mended) if rows.get("leaks") else [nothing_found(run)]
    sample = tr_n(
        "Each gain is measured on at least {n:,} deal that the search never saw, played twice with "
        "the teams swapped, seed {seed}.",
        "Each gain is measured on at least {n:,} deals that the search never saw, played twice "
        "with the teams swapped, seed {seed}.",
        min(
            row["deals"] for name in ("reply", "mended", "elsewhere") for row in rows.get(name, ())
        ),
        seed=run["seed"],
    )
    return [*blocks, " ".join(cautions(run)), footer(found, sample)]


def _reply(row: Row) -> str:
    gain = amount(row, "gain", signed=False, digits=2)
    if stats.sign(row["gain_low"], row["gain_high"]) > 0:
        return tr(
            "Opponents who knew just how {name} bids could beat it by at least {gain} points a "
            "deal. That is a lower bound: it is what the best reply that was found gains.",
            name=row["bidder"],
            gain=gain,
        )
    return tr(
        "No reply was found that clearly beats {name}: the best gains {gain} points a deal. That "
        "is a lower bound, so a better reply may exist.",
        name=row["bidder"],
        gain=gain,
    )


def nothing_found(run: Row) -> str:
    return tr(
        "Against {opponents}, no habit of {name} was found that clearly costs {least:g} points a "
        "deal or more.",
        opponents=run["opponents_name"],
        name=run["audited"],
        least=run["least_gain"],
    )


def cautions(run: Row) -> list[str]:
    said = []
    if run["slowed_by"]:
        said.append(
            tr(
                "Since {name} is slow, this audit used fewer deals than usual: {deals:,}.",
                name=run["slowed_by"],
                deals=run["deals"],
            )
        )
    if run["deals"] < ENOUGH_DEALS:
        said.append(tr("With so few deals, it may miss a great deal. Raise --deals to find more."))
    if run["reads_score"]:
        said.append(
            tr(
                "Every deal starts from 0 to 0, so what {name} does at other scores is not "
                "audited. Try any change in whole matches, with compare.",
                name=run["audited"],
            )
        )
    return said


def _leaks(found: Findings, mended: Row) -> list[Block]:
    run, leaks = found.run, found.rows["leaks"]
    heading = tr(
        "The costliest habits of {name}, against {opponents}",
        name=run["audited"],
        opponents=run["opponents_name"],
    )
    if run["opponents_name"] == run["audited"]:
        heading = tr(
            "The costliest habits of {name}, against opponents who bid alike", name=run["audited"]
        )
    notes = [
        tr("Under each habit is the rule that mends it. They go at the top of a card, in order.")
    ]
    if run["team"] != run["audited"]:
        notes.append(tr("The team is {team}.", team=run["team"]))
    blocks: list[Block] = [Heading(heading), " ".join(notes)]
    for number, row in enumerate(leaks, 1):
        gain = tr(
            "That gains {gain} points a deal, and changes a call in {share} of deals.",
            gain=amount(row, "gain", signed=False, digits=2),
            share=percent(row, "share"),
        )
        lines = WrittenRule(row["when"] or "", "bid", str(row["call"])).toml_lines(
            Spelling(spoken() == FRENCH)
        )
        said = [f"{number}.", habit_in_words(row), mend_in_words(row), gain, *_example(row, run)]
        if row["trick"]:
            said.append(
                tr("This one is a trick: against good bidders it would gain little, or lose.")
            )
        blocks += [" ".join(said), Verbatim("\n".join(f"    {line}" for line in lines))]
    return [
        *blocks,
        _together(mended),
        list(map(_elsewhere, found.rows.get("elsewhere", ()))),
        _next_step(run),
    ]


def _example(row: Row, run: Row) -> list[str]:
    if not row["hand"]:
        return []
    rules = Rules.of(run["rules"])
    auction = Auction.of(read.calls(row["calls"], rules), 0, rules)
    calls = [
        tr(CALLERS[seat - auction.seat & 3], call=shown.calls(call_text(call)))
        for seat, call in auction.calls
    ]
    if not calls:
        return [tr("For example: {hand}, speaking first.", hand=shown.cards(row["hand"]))]
    return [
        tr(
            "For example: {hand}, after {calls}.",
            hand=shown.cards(row["hand"]),
            calls=", ".join(calls),
        )
    ]


def _together(mended: Row) -> str:
    return tr_n(
        "With this rule, the gain is {gain} points a deal.",
        "Together, these {n} rules gain {gain} points a deal. Rules overlap, so it need not be the "
        "sum of their gains.",
        mended["rules"],
        gain=amount(mended, "gain", signed=False, digits=2),
    )


def _elsewhere(row: Row) -> str:
    table = table_name(row["table"])
    if stats.sign(row["gain_low"], row["gain_high"]) < 0:
        loss = amount(row, "gain", signed=False, digits=2, flip=-1)
        return tr(
            "At {table}, the loss is {loss} points a deal: keep your own card there.",
            table=table,
            loss=loss,
        )
    return tr("At {table}, the gain is {gain}.", table=table, gain=amount(row, "gain", digits=2))


def _next_step(run: Row) -> str:
    if run["card"] and Path(run["out"] or "").suffix.lower() != ".toml":
        return tr("To get the card with the rules at its top, add --out mended.toml.")
    return ""
