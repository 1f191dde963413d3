"""A block of auctions with one dealer, run side by side so that vector instructions apply."""

from typing import Any

import numpy as np

from fouine_sim.game.auction import min_bid, turn_of
from fouine_sim.game.chance import draw
from fouine_sim.game.tricks import partner_of, team_of
from fouine_sim.hands.machine import WIDTH
from fouine_sim.jit import compiled
from fouine_sim.strategy.views import BID_VIEW, View

LANES = WIDTH
BLOCK = np.dtype(
    [
        ("hand", np.int64, (4, LANES)),
        ("chance", np.int64, (LANES,)),
        ("row", np.int64, (LANES,)),
        ("score", np.int32, (2, LANES)),
        ("last_bid", np.int32, (4, LANES)),
        ("first_bid", np.int32, (4, LANES)),
        ("passed", np.int32, (4, LANES)),
        ("best_suit", np.int32, (4, LANES)),
        *(
            (name, np.int32, (LANES,))
            for name in "high_bid passes declarer trump asked answer forced misfits".split()
        ),
        # `serial` changes with the hands, so that a bidder can tell when it has seen them before.
        *((name, np.int64) for name in "size dealer seat step serial suits_known".split()),
        ("blank", BID_VIEW),
    ],
    align=True,
)
UNANSWERED = -1


@compiled
def fill_bid_view(block: Any, lane: int, view: View) -> None:
    seat = block.seat & 3
    view.seat, view.dealer, view.turn = seat, block.dealer, turn_of(seat, block.dealer)
    view.hand = block.hand[seat, lane]
    view.our_score = block.score[team_of(seat), lane]
    view.their_score = block.score[team_of(seat + 1), lane]
    view.chance = draw(block.chance[lane], block.step)
    view.high_bid, view.min_bid = block.high_bid[lane], min_bid(block.high_bid[lane])
    view.my_bid = block.last_bid[seat, lane]
    view.partner_bid = block.last_bid[partner_of(seat), lane]
    for other in range(4):
        view.last_bid[other] = block.last_bid[other, lane]
        view.passed[other] = block.passed[other, lane]


@compiled
def lanes_asked(block: Any, first: int) -> int:
    """A bit for each of the 64 lanes from `first` that is asked for a call."""
    asked = 0
    for step in range(min(64, block.size - first)):
        asked |= block.asked[(first & LANES - 64) + step] << step
    return asked
