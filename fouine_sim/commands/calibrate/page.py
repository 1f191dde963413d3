"""The report as one HTML page that needs no other file."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.calibrate.svg_panels import cut_out
from fouine_sim.commands.evaluate.against_card import TOO_FAR, TOO_SOON
from fouine_sim.commands.evaluate.answer import answer
from fouine_sim.commands.evaluate.text import assumed
from fouine_sim.commands.evaluate.verdict_job import RIGHT
from fouine_sim.commands.evaluate.verdict_text import UNSURE, ruling, trumps_label
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.language import marked, tr
from fouine_sim.report import templates
from fouine_sim.report.charts.drawing import Chart, Drawing
from fouine_sim.report.command_line import repeat_command
from fouine_sim.report.footer import house_rules, who_bids
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import rough
from fouine_sim.report.pocket_card import (
    POCKET_STYLE,
    PocketCard,
    grid_example,
    grid_html,
    pocket_card,
    pocket_html,
    reworded,
)
from fouine_sim.report.sentences import sentences

# These hold at any table. The others are only files in the folder.
CHARTS_SHOWN = ("points", "make_rate")
# A pocket card of more lines is printed smaller, to keep to one page. Smaller type also wraps less.
LINES_A_PAGE, GRID_LINES = 64, 22
CELLS = {
    TOO_SOON: marked("Stops too soon"),
    TOO_FAR: marked("Goes too far"),
    RIGHT: marked("As good as the card"),
    UNSURE: marked("Too few deals"),
}


class Cell(NamedTuple):
    """The verdict on one kind of hand, with one length of trumps."""

    code: str
    words: str
    cost: str


@dataclass
class Picture:
    address: str
    alt: str
    width: int
    height: int


@dataclass
class Section:
    """A chart with each panel as a picture of its own, so that a phone can stack them."""

    chart: Chart
    key: Picture | None
    panels: list[Picture]


def section(chart: Chart, drawing: Drawing, svg: bytes) -> Section:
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
    return Section(chart, pictures.pop() if drawing.key else None, pictures)


def render(found: Findings, sections: Mapping[str, Section]) -> str:
    told, judged = answer(found), found.rows.get("against_card", [])
    # The first in the table is our best short card for two partners, and the others are the user's.
    cards = pocket_cards(found)[1:]
    card_lines = GRID_LINES + sum(len(card.counting) + 2 * len(card.rules) + 5 for card in cards)
    return templates.render(
        __package__,
        answer=told,
        few_deals=found.run["deals"] < FEW_DEALS,
        sections=sections,
        usual_hands=not any(found.run[name] for name in ("hands", "classes", "bid")),
        lengths=sorted({trumps_label(row["trumps"]) for row in judged}),
        cells={
            class_title(name): {trumps_label(row["trumps"]): _cell(row) for row in own}
            for name, own in grouped(judged, "name").items()
        },
        grid=told.grid and grid_html(told.grid),
        example=told.grid and grid_example(told.grid),
        rules=house_rules(found.run),
        cards=[pocket_html(card, tr("Your card, {name}", name=card.name)) for card in cards],
        card_style=POCKET_STYLE,
        print_scale=round(min(1, LINES_A_PAGE / card_lines) ** 0.7, 2),
        situation=[who_bids(found.run["bidder"], found.run["opponents"]), house_rules(found.run)],
        assumptions=assumed(found),
        version=found.run["version"],
        command=repeat_command(found),
    )


def _cell(row: Row) -> Cell:
    code = ruling(row)
    cost = tr("costs {cost}", cost=rough(row, "gain")) if code in (TOO_SOON, TOO_FAR) else ""
    return Cell(code.replace(" ", "-"), tr(CELLS[code]), cost)


def pocket_cards(found: Findings) -> list[PocketCard]:
    cards = []
    for name, lines in grouped(found.rows.get("pocket", ()), "bidder").items():
        text = found.run.get("pocket_cards", {}).get(name) or old_results.built_in_card_text(lines)
        cards.append(pocket_card(name, reworded(lines, text)))
    return cards
