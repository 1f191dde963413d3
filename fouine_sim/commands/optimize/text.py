"""The findings of optimize, in words."""

from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.catalog.cards import parse_card
from fouine_sim.findings import Findings, Row
from fouine_sim.game.rules import Rules
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.blocks import Block, Heading, Table
from fouine_sim.report.footer import assumptions, footer
from fouine_sim.report.names import table_name
from fouine_sim.report.numbers import amount
from fouine_sim.report.pocket_card import grid_note, grid_table, pocket_card, reworded

MARGINS = {
    "customary": marked("Against {name}: {margin} points a deal."),
    "start": marked("Against your starting card, {name}: {margin} points a deal."),
    "against": marked("Against its target, {name}: {margin} points a deal."),
}


def card_blocks(lines: list[Row]) -> list[Block]:
    _, count, rules = pocket_card("", lines)
    blocks: list[Block] = [Table([tr("Count your hand"), tr("Points")], count, 2)] if count else []
    return [*blocks, Table([tr("Use the first line that gives a legal bid"), tr("Call")], rules, 2)]


def _margin(row: Row) -> str:
    if row["role"] == "table":
        gain, table = amount(row, "margin", digits=2), table_name(row["opponent"])
        return tr(
            "At {table}, with you alone following it: {gain} points a deal.", table=table, gain=gain
        )
    if row["role"] in MARGINS:
        return tr(
            MARGINS[row["role"]], name=row["opponent"], margin=amount(row, "margin", digits=2)
        )
    gain = amount(row, "margin", digits=2, flip=-1)
    return tr("The best reply found gains {gain} against it.", gain=gain)


def _in_words(found: Findings) -> list[Block]:
    text = found.run.get("card")
    if text and (grid := Grid.of(parse_card(text))):
        return [grid_table(grid), grid_note(grid)]
    return card_blocks(reworded(found.rows["card"], text))


def optimization(found: Findings) -> list[Block]:
    run, margins = found.run, found.rows.get("margins", [])
    shown = [
        row
        for row in margins
        if row["role"] in ("customary", "table") or row["opponent"] != "customary"
    ]
    blocks: list[Block] = [[_margin(row) for row in shown]]
    if "card" in found.rows:
        place = (
            tr("The new card is in {path}.", path=run["out"]) if run["out"] else tr("The new card:")
        )
        blocks = [place, *blocks, Heading(tr("The card, in words")), *_in_words(found)]
    if not margins:
        return [*blocks, " ".join(assumptions(found))]
    sample = tr_n(
        "Measured on {n:,} duplicate deal that the search never saw, seed {seed}.",
        "Measured on {n:,} duplicate deals that the search never saw, seed {seed}.",
        min(row["deals"] for row in margins),
        seed=run["seed"],
    )
    if Rules.of(run["rules"]).reads_score:
        caveat = tr(
            "These margins are for single deals, in which defenders always score. "
            "To see who wins matches, use compare."
        )
        blocks.append(caveat)
    return [*blocks, footer(found, sample)]
