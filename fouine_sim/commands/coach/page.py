"""The coach as one HTML page that needs no other file. See docs/coach.md."""

import base64
import gzip
import hashlib

import numpy as np
from numpy.typing import NDArray

from fouine_sim.bidders import call_models
from fouine_sim.bidders.auction_states import CALLS, SEAT_LEVELS, SEAT_PASSES
from fouine_sim.commands.coach import guide
from fouine_sim.commands.coach.page_text import table_of_words
from fouine_sim.commands.coach.study import Coached, Coaching
from fouine_sim.game.cards import holding
from fouine_sim.language import LANGUAGES, speaking
from fouine_sim.report import templates
from fouine_sim.report.pocket_card import POCKET_STYLE

SCRIPTS = ("advice.js", "screen.js")
# The constants that the script shares with Python.
SHARED = {
    call_models: "HAND_FEATURES POINT ROLES HOLDINGS HOLDING_ROWS MODEL_STEP STATE_ROWS",
    guide: "STANDS MADE FIRST_SET SET_SIZE SELDOM PRICE_UNIT RARE ODD",
}


def render(coaching: Coaching) -> str:
    script = "\n".join(templates.source(__package__, name) for name in SCRIPTS)
    return templates.render(
        __package__,
        style=templates.source(__package__, "page.css") + str(POCKET_STYLE),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        words={language: _words(coaching, language) for language in LANGUAGES},
        numbers=_numbers(coaching),
    )


def _words(coaching: Coaching, language: str) -> dict[str, object]:
    with speaking(language):
        return table_of_words(coaching)


def _numbers(coaching: Coaching) -> dict[str, object]:
    shared = coaching.tables[0].guide
    weights = _packed(shared.packed)
    return {
        "id": hashlib.sha256(weights.encode()).hexdigest()[:12],
        "constants": {
            name: getattr(module, name)
            for module, names in SHARED.items()
            for name in names.split()
        },
        "calls": CALLS,
        "rules": shared.rules.record(),
        "totals": shared.stakes.totals.tolist(),
        "tables": [_table(each) for each in coaching.tables],
        "arrays": {
            "weights": weights,
            "stakes": _packed(shared.stakes.grid),
            "states": _packed(2 * SEAT_LEVELS + SEAT_PASSES),
        },
    }


def _table(table: Coached) -> dict[str, object]:
    return {
        "code": table.code,
        "firstModel": table.guide.first_model,
        "grades": "".join(map(str, table.guide.grades)),
        "drills": [
            [*(holding(each.hand, suit) for suit in range(4)), *each.calls] for each in table.drills
        ],
    }


def _packed(shorts: NDArray[np.int16] | NDArray[np.int64]) -> str:
    """All the low bytes and then all the high ones, which compress better apart."""
    planes = shorts.astype("<i2", order="C").reshape(-1, 1).view(np.uint8).T
    return base64.b64encode(gzip.compress(planes.tobytes(), 6, mtime=0)).decode()
