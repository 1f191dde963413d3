"""How far to fight: the best ceiling, from the payoffs of passing and then of each ceiling."""

from fouine_sim.analysis import stats
from fouine_sim.analysis.payoffs import Payoffs
from fouine_sim.findings import Row
from fouine_sim.game.auction import BIDS

# None is for passing throughout.
LEVELS: tuple[int | None, ...] = (None, *BIDS)
NO_CEILING: Row = {**stats.Estimate().columns("best_ceiling"), "ceiling_tested": None}


def ceiling_gain(payoffs: Payoffs, ceiling: int) -> stats.Estimate:
    """Over passing throughout."""
    return payoffs.gain(LEVELS.index(ceiling), 0)


def ceiling_columns(payoffs: Payoffs) -> Row:
    """The lowest ceiling with the greatest gain, between those that cannot be told from it."""
    best, sums = payoffs.best, payoffs.sums

    def is_close(place: int) -> bool:
        is_new = place == 0 or payoffs.ever_differ(place, place - 1)
        return place == best or (is_new and payoffs.gain(best, place).sign == 0)

    close = [level for place, level in enumerate(LEVELS) if is_close(place)]
    tested = best == len(BIDS) or bool((sums[best:] != sums[best]).any())
    columns = stats.Estimate(LEVELS[best], close[0], close[-1]).columns("best_ceiling")
    return {**columns, "ceiling_tested": tested if best else None}
