"""The foot of the ladder."""

from fouine_sim.strategy import PlayView, player, random_card


@player(reads_auction=False)
def random(view: PlayView) -> int:
    """Plays any legal card, each as likely as the next."""
    return random_card(view, view.legal)


random.in_lanes = True
