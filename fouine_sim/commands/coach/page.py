"""The coach as one HTML page that needs no other file. See docs/coach.md."""

import base64
import gzip
import hashlib
import json

import numpy as np
from numpy.typing import NDArray

from fouine_sim import catalog
from fouine_sim.analysis.stats import t_quantile
from fouine_sim.bidders.auction_states import SEAT_LEVELS, SEAT_PASSES
from fouine_sim.commands.coach import seats, web_app
from fouine_sim.commands.coach.page_text import table_of_words
from fouine_sim.commands.coach.script import joined
from fouine_sim.commands.coach.study import Coached, Coaching
from fouine_sim.commands.coach.text import TABLES
from fouine_sim.game.cards import holding
from fouine_sim.language import LANGUAGES, speaking
from fouine_sim.report import templates
from fouine_sim.report.pocket_card import POCKET_STYLE

STYLES = ("page.css", "play.css")
MOST_FREEDOM = 60  # past so many deals, an interval's factor hardly changes


def render(coaching: Coaching, hosted: bool = False) -> str:
    script = joined("start.js")
    return templates.render(
        __package__,
        hosted=hosted,
        app=web_app,
        style="".join(templates.source(__package__, name) for name in STYLES) + str(POCKET_STYLE),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        worker=joined("tutor/worker.js"),
        words={language: _words(coaching, language) for language in LANGUAGES},
        numbers=_numbers(coaching),
        arrays=_arrays(coaching),
    )


def _words(coaching: Coaching, language: str) -> dict[str, object]:
    with speaking(language):
        return table_of_words(coaching)


def _numbers(coaching: Coaching) -> dict[str, object]:
    codes = [each.code for each in coaching.tables]
    return {
        "id": _storage_name(coaching),
        "tablesInOrder": [code for code in TABLES if code in codes],
        "tQuantiles": [round(t_quantile(n + 1), 2) for n in range(MOST_FREEDOM)],
        "scorings": [
            {
                "rules": rules.record(),
                "totals": tables[0].guide.stakes.totals.tolist(),
                "tables": list(map(_table, tables)),
            }
            for rules, tables, _ in coaching.scorings
        ],
    }


def _storage_name(coaching: Coaching) -> str:
    """Pages for the same table and rules share what they keep, whatever their seed or release."""
    first = coaching.tables[0]
    made_for = [first.code, first.lineup.ours.name, first.lineup.theirs.name]
    known = json.dumps([*made_for, first.guide.rules.unusual()], sort_keys=True)
    return hashlib.sha256(known.encode()).hexdigest()[:12]


def _table(table: Coached) -> dict[str, object]:
    return {
        "code": table.code,
        "seats": seats.seated(table.lineup),
        "firstModel": table.guide.first_model,
        "grades": "".join(map(str, table.guide.grades)),
        "drills": [
            [*(holding(each.hand, suit) for suit in range(4)), *each.calls] for each in table.drills
        ],
    }


def _arrays(coaching: Coaching) -> dict[str, str]:
    is_solved = any(seats.SOLVED in seats.seated(each.lineup) for each in coaching.tables)
    arrays = {
        "states": _shorts(2 * SEAT_LEVELS + SEAT_PASSES),
        "network": _packed(catalog.built_in("expert").data.tobytes()),
        "solved": _shorts(
            seats.solved_models([each.rules for each in coaching.scorings] if is_solved else [])
        ),
    }
    for number, scoring in enumerate(coaching.scorings):
        shared = scoring.tables[0].guide
        arrays[f"weights-{number}"] = _shorts(shared.packed)
        arrays[f"stakes-{number}"] = _shorts(shared.stakes.grid)
    return arrays


def _shorts(numbers: NDArray[np.int16] | NDArray[np.int64]) -> str:
    """All the low bytes and then all the high ones, which compress better apart."""
    return _packed(numbers.astype("<i2", order="C").reshape(-1, 1).view(np.uint8).T.tobytes())


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()
