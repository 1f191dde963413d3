"""The columns of a notebook, and the headings that each may have."""

import functools
import re
from collections.abc import Sequence

from fouine_sim.files.sheets import SheetRow
from fouine_sim.formats.deal_files.deal_tables import SEATS
from fouine_sim.formats.logs import log_columns
from fouine_sim.formats.tables import Columns
from fouine_sim.hands.notation.cards import FRENCH_SEATS, folded

FORMAT = 1
# What a heading may be, once folded: in English, then in French.
HEADINGS = {
    "dealer": ("dealer|dealt-by", "donneur|donneuse|brasseur|brasseuse"),
    **{
        seat: (
            f"{seat[0]}|{seat}(-s)?(-hand|-cards)?",
            f"{french[0]}|((main|cartes)-(de-l-|de-|du-|d-)?)?{french}",
        )
        for seat, french in zip(SEATS, FRENCH_SEATS, strict=True)
    },
    "hands": ("hands|pbn", "mains"),
    "calls": ("calls|bids|bidding", "annonces|encheres|mises|appels"),
    "declarer": ("declarer", "declarant|preneur|preneuse"),
    "trump": ("trumps?|trump-suit", "atouts?"),
    "play": (
        "plays?|played|cards|cards-played|card-play|tricks",
        "jeu|jeu-de-la-carte|cartes|cartes-jouees|levees|plis",
    ),
    "names": ("names|players", "noms|joueurs|joueuses"),
    "ns_total": ("(n-?s|north-south)-total|total-n-?s", "total-nord-sud"),
    "ew_total": ("(e-?w|east-west)-total|total-e-?w", "total-(e-?o|est-ouest)|e-?o-total"),
    **{name: (folded(name), "") for name in ("format", "schema", *log_columns.RULES)},
}
# These count only where no column has one of the headings above. Beside the calls, "mise" is the
# contract, and a log's "auction" is a house rule.
OTHER_HEADINGS = (
    ("calls", "call", "annonce|enchere|appel"),
    ("calls", "", "mise"),
    ("calls", "auction", ""),
    ("south", "my-(hand|cards)", "ma-main|mes-cartes|mon-jeu"),
    ("ns_total", "us", "nous"),
    ("ew_total", "them", "eux"),
)
OF_A_DEAL = ("dealer", *SEATS, "hands", "calls", "trump", "play")
STRATEGIES = ("player", "bidder", "opponents", *log_columns.BIDDERS, *log_columns.PLAYERS)


def is_french(heading: str, column: str) -> bool:
    return _matches(heading, HEADINGS[column][1])


def word_for_me(heading: str) -> str:
    """What the writer is called, if this heading says "my hand"."""
    _, english, french = next(each for each in OTHER_HEADINGS if each[0] == "south")
    return "me" if _matches(heading, english) else "moi" if _matches(heading, french) else ""


def _matches(heading: str, pattern: str) -> bool:
    return bool(pattern and re.fullmatch(pattern, folded(heading).strip("-:*.")))


@functools.lru_cache(maxsize=1024)
def _meaning(heading: str) -> str:
    if not 0 < len(heading) < 30:
        return ""
    meanings = (name for name, words in HEADINGS.items() if _matches(heading, "|".join(words)))
    return next(meanings, "")


def _meanings(cells: Sequence[str]) -> list[str]:
    if not any(_meaning(cell) == "dealer" for cell in cells) or re.match("#.", cells[0]):
        return []
    columns = [_meaning(cell) for cell in cells]
    for name, *words in OTHER_HEADINGS:
        if name not in columns:
            fits = [any(_matches(cell, each) for each in words) for cell in cells]
            columns = [name if fit else column for fit, column in zip(fits, columns, strict=True)]
    for number, cell in enumerate(cells):
        if "schema" in columns and (name := folded(cell).replace("-", "_")) in STRATEGIES:
            columns[number] = name
    return columns if "calls" in columns else []


def _is_remark(row: SheetRow, columns: Sequence[str]) -> bool:
    """But "#12" numbers a deal, "#N/A" is a spreadsheet's error, and a name may be anything."""
    first = row.cells[0]
    is_cell = columns[0] == "names" or re.fullmatch(r"# ?[0-9]*|#N/A|#[A-Z/0]+[!?]", first)
    return row.is_remark or (first.startswith("#") and not is_cell)


COLUMNS = Columns(_meanings, _is_remark)
