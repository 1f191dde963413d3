"""What a search has proved, in one word: a set of cards, with the rest in its spare bits.

One team reaches its target, with some `margin` to spare. The proof compared the ranks of the
cards in the set, so it holds however the cards below them are exchanged within their suits.
"""

from typing import TypeAlias

from fouine_sim.game.cards import Cards
from fouine_sim.jit import compiled

Verdict: TypeAlias = int

EAST_WEST_SUCCEED = 1 << 10
# Shifted by a team: it takes the trick in progress, in at least one line of the proof.
TAKES_TRICK = 1 << 11
MARGIN_PLACE = 58
PROOF = (1 << MARGIN_PLACE) - 1


@compiled
def success(team: int, margin: int, ranks: Cards) -> Verdict:
    return margin << MARGIN_PLACE | team * EAST_WEST_SUCCEED | ranks
