"""The report as one HTML page that needs no other file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from fouine_sim.commands.evaluate import length_text, verdict_text
from fouine_sim.findings import Findings
from fouine_sim.language import marked, tr
from fouine_sim.report import context, pocket, templates, words
from fouine_sim.report.charts import export
from fouine_sim.report.charts.drawing import Chart, Drawing
from fouine_sim.report.layout import Table
from fouine_sim.report.pocket import PocketCard

# A pocket card of more lines is printed smaller, to keep to one page. Smaller type also wraps less.
LINES_A_PAGE = 70


class Other(NamedTuple):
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
    panes = [*drawing.panes, *filter(None, [drawing.key])]
    alts = [
        " ".join(
            filter(None, [f"{panel.heading}.", panel.summary and f"{panel.summary}.", panel.spoken])
        )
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
        for cutting, alt in zip(export.cut_out(svg, panes), alts, strict=False)
    ]
    return Section(name, chart, pictures.pop() if drawing.key else None, pictures)


def charts_shown(found: Findings) -> tuple[str, ...]:
    """Those that can change what a player calls. The others are only files in the folder."""
    first = "ceilings" if words.fights(found) else "make_rate"
    return ("grid", first, "calibration")


def render(found: Findings, sections: list[Section], others: Sequence[Other] = ()) -> str:
    counts = [row["deals"] for name in ("declare", "auction") for row in found.rows.get(name, ())]
    lines, cards = verdict_text.verdicts(found), pocket.of_findings(found)
    tables, legend = _lengths_tables(found)
    cells = [text for n in lines for text in (n.bid, *(each.text for each in n.rulings.values()))]
    card_lines = sum(len(card.counting) + 2 * len(card.rules) + 5 for card in cards)
    return templates.render(
        __package__,
        headline=verdict_text.headline(found),
        verdicts=lines,
        headings=verdict_text.headings(lines),
        grounds=[
            *verdict_text.grounds(found),
            *filter(None, [verdict_text.footnote(found, cells)]),
        ],
        few_deals=found.run["deals"] < words.FEW_DEALS,
        situated=any(found.run.get(name) for name in ("trump", "partner", "after")),
        cards=_cards(cards),
        about_cards=_about_cards(found, cards),
        card_style=pocket.STYLE,
        tables=tables,
        legend=legend,
        print_scale=round(min(1, LINES_A_PAGE / max(card_lines, 1)) ** 0.7, 2),
        sections=sections,
        others=others,
        assumptions=context.assumptions(Findings(found.command, found.run, {})),
        deals=words.deals(min(counts), max(counts)),
        certainty=verdict_text.certainty(found),
        run=found.run,
        command=context.repeat_command(found),
    )


def _cards(cards: list[PocketCard]) -> list[Markup]:
    """The user's own come first, though the table lists the built-in one first."""
    own = [pocket.as_html(card, tr("Your card, {name}", name=card.name)) for card in cards[1:]]
    heading = marked("The best short card, {name}")
    return own + [pocket.as_html(card, tr(heading, name=card.name)) for card in cards[:1]]


def _about_cards(found: Findings, cards: list[PocketCard]) -> str:
    if not cards:
        return ""
    lines = [tr("A card is for both partners to follow.")]
    if len(cards) == 1 and found.run["bidder"] not in ("customary", cards[0].name):
        lines.append(tr("This run holds no card for {bidder}.", bidder=found.run["bidder"]))
    if found.run["rules"]["auction"] == "once":
        own = tr("For a card of your own: fouine-sim optimize --auction once")
        lines += [words.about_tuned(found), own]
    return words.sentences(*lines)


def _lengths_tables(found: Findings) -> tuple[dict[str, Table], str]:
    """Each under its heading, and how to read them."""
    if rows := length_text.common(found):
        tables = {
            tr("Against {them}", them=words.table(them)): length_text.table(own)
            for them, own in words.grouped(rows, "opponents").items()
        }
        starred = any(row["sacrifice"] or row["ceiling_sacrifice"] for row in rows)
        return tables, words.sentences(
            length_text.legend(rows), tr(verdict_text.SACRIFICE) * starred
        )
    if words.fights(found):
        return {tr("By kind of hand"): length_text.ceilings_table(found)}, tr(words.UNTESTED)
    return {}, ""
