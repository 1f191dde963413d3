"""What a bid led to: who declared, whether they made it, and what it gained over a pass."""

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import ChoiceSums
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.engine.choice_loop import LEAD, OURS, OURS_SQUARED
from fouine_sim.findings import Row
from fouine_sim.runner.jobs import Tally

# The columns of a tally's "events".
COULD_BID, DECLARED, MADE, TEAM_DECLARED, TEAM_MADE, PARTNER_DECLARED = range(6)


def tally_bids(played: ChoiceSums, passing: Int64Array, could_bid: BoolArray) -> Tally:
    """For the first choices, each over the groups of deals in which its bid could be made.

    `passing` has the choice that each is measured against. `could_bid` is by group and choice.
    """
    own = np.arange(len(passing))
    sums, products, leads = played.sums[:, own], played.products, played.sums[..., LEAD]
    squares = products[:, own, own] + products[:, passing, passing] - 2 * products[:, own, passing]
    deals = np.broadcast_to(played.deals[:, None], squares.shape)
    by_group = {
        "events": np.dstack([deals, sums[..., :OURS]]),
        "score": sums[..., [OURS, OURS_SQUARED]],
        "gain": np.dstack([leads[:, own] - leads[:, passing], squares]),
    }
    return {name: (each * could_bid[..., None]).sum(axis=0) for name, each in by_group.items()}


def bid_columns(tally: Tally, sitting: int, *, is_pass: bool = False) -> Row:
    events = tally["events"][sitting]
    deals = events[COULD_BID]
    return (
        stats.rate(events[DECLARED], deals).columns("contract_rate")
        | stats.rate(events[MADE], events[DECLARED]).columns("make_rate")
        | stats.rate(events[TEAM_DECLARED], deals).columns("team_contract_rate")
        | stats.rate(events[TEAM_MADE], events[TEAM_DECLARED]).columns("team_make_rate")
        | stats.rate(events[PARTNER_DECLARED], deals).columns("partner_contract_rate")
        | stats.mean(tally["score"][sitting], deals).columns("mean_score")
        | stats.gain(tally["gain"][sitting], deals, exact=is_pass).columns("gain_over_pass")
    )
