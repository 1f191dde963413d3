"""Random numbers as pure functions of a key, so that any deal can be made again alone.

The mixing step and its two constants are those of Wang Yi's wyrand.
"""

from fouine_sim.game.bits import folded_product, low_product, signed, wrapping_sum
from fouine_sim.jit import compiled

STEP = signed(0xA0761D6478BD642F)
TWIST = signed(0xE7037ED1A0B428DB)

# Separate streams, so that a bidder's use of chance never moves a card.
DEALING, BIDDING, PLAYING, DEALER = 1000, 2000, 3000, 4000
NAMING_TRUMP = 99  # the step of the auction whose chance goes to naming trump


@compiled
def advance(key: int, steps: int) -> int:
    return wrapping_sum(key, low_product(steps, STEP))


@compiled
def for_turn(key: int, cards_played: int) -> int:
    """So far along the deal's stream that no two turns can share a draw."""
    return advance(key, cards_played << 40)


@compiled
def draw(key: int, index: int) -> int:
    """The 64 random bits at `index` in the stream of `key`. They can serve as a key in turn."""
    state = advance(key, index)
    return folded_product(state, state ^ TWIST)
