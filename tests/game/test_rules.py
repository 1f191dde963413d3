import pytest

from fouine_sim.game.auction import BIDS, is_legal_bid
from fouine_sim.game.cards import CLUBS, DECK, DIAMONDS, HEARTS, SPADES, best_suit, points
from fouine_sim.game.house import House, house_of, show_house
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import NOBODY, UNDER_100, contract_score, defenders_score, match_winner
from fouine_sim.game.tricks import legal_cards, takes_lead
from fouine_sim.hands.notation.cards import parse_cards as cards
from fouine_sim.strategy import BidView


def test_a_deal_holds_a_hundred_points():
    assert points(DECK) == 100
    assert points(cards("AS 10H 5D KC")) == 25


def test_a_player_must_follow_suit():
    assert legal_cards(cards("AS 7H 8H"), HEARTS) == cards("7H 8H")


def test_a_player_out_of_the_suit_need_not_trump():
    assert legal_cards(cards("AS 7D"), HEARTS) == cards("AS 7D")


def test_the_lowest_trump_beats_the_ace_led_and_a_discard_does_not():
    assert takes_lead(cards("5S"), cards("AH"), HEARTS, SPADES)
    assert not takes_lead(cards("AC"), cards("5H"), HEARTS, SPADES)
    assert not takes_lead(cards("AH"), cards("5S"), HEARTS, SPADES)


def test_a_made_contract_scores_its_points_and_a_failed_one_loses_the_bid():
    assert [contract_score(60, taken) for taken in (55, 60, 85)] == [-60, 60, 85]


def test_only_fifty_to_a_hundred_by_fives_are_bids():
    assert [bid for bid in range(-300, 1000) if is_legal_bid(bid, 0)] == list(BIDS)
    assert not is_legal_bid(60, 60)


def test_defenders_at_a_hundred_score_only_if_they_bid():
    assert defenders_score(UNDER_100, 25, 100, True) == 25
    assert defenders_score(UNDER_100, 25, 100, False) == 0
    assert defenders_score(UNDER_100, 25, 95, False) == 25


def test_the_declarers_win_when_both_teams_reach_the_target():
    house = house_of(Rules(target=300))
    assert match_winner(house, 300, 340, 0) == 0
    assert match_winner(house, 295, 300, 0) == 1
    assert match_winner(house, 295, 295, 0) == NOBODY


def test_a_total_far_below_zero_loses_only_under_the_house_rule():
    house = house_of(Rules(lose_at=200))
    assert match_winner(house, -200, -50, 0) == 1
    assert match_winner(house, 0, -255, 1) == 0
    assert match_winner(house, -195, 0, 0) == NOBODY
    assert match_winner(house_of(Rules()), -5000, 0, 0) == NOBODY


@pytest.mark.parametrize(
    "hand, suit",
    [
        ("AKQ.8765.A5.A", HEARTS),
        ("KQJT.5.A765.5", DIAMONDS),
        ("A985.5.5.A986", CLUBS),
        (".AK987.AK987.", HEARTS),
    ],
)
def test_the_best_suit_is_the_longest_then_the_highest_then_the_first(hand, suit):
    assert best_suit(cards(hand)) == suit


def test_a_view_shows_every_house_rule():
    rules = {name: number for number, name in enumerate(House.DTYPE.names, 1)}
    show_house(House.new(**rules), view := BidView.new())
    assert {name: view[name] for name in rules} == rules
