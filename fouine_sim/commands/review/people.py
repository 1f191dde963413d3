"""Each person's loss a deal, and who can be ranked."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from fouine_sim.analysis import stats
from fouine_sim.findings import Row

# Naming trump is part of bidding.
PARTS = {"bidding": ("call", "trump"), "play": ("card",)}
# Most deals lose little and a few lose much, so fewer than this say little of the spread.
DEALS_TO_RANK = 10
# Losses are added up in millionths of a point.
FINENESS = 10**6


def people(decisions: Sequence[Row]) -> list[Row]:
    """In the order in which they first appear."""
    own: defaultdict[str, list[Row]] = defaultdict(list)
    for row in decisions:
        own[row["name"]].append(row)
    rows = [_person(name, theirs) for name, theirs in own.items()]
    for part in PARTS:
        ranked = [row for row in rows if row[f"{part}_deals"] >= DEALS_TO_RANK]
        ahead = {
            row["name"]: sum(
                other[f"{part}_loss_high"] < row[f"{part}_loss_low"] for other in ranked
            )
            for row in ranked
        }
        for row in rows:
            is_ranked = row["name"] in ahead and any(ahead.values())
            row[f"{part}_rank"] = 1 + ahead[row["name"]] if is_ranked else None
    return rows


def _person(name: str, decisions: Sequence[Row]) -> Row:
    row: Row = {"name": name, "deals": len({each["deal"] for each in decisions})}
    for part, kinds in PARTS.items():
        losses = _by_deal([each for each in decisions if each["kind"] in kinds])
        sums = sum(losses), sum(loss * loss for loss in losses)
        row |= stats.mean(sums, len(losses), FINENESS).columns(f"{part}_loss")
        row[f"{part}_deals"] = len(losses)
    mistakes = sum(each["mistake"] for each in decisions)
    return row | {"decisions": len(decisions), "mistakes": mistakes}


def _by_deal(decisions: Sequence[Row]) -> list[int]:
    """A name that fills several seats, as a strategy's does in a log, gets their mean."""
    deals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for row in decisions:
        deals[row["deal"]][row["seat"]] += round(FINENESS * row["loss"])
    return [seats.total() // len(seats) for seats in deals.values()]
