"""The report as one HTML page that needs no other file."""

import base64
from dataclasses import dataclass
from importlib import resources

import jinja2

from fouine_sim.language import tr
from fouine_sim.report import context, verdicts
from fouine_sim.report.charts import ceilings, evaluation, export, style, words
from fouine_sim.report.charts.sheet import Chart, Drawing
from fouine_sim.report.layout import BEFORE_INTERVAL, Table, held
from fouine_sim.studies.result import Findings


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


def render(found: Findings, sections: list[Section]) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_set_in_type,
    )
    template = resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    fights = words.fights(found)
    card = found.rows.get("pocket", [])
    counts = [row["deals"] for name in ("declare", "auction") for row in found.rows.get(name, ())]
    return environment.from_string(template).render(
        tr=tr,
        headline=evaluation.finding(found),
        ceilings=ceilings.finding(fights) if fights else "",
        fought=words.grouped(fights, "opponents"),
        opponents=words.table(found.run["opponents"]),
        few_deals=found.run["deals"] < words.FEW_DEALS,
        situated=any(found.run.get(name) for name in ("trump", "partner", "after")),
        verdicts=verdicts.verdicts(found),
        sections=sections,
        pocket=pocket_table(found),
        card=words.grouped(card, "part"),
        about_card=words.about_tuned(found),
        card_name=card[0]["bidder"] if card else "",
        assumptions=context.assumptions(found),
        deals=words.deals(min(counts), max(counts)),
        run=found.run,
        command=context.repeat_command(found),
    )


def _set_in_type(value: object) -> object:
    """No control codes, and no line break between a figure and its interval."""
    return BEFORE_INTERVAL.sub("\xa0", style.printable(value)) if type(value) is str else value


def pocket_table(found: Findings) -> Table:
    """Each class with its bid and its best ceilings. A column with nothing in it is left out."""
    fights = words.fights(found)
    best = {(row["name"], row["opponents"]): row for row in fights}
    played, bid = (
        words.grouped(found.rows.get(name, ()), "name") for name in ("declare", "auction")
    )
    lines = []
    for name, rows in (bid | played).items():
        row = words.judged(rows)
        line = {
            tr("Hand"): context.title(name),
            tr("Held"): "",
            tr("Bid"): str(row["bid"]),
            tr("Made"): "",
        }
        if name in played:
            line |= {
                tr("Held"): held(row["frequency"]),
                tr("Made"): words.whole_percent(row["make_rate"]),
            }
        gain = words.judged(bid[name]) if name in bid else None
        line[tr("Better than passing?")] = (
            (tr("close"), tr("yes"), tr("no"))[words.side(gain, "gain_over_pass")] if gain else ""
        )
        for them in words.grouped(fights, "opponents"):
            fight = best.get((name, them))
            enough = fight and fight["deals"] >= words.FEW_DEALS
            ceiling = words.level(fight, "best_ceiling") if fight and enough else "?" * bool(fight)
            line[tr("Ceiling against {them}", them=words.short(them))] = ceiling
        lines.append(line)
    headings = [heading for heading in lines[0] if any(line[heading] for line in lines)]
    return Table(headings, [[line[heading] or "–" for heading in headings] for line in lines])
