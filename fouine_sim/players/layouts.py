"""Guessing the hidden hands: layouts that fit what a view shows, drawn by their odds.

Each unseen card has odds of being with each other seat, and a layout is as likely as the product
of its cards' odds. Counting the ways to finish a layout from each card on gives exact draws that
fit the voids and the hand sizes at the first try. Only + and * touch the floats, in a fixed order,
so every CPU draws the same layouts.
"""

from typing import Annotated

from fouine_sim.arrays import FloatArray, Int64Array
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.cards import HAND_SIZE, best_suit
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Record
from fouine_sim.players.network.features import holder_facts
from fouine_sim.players.network.layers import activate, new_activations, score, suit_layer
from fouine_sim.players.network.vectors import ONE
from fouine_sim.strategy import PlayView, of_suit, random_below, unseen

HIDDEN = 3 * HAND_SIZE


class Guess(Record):
    # By unseen card, lowest bit first; and by seat: on our left, partner, on our right.
    odds: Annotated[FloatArray, HIDDEN, 3]
    # By number of cards to place, and by one more than how many go left, and to partner.
    ways: Annotated[FloatArray, HIDDEN + 1, HAND_SIZE + 2, HAND_SIZE + 2]
    hands: Annotated[Int64Array, 4]


# A declarer need not name their best suit, so we stop looking for such a layout after this many.
TRIES = 12
FINENESS = 2**40
LARGEST_SCORE = 8 * ONE * ONE


@compiled
def exponential(score: int) -> float:
    """Close to exp of a score, without the C library, whose last digit varies between systems."""
    odds = 1 + min(max(score, -LARGEST_SCORE), LARGEST_SCORE) / (ONE * ONE * 256)
    for _ in range(8):
        odds *= odds
    return odds


@compiled
def judge_odds(guess: Guess, view: PlayView, weights: Int64Array) -> None:
    """Ask a network where each unseen card is likely to be."""
    activations, index = new_activations(), 0
    activate(view, weights, 0, activations)
    for suit in range(4):
        shared = suit_layer(activations, suit, weights, 0)
        cards = of_suit(unseen(view), suit)
        while cards:
            card = cards & -cards
            cards ^= card
            for other in range(3):
                facts = holder_facts(view, card, other + 1)
                guess.odds[index, other] = exponential(score(shared, facts, weights, 0))
            index += 1


@compiled
def cards_held(view: PlayView, other: int) -> int:
    return HAND_SIZE - count(view.played_by[view.seat + other & 3])


@compiled
def count_ways(guess: Guess, view: PlayView) -> None:
    """Rule out the voids, then add up the odds of all the ways to place the first cards."""
    cards, odds, ways = unseen(view), guess.odds, guess.ways
    for left in range(HAND_SIZE + 2):
        for index in range(HIDDEN + 1):
            ways[index, left, 0] = ways[index, 0, left] = 0.0
        for partner in range(HAND_SIZE + 2):
            ways[0, left, partner] = 1.0 if left == partner == 1 else 0.0
    for index in range(count(cards)):
        card = cards & -cards
        cards ^= card
        for other in range(3):
            if view.void_in[view.seat + other + 1 & 3] & card:
                odds[index, other] = 0.0
        for left in range(1, cards_held(view, 1) + 2):
            for partner in range(1, cards_held(view, 2) + 2):
                ways[index + 1, left, partner] = (
                    odds[index, 0] * ways[index, left - 1, partner]
                    + odds[index, 1] * ways[index, left, partner - 1]
                    + odds[index, 2] * ways[index, left, partner]
                )


@compiled
def draw_layout(guess: Guess, view: PlayView) -> None:
    """Fill `hands` with what the four seats may still hold."""
    cards, odds, ways = unseen(view), guess.odds, guess.ways
    left, partner = cards_held(view, 1) + 1, cards_held(view, 2) + 1
    lefts = partners = 0
    for index in range(count(cards) - 1, -1, -1):
        to_left = odds[index, 0] * ways[index, left - 1, partner]
        to_either = to_left + odds[index, 1] * ways[index, left, partner - 1]
        luck = random_below(view, FINENESS) / FINENESS * ways[index + 1, left, partner]
        goes_left, goes_across = int(luck < to_left), int((luck >= to_left) & (luck < to_either))
        card = nth_bit(cards, index)
        lefts, partners = lefts | card * goes_left, partners | card * goes_across
        left, partner = left - goes_left, partner - goes_across
    for other, hand in enumerate((view.hand, lefts, partners, cards ^ lefts ^ partners)):
        guess.hands[view.seat + other & 3] = hand


@compiled
def draw_likely_layout(guess: Guess, view: PlayView) -> None:
    """A layout in which trump was the declarer's best suit, if a few tries find one."""
    for _ in range(1 if view.declarer == view.seat else TRIES):
        draw_layout(guess, view)
        if best_suit(guess.hands[view.declarer] | view.played_by[view.declarer]) == view.trump:
            break
