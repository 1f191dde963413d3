"""A bidding card to carry to the table: its lines, and their HTML for any page."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import lines_of
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import Row
from fouine_sim.language import ENGLISH, spoken, tr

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
