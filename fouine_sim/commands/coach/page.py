"""The coach as one HTML page that needs no other file. See docs/coach.md."""

import base64
import gzip
import hashlib
from importlib import resources

import jinja2
import numpy as np
from numpy.typing import NDArray

from fouine_sim.bidders import worths
from fouine_sim.bidders.spots import CALLS, SEAT_LEVELS, SEAT_PASSES
from fouine_sim.commands.coach import guide
from fouine_sim.commands.coach.page_words import table_of_words
from fouine_sim.commands.coach.study import Coached, Coaching
from fouine_sim.game.cards import holding
from fouine_sim.language import LANGUAGES, speaking, spoken
from fouine_sim.report import pocket

SCRIPTS = ("reckoning.js", "screen.js")
# The constants that the script shares with Python, by the names that they have here.
SHARED = {
    worths: ("TRAITS", "POINT", "ROLES", "HOLDINGS", "CONTENTS", "PAGE_STEP", "SPOT_ROWS"),
    guide: ("STANDS", "MADE", "FIRST_CHAPTER", "CHAPTER", "SELDOM", "PRICE_UNIT", "RARE", "ODD"),
}


def render(coaching: Coaching) -> str:
    script = "\n".join(map(_source, SCRIPTS))
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_source("page.html")).render(
        language=spoken(),
        style=_source("page.css") + str(pocket.STYLE),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        words={language: _words(coaching, language) for language in LANGUAGES},
        numbers=_numbers(coaching),
    )


def _words(coaching: Coaching, language: str) -> dict[str, object]:
    with speaking(language):
        return table_of_words(coaching)


def _source(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _numbers(coaching: Coaching) -> dict[str, object]:
    shared = coaching.tables[0].guide
    book = _packed(shared.book)
    return {
        "id": hashlib.sha256(book.encode()).hexdigest()[:12],
        "constants": {name: getattr(home, name) for home in SHARED for name in SHARED[home]},
        "calls": CALLS,
        "rules": shared.rules.record(),
        "totals": shared.stakes.totals.tolist(),
        "tables": [_table(each) for each in coaching.tables],
        "arrays": {
            "book": book,
            "stakes": _packed(shared.stakes.grid),
            "spots": _packed(2 * SEAT_LEVELS + SEAT_PASSES),
        },
    }


def _table(table: Coached) -> dict[str, object]:
    return {
        "code": table.code,
        "firstPage": table.guide.first_page,
        "grades": "".join(map(str, table.guide.grades)),
        "drills": [
            [*(holding(each.hand, suit) for suit in range(4)), *each.calls] for each in table.drills
        ],
    }


def _packed(shorts: NDArray[np.int16] | NDArray[np.int64]) -> str:
    """All the low bytes and then all the high ones, which compress better apart."""
    planes = shorts.astype("<i2", order="C").reshape(-1, 1).view(np.uint8).T
    return base64.b64encode(gzip.compress(planes.tobytes(), 6, mtime=0)).decode()
