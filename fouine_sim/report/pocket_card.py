"""A bidding card to carry to the table: its lines, and their HTML for any page."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from fouine_sim.analysis.pocket.grid import LENGTHS, Grid
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import lines_of
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import Row
from fouine_sim.game.auction import BID_STEP, HIGHEST_BID
from fouine_sim.hands.notation import shown
from fouine_sim.language import ENGLISH, spoken, tr
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import table_name
from fouine_sim.report.numbers import rough
from fouine_sim.report.sentences import listed, sentences

EXAMPLE = "♠AK1095 ♥A7 ♦Q86 ♣-"
# It takes its colours and type from the page.
POCKET_STYLE = Markup("""
.pocket-card { break-inside: avoid; }
.pocket-card table { width: 100%; border-collapse: collapse; margin: .3em 0; }
.pocket-card th, .pocket-card td { padding: .15em 0; border-bottom: 1px solid #8884; }
.pocket-card th { font-weight: normal; text-align: left; }
.pocket-card td { padding-left: .6em; font-weight: bold; text-align: right; }
.pocket-card:lang(fr) td { min-width: 6.5em; }
.pocket-card p { margin: .5em 0 .2em; }
.pocket-card ol { margin: 0; padding-left: 1.6em; }
.pocket-card li { margin-top: .15em; }
.pocket-card.grid th[scope=col] { padding-left: .6em; text-align: right; vertical-align: bottom; }
.pocket-card.grid th:first-child { padding-left: 0; text-align: left; }
.pocket-card.grid th { overflow-wrap: normal; }
.pocket-card.grid th[scope=row] { white-space: nowrap; }
.pocket-card.grid:lang(fr) td { min-width: 0; }
""")


class CardLine(NamedTuple):
    when: str
    then: str


class PocketCard(NamedTuple):
    name: str
    counting: list[CardLine]  # empty for a card with no count
    rules: list[CardLine]


def pocket_card(name: str, lines: Sequence[Row]) -> PocketCard:
    """From the lines of a `card` or `pocket` table."""
    counting, rules = (
        [CardLine(line["when"], line["then"]) for line in lines if line["part"] == part]
        for part in ("count", "rule")
    )
    return PocketCard(name, counting, rules)


def reworded(lines: list[Row], text: str | None) -> list[Row]:
    """A table's lines in the reader's language, from the text of the card that they word."""
    return lines if text is None or spoken() == ENGLISH else lines_of(parse_card(text))


def grid_table(grid: Grid) -> Table:
    headings = [tr("Your longest suit"), tr("Open"), tr("Outbid them up to")]
    lengths = [tr("{n} cards", n=n) for n in LENGTHS[:-1]] + [tr("{n} or more", n=LENGTHS[-1])]
    cells = [
        [length, line.open or tr("pass"), line.them or tr("never"), line.partner or tr("never")]
        for length, line in zip(lengths, grid.lines, strict=True)
    ]
    return Table([*headings, tr("Outbid partner up to")], cells)


def grid_note(grid: Grid) -> str:
    how = tr("Open if nobody has bid. Outbid by 5 at a time.")
    voids = tr("Each void raises both limits by 5.") if grid.counts_voids else ""
    return sentences(
        how, voids, tr("Between suits of equal length, name the one with the highest card.")
    )


def grid_example(grid: Grid) -> str:
    """How to follow the card with one hand."""
    opening, them, partner = grid.lines[LENGTHS.index(5)]
    them, partner = (
        min(each and each + BID_STEP * grid.counts_voids, HIGHEST_BID) for each in (them, partner)
    )
    return sentences(
        tr("For example, {hand} has five spades and no clubs.", hand=shown.spaced(EXAMPLE)),
        tr("If nobody has bid, open {bid}.", bid=opening)
        if opening
        else tr("If nobody has bid, pass."),
        tr("If they hold the bid, bid 5 more, up to {bid}.", bid=them)
        if them
        else tr("If they hold the bid, pass."),
        tr("If partner holds it, bid 5 more, up to {bid}.", bid=partner)
        if partner
        else tr("If partner holds it, pass."),
    )


def grid_html(grid: Grid) -> Markup:
    """The page must include POCKET_STYLE."""
    table = grid_table(grid)
    head = Markup("").join(_filled('<th scope="col">{}</th>', [each]) for each in table.headings)
    line = '<tr><th scope="row">{}</th><td>{}</td><td>{}</td><td>{}</td></tr>'
    body = Markup("\n").join(_filled(line, list(map(str, row))) for row in table.rows)
    whole = '<div class="pocket-card grid">\n<table><tr>{}</tr>\n{}</table>\n<p>{}</p>\n</div>'
    return Markup(whole).format(head, body, grid_note(grid))


def gains_in_words(rows: Sequence[Row]) -> str:
    """From the table `pocket_gains`."""
    if not rows:
        return ""
    own, *others = (rough(row, "gain", signed=True) for row in rows)
    gains = [
        tr("{gain} at {table}", gain=gain, table=table_name(row["table"]))
        for gain, row in zip([tr("{cost} points a deal", cost=own), *others], rows, strict=True)
    ]
    return tr("Even if partner does not change, it brings {gains}.", gains=listed(gains))


def pocket_html(card: PocketCard, heading: str) -> Markup:
    """Every text is escaped. The page must include POCKET_STYLE."""
    parts = [_filled("<h3>{}</h3>", [heading])]
    if card.counting:
        rows = (_filled('<tr><th scope="row">{}</th><td>{}</td></tr>', n) for n in card.counting)
        parts.append(_filled("<p>{}</p>", [tr("Count your hand.")]))
        parts.append(Markup("<table>{}</table>").format(Markup("\n").join(rows)))
    how = tr("At your turn, follow the first rule that applies and gives a legal bid.")
    rules = (_filled("<li>{}, <b>{}</b>.</li>", line) for line in card.rules)
    parts += [_filled("<p>{}</p>", [how]), Markup("<ol>{}</ol>").format(Markup("\n").join(rules))]
    return Markup('<div class="pocket-card">\n{}\n</div>').format(Markup("\n").join(parts))


def _filled(template: str, texts: Sequence[str]) -> Markup:
    return Markup(template).format(*(harmless(str(text)) for text in texts))
