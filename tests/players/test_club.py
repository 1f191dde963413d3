import numpy as np
import pytest

from fouine_sim.game.tricks import legal_cards, takes_lead
from fouine_sim.hands.notation.cards import parse_cards
from fouine_sim.players.club import club, masters, singletons, suits_of
from fouine_sim.strategy import DECK, HEARTS, SPADES, count, of_suit, suit_cards, suit_of
from fouine_sim.strategy.views import PlayView

NORTH, EAST, SOUTH, WEST = range(4)


def plays(hand, trick="", declarer=NORTH, played="", voids=()):
    """North's card, with spades trump. `trick` is in order of play; `voids` are (seat, suit)."""
    view = PlayView.new()
    view.hand = view.legal = parse_cards(hand)
    view.trump, view.declarer = SPADES, declarer
    view.played = parse_cards(played) if played else 0
    cards = [parse_cards(card) for card in trick.split()]
    view.position, view.trick = len(cards), sum(cards)
    for seat, card in enumerate(cards, 4 - len(cards)):
        view.led = suit_of(cards[0])
        view.legal = legal_cards(view.hand, view.led)
        if takes_lead(card, view.winning_card, view.led, SPADES):
            view.winning_card, view.winning_seat = card, seat
    for seat, suit in voids:
        view.void_in[seat] |= suit_cards(suit)
    card = club(view)
    return next(name for name in hand.split() if parse_cards(name) == card)


def test_declarer_draws_trumps_from_the_top():
    assert plays("AS KS 9S 8S 6S AH 7D") == "AS"


def test_it_forces_out_the_ace_of_trumps():
    assert plays("KS QS 9S 8S 6S AH 7D") == "QS"


def test_it_stops_drawing_once_both_opponents_have_shown_out():
    assert plays("AS KS 9S 8S 6S AH 7D", voids=[(EAST, SPADES), (WEST, SPADES)]) == "AH"


def test_it_cashes_a_king_once_the_ace_has_gone():
    assert plays("KH 7H 8D 6D", declarer=EAST, played="AH 6H 8H 9H") == "KH"


def test_it_leads_a_singleton_to_ruff_later():
    assert plays("7S 9H 8D 6D", declarer=EAST) == "9H"


def test_it_leads_away_from_its_tens():
    assert plays("10H 6H 9D 8D", declarer=EAST) == "8D"


def test_it_feeds_a_ten_to_partners_sure_trick():
    assert plays("10H 7H 5H", trick="AH 6H") == "10H"


def test_it_keeps_the_ten_when_the_last_hand_is_known_to_ruff():
    assert plays("10H 7H 5H", trick="AH 6H", voids=[(EAST, HEARTS)]) == "7H"


def test_it_keeps_its_points_from_the_opponents_trick():
    assert plays("10H 7H 5H", trick="AH") == "7H"


def test_it_risks_a_ten_when_partner_can_ruff():
    assert plays("10H 7H 5H", trick="AH", voids=[(SOUTH, HEARTS)]) == "10H"


def test_it_gives_up_a_five_to_keep_a_master():
    assert plays("KH 5H 7D", trick="AH") == "5H"


def test_a_discard_spares_the_guard_of_a_ten():
    assert plays("10D 6D 9C 8C", trick="AH") == "8C"


def test_it_ruffs_with_the_ten_when_that_is_safe():
    assert plays("10S 6S 8D 7D", trick="AH 6H 7H") == "10S"


def test_it_does_not_ruff_a_trick_without_points():
    assert plays("9S 6S 8D 7D", trick="KH 6H 7H") == "7D"


def test_third_hand_plays_an_honour_to_keep_out_the_ten():
    assert plays("QH 9H 6H", trick="7H 8H") == "QH"


def test_last_hand_wins_as_cheaply_as_it_can():
    assert plays("KH JH 6H", trick="7H 8H 10H") == "JH"


@pytest.mark.parametrize("seed", range(3))
def test_its_sets_of_cards_match_their_definitions(seed):
    deck = [1 << place for place in range(64) if DECK >> place & 1]
    rng = np.random.default_rng(seed)
    for size in range(20):
        shuffled = rng.permutation(deck).tolist()
        ours, rivals = shuffled[:size], sum(shuffled[size : 2 * size])
        cards = sum(ours)
        assert masters(cards, rivals) == sum(c for c in ours if c > of_suit(rivals, suit_of(c)))
        assert singletons(cards) == sum(c for c in ours if count(of_suit(cards, suit_of(c))) == 1)
        assert suits_of(cards) == sum({suit_cards(suit_of(card)) for card in ours})
