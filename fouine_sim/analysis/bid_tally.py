"""What a bid led to: who declared, whether they made it, and what it gained over a pass."""

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.choices import PlayedChoices
from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.engine.scenario import NORTH
from fouine_sim.findings import Row
from fouine_sim.game.tricks import team_of
from fouine_sim.runner.jobs import Tally

# The columns of a tally's "events".
COULD_BID, DECLARED, MADE, TEAM_DECLARED, TEAM_MADE, PARTNER_DECLARED = range(6)


def tally_bids(played: PlayedChoices, lead_passing: Int64Array, could_bid: BoolArray) -> Tally:
    """By sitting, over the deals on which its bid could be made."""
    made, declared = played.made(), could_bid & played.stood()
    team = could_bid & (team_of(played.declarer) == team_of(NORTH)) & (played.bid > 0)
    partner = team & (played.declarer != NORTH)
    events = (could_bid, declared, declared & made, team, team & made, partner)
    counts = [[np.count_nonzero(sitting) for sitting in event] for event in events]
    return {
        "events": np.array(counts).T,
        "score": stats.moments(played.ours * could_bid),
        "gain": stats.moments((played.leads() - lead_passing) * could_bid),
    }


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
