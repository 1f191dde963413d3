"""Which side of a pair is better, and the order of three or more."""

import itertools

from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import BETTER
from fouine_sim.findings import Row


def margin_sign(pair: Row) -> int:
    return stats.sign(pair.get("margin_low"), pair.get("margin_high"))


def match_sign(pair: Row) -> int:
    """1 if a clearly wins more matches than b, -1 if fewer, else 0."""
    if pair.get("win_rate") is None:
        return 0
    return stats.sign(pair["win_rate_low"] - 0.5, pair["win_rate_high"] - 0.5)


def verdict_columns(pair: Row, reads_score: bool) -> Row:
    """Single deals start from 0 to 0, so only matches can rank what reads the score."""
    if pair.get("matches") and (reads_score or match_sign(pair)):
        return {"better": BETTER[match_sign(pair)], "decided_by": "matches"}
    return {"better": BETTER[margin_sign(pair)], "decided_by": "margin"}


def ranking(names: list[str], pairs: list[Row]) -> list[Row]:
    """One ranks above another only if everyone at its rank clearly beats everyone below."""
    beats = {(row["a"], row["b"]) for row in pairs if row["better"] == "a"}
    beats |= {(row["b"], row["a"]) for row in pairs if row["better"] == "b"}
    wins = {name: sum((name, other) in beats for other in names) for name in names}
    losses = {name: sum((other, name) in beats for other in names) for name in names}
    # Between equal records, the record on points sets the order of the rows, but not the rank.
    on_points = dict.fromkeys(names, 0)
    for row in pairs:
        on_points[row["a"]] += margin_sign(row)
        on_points[row["b"]] -= margin_sign(row)
    order = sorted(names, key=lambda name: (losses[name] - wins[name], -on_points[name]))
    rows, rank = [], 1
    for place, name in enumerate(order):
        if all(pair in beats for pair in itertools.product(order[:place], order[place:])):
            rank = place + 1
        close = len(names) - 1 - wins[name] - losses[name]
        record = {"beats": wins[name], "loses_to": losses[name], "too_close": close}
        rows.append({"rank": rank, "name": name} | record)
    return rows
