"""A bidding card to carry to the table, as HTML for any page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import card_in_words, has_card, lines_of
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.language import ENGLISH, spoken, tr
from fouine_sim.report.words import grouped
from fouine_sim.strategy.kinds import Bidder

# It takes its colours and type from the page.
STYLE = Markup("""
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


def reworded(lines: list[Row], text: str | None) -> list[Row]:
    """A table's lines in the reader's language, from the text of the card that they word."""
    return lines if text is None or spoken() == ENGLISH else lines_of(parse_card(text))


def of_findings(found: Findings) -> list[PocketCard]:
    rows: list[Row] = []
    for name, lines in grouped(found.rows.get("pocket", ()), "bidder").items():
        text = found.run.get("pocket_cards", {}).get(name) or old_results.built_in_card_text(lines)
        rows += [line | {"bidder": name} for line in reworded(lines, text)]
    return of_rows(rows)


def of_rows(rows: Iterable[Row]) -> list[PocketCard]:
    """From the lines of a `pocket` table."""
    cards: dict[str, PocketCard] = {}
    for row in rows:
        card = cards.setdefault(row["bidder"], PocketCard(row["bidder"], [], []))
        lines = card.counting if row["part"] == "count" else card.rules
        lines.append(CardLine(row["when"], row["then"]))
    return list(cards.values())


def of_bidder(bidder: Bidder) -> PocketCard | None:
    """None for a bidder that is not a card, such as a plug-in."""
    if not has_card(bidder):
        return None
    return of_rows({"bidder": bidder.name} | line for line in card_in_words(bidder))[0]


def as_html(card: PocketCard, heading: str) -> Markup:
    """Every text is escaped. The page must include STYLE."""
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
