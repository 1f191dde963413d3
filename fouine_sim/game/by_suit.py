"""Questions about a set of cards that are answered for all four suits at once."""

from fouine_sim.game.cards import ACES, DECK, FIVES, Cards, Suit, holding, suit_cards
from fouine_sim.jit import compiled
from fouine_sim.jit.lanes.forms import lanes_form_of
from fouine_sim.jit.lanes.values import Lanes, Words, quarters_of


@compiled
def masters(cards: Cards, rivals: Cards) -> Cards:
    """The cards that no rival of their own suit beats."""
    return cards & ~downward(rivals)


@compiled
def top_of(cards: Cards) -> Cards:
    """The highest of these cards in each suit."""
    return cards & ~(downward(cards) >> 1)


@compiled
def downward(cards: Cards) -> Cards:
    """These cards and all below them in their suits, with stray bits between the suits."""
    # In steps too short to reach the next suit.
    cards |= cards >> 1
    cards = (cards | cards >> 2) & DECK
    cards = (cards | cards >> 4) & DECK
    return cards | cards >> 2


@compiled
def suits_of(cards: Cards) -> Cards:
    """The whole of every suit in which there is one of these cards."""
    # Adding a full suit to any card of it carries into the bit above the ace.
    carries = cards + DECK & ACES << 1
    return carries - (carries >> 10)


@compiled
def singletons(cards: Cards) -> Cards:
    """The cards that are alone in their suit."""
    above_lowest = cards & (cards | ACES << 1) - FIVES
    return cards & ~suits_of(above_lowest)


@compiled
def only_ranks(cards: Cards, suit: Suit) -> Cards:
    """A suit's cards, as if they were of the first suit. In lanes, that saves most of the work."""
    return holding(cards, suit)


@compiled
def in_suit(ranks: Cards, suit: Suit) -> Cards:
    """Undoes `only_ranks`."""
    return ranks << 16 * suit


@lanes_form_of(only_ranks)
def _only_ranks_in_lanes(cards: Words, suit: Lanes) -> Words:
    ranks = holding(cards, suit)
    return Words([ranks, *[ranks & 0] * 3])


@lanes_form_of(in_suit)
def _in_suit_in_lanes(ranks: Words, suit: Lanes) -> Words:
    return Words([quarters_of(ranks)[0]] * 4) & suit_cards(suit)


@lanes_form_of(downward)
def _downward_in_lanes(cards: Words) -> Words:
    return Words(suit.filled_down() for suit in cards.quarters)


@lanes_form_of(suits_of)
def _suits_of_in_lanes(cards: Words) -> Words:
    return Words(-(suit > 0) for suit in cards.quarters)


@lanes_form_of(singletons)
def _singletons_in_lanes(cards: Words) -> Words:
    return Words(suit & -(suit & suit - 1 == 0) for suit in cards.quarters)
