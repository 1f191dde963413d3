"""A good club player's habits, as rules."""

from fouine_sim.strategy import View, cheapest, player


@player(reads_auction=False)
def club(view: View) -> int:
    """Plays by a good club player's rules of thumb."""
    return cheapest(view.legal)
