"""A small network for each position in the trick, trained by self-play. See docs/expert.md."""

import numpy as np

from fouine_sim.game.bits import lowest_index
from fouine_sim.jit import compiled
from fouine_sim.players.network.features import ROWS, card_facts, choices
from fouine_sim.players.network.layers import outlook, read, score
from fouine_sim.players.network.weights import load
from fouine_sim.strategy import Player, View, of_suit, suit_of

PLACES = 64  # one for each bit of a set of cards


@compiled
def favourite(view: View, cards: int, weights: np.ndarray, scores: np.ndarray) -> int:
    """The best of these cards. Each one's score is left in `scores`, at the place of its bit."""
    net = view.position * ROWS
    reading = read(view, weights, net)
    best = -(1 << 62)
    while cards:
        suit = suit_of(cards)
        shared = outlook(reading, suit, weights, net)
        waiting = of_suit(cards, suit)
        cards ^= waiting
        while waiting:
            place = lowest_index(waiting)
            waiting &= waiting - 1
            scores[place] = value = score(shared, card_facts(view, 1 << place), weights, net)
            best = max(best, value * PLACES + place)
    return 1 << (best & PLACES - 1)


def play_like_an_expert(view: View, data: np.ndarray, scratch: np.ndarray) -> int:
    """Plays the card that a small network, trained by self-play, scores highest."""
    cards = choices(view)
    return favourite(view, cards, data, scratch) if cards & cards - 1 else cards


expert = Player(
    play_like_an_expert, name="expert", reads_auction=False, data=load("play"), scratch=PLACES
)
