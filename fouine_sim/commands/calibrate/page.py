"""The report as one HTML page that needs no other file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.analysis.pocket.tables import built_in_grid
from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.catalog.cards import parse_card
from fouine_sim.commands.calibrate.bid_text import ceilings_table, fights
from fouine_sim.commands.calibrate.svg_panels import cut_out
from fouine_sim.commands.evaluate import length_text, verdict_text
from fouine_sim.commands.evaluate.text import UNTESTED
from fouine_sim.findings import Findings, grouped
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.report import templates
from fouine_sim.report.blocks import Table
from fouine_sim.report.charts.drawing import Chart, Drawing
from fouine_sim.report.command_line import repeat_command
from fouine_sim.report.footer import assumptions, house_rules
from fouine_sim.report.names import opponents_name
from fouine_sim.report.pocket_card import (
    POCKET_STYLE,
    PocketCard,
    gains_in_words,
    grid_html,
    pocket_card,
    pocket_html,
    reworded,
)
from fouine_sim.report.sentences import deal_count, sentences

# A pocket card of more lines is printed smaller, to keep to one page. Smaller type also wraps less.
LINES_A_PAGE, GRID_LINES = 70, 14


class OtherChart(NamedTuple):
    """A chart that is left off the page."""

    name: str
    question: str


@dataclass
class Picture:
    address: str
    alt: str
    width: int
    height: int


@dataclass
class Section:
    """A chart with each panel as a picture of its own, so that a phone can stack them."""

    name: str
    chart: Chart
    key: Picture | None
    panels: list[Picture]


def section(name: str, chart: Chart, drawing: Drawing, svg: bytes) -> Section:
    areas = [*drawing.areas, *filter(None, [drawing.key])]
    alts = [
        sentences(f"{panel.heading}.", panel.summary and f"{panel.summary}.", panel.alt_text)
        for panel in chart.panels
    ]
    alts.append(tr("Key: {entries}.", entries="; ".join(chart.key)))
    pictures = [
        Picture(
            "data:image/svg+xml;base64," + base64.b64encode(cutting.svg).decode(),
            alt,
            round(cutting.width * 4 / 3),
            round(cutting.height * 4 / 3),
        )
        for cutting, alt in zip(cut_out(svg, areas), alts, strict=False)
    ]
    return Section(name, chart, pictures.pop() if drawing.key else None, pictures)


def charts_shown(found: Findings) -> tuple[str, ...]:
    """Those that can change what a player calls. The others are only files in the folder."""
    first = "ceilings" if fights(found) else "make_rate"
    return ("grid", first, "calibration")


def render(found: Findings, sections: list[Section], others: Sequence[OtherChart] = ()) -> str:
    counts = [row["deals"] for name in ("declare", "auction") for row in found.rows.get(name, ())]
    lines, grid = verdict_text.verdicts(found), _grid(found)
    # The first in the table is our best short card for two partners, and the others are the user's.
    cards = pocket_cards(found)[1:]
    own = [pocket_html(card, tr("Your card, {name}", name=card.name)) for card in cards]
    tables, legend = _lengths_tables(found)
    cells = [text for n in lines for text in (n.bid, *(each.text for each in n.rulings.values()))]
    card_lines = GRID_LINES + sum(len(card.counting) + 2 * len(card.rules) + 5 for card in cards)
    return templates.render(
        __package__,
        headline=verdict_text.headline(found),
        verdicts=lines,
        headings=verdict_text.headings(lines),
        grounds=[
            *verdict_text.grounds(found),
            *filter(None, [verdict_text.footnote(found, cells)]),
        ],
        few_deals=found.run["deals"] < FEW_DEALS,
        situated=any(found.run.get(name) for name in ("trump", "partner", "after")),
        grid=grid and grid_html(grid),
        about_grid=_about_grid(found),
        cards=own,
        card_style=POCKET_STYLE,
        tables=tables,
        legend=legend,
        print_scale=round(min(1, LINES_A_PAGE / max(card_lines, 1)) ** 0.7, 2),
        sections=sections,
        others=others,
        assumptions=assumptions(Findings(found.command, found.run, {})),
        deals=deal_count(min(counts), max(counts)),
        certainty=verdict_text.certainty(found),
        run=found.run,
        command=repeat_command(found),
    )


def pocket_cards(found: Findings) -> list[PocketCard]:
    cards = []
    for name, lines in grouped(found.rows.get("pocket", ()), "bidder").items():
        text = found.run.get("pocket_cards", {}).get(name) or old_results.built_in_card_text(lines)
        cards.append(pocket_card(name, reworded(lines, text)))
    return cards


def _grid(found: Findings) -> Grid | None:
    """A result of an earlier release gets the built-in one, if that suits its rules."""
    if text := found.run.get("pocket_card"):
        return Grid.of(parse_card(text))
    return built_in_grid(Rules.of(found.run["rules"]))


def _about_grid(found: Findings) -> str:
    gains = gains_in_words(found.rows.get("pocket_gains", ()))
    return sentences(
        tr("The card is for you alone: partner need not change."), gains, house_rules(found.run)
    )


def _lengths_tables(found: Findings) -> tuple[dict[str, Table], str]:
    """Each under its heading, and how to read them."""
    if rows := length_text.common(found):
        tables = {
            tr("Against {them}", them=opponents_name(them)): length_text.table(own)
            for them, own in grouped(rows, "opponents").items()
        }
        starred = any(row["sacrifice"] or row["ceiling_sacrifice"] for row in rows)
        return tables, sentences(
            length_text.legend(rows), tr(verdict_text.SACRIFICE) if starred else ""
        )
    if fights(found):
        return {tr("By kind of hand"): ceilings_table(found)}, tr(UNTESTED)
    return {}, ""
