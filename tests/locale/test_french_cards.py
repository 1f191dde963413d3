"""Cards written in French, wherever cards are read."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import HAND
from support.twin import DECK, pack

from fouine_sim import InputError
from fouine_sim.hands.classes import parse_class
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.hands.notation.cards import (
    card_code,
    hand_text,
    looks_like_cards,
    parse_card,
    parse_hand,
    parse_in_order,
    parse_seat,
    parse_suit,
)


def codes(cards):
    return " ".join(map(card_code, cards))


@pytest.mark.parametrize(
    "text",
    [
        "AP RP 10P 9P 5P ACo 7Co DCa 8Ca 6Ca",
        "ap,rp,10p,9p,5p;aco 7co dca 8ca 6ca",
        "APRP10P9P5PACo7CoDCa8Ca6Ca",
        "AR1095P A7Co D86Ca -T",
        "A R 10 9 5 pique, A 7 cœur, D 8 6 carreau",
        "Piques: AR1095, Cœurs: A7, Carreaux: D86, Trèfle: -",
        "as de pique, roi de pique, dix de pique, 9 de pique, 5P ACo 7Co dame de carreau 8Ca 6Ca",
    ],
)
def test_every_french_notation_gives_the_same_hand(text):
    assert hand_text(parse_hand(text)) == parse_class(text).name == HAND


@given(st.permutations(DECK))
def test_any_cards_read_alike_in_both_languages(deck):
    ranks, suits = "5 6 7 8 9 10 V D R A".split(), ("P", "Co", "Ca", "T")
    words = [ranks[rank] + suits[suit] for suit, rank in deck]
    cards = [pack([card]) for card in deck]
    assert parse_hand(" ".join(words[:10])) == sum(cards[:10])
    assert parse_in_order(" ".join(words)) == parse_in_order(codes(cards)) == cards


def test_english_comes_first_and_a_hand_is_read_as_a_whole():
    assert codes([parse_card("DT"), parse_card("RT"), parse_card("dame de trèfle")]) == "TD KC QC"
    assert hand_text(parse_hand("SA SK SQ HA HK HQ DT D9 CA C9")) == "♠AKQ ♥AKQ ♦109 ♣A9"
    assert hand_text(parse_hand("AP RP DP ACo RCo DCo DT 9T ACa 9Ca")) == "♠AKQ ♥AKQ ♦A9 ♣Q9"
    assert codes(parse_in_order("DT D9")) == "TD 9D" and codes(parse_in_order("DT 9T")) == "QC 9C"
    assert codes(parse_in_order("DT", french_first=True)) == "QC"


@pytest.mark.parametrize(
    "text, message",
    [
        ("AP RP 10P 9P 5P AC 7C DCa 8Ca 6Ca", 'the C of "AC" could be cœur or carreau'),
        ("AP KP 10P 9P 5P ACo 7Co DCa 8Ca 6Ca", '"KP" cannot be read in French'),
        ("AS RP 10P 9P 5P ACo 7Co DCa 8Ca 6Ca", '"AS" cannot be read in French'),
        ("AS KS 10S 9S 5S AH 7H QD 8D 6P", '"6P" is not a card'),
        ("PA PR P10 P9 P5 CoA Co7 CaD Ca8 Ca6", '"PA" is not a card'),
        ("AP AP 10P 9P 5P ACo 7Co DCa 8Ca 6Ca", "♠A is there twice"),
        ("AP RP 10P 9P 4P ACo 7Co DCa 8Ca 6Ca", "there is no 4 in this deck"),
        ("AP RP 10P 9P ACo 7Co DCa 8Ca 6Ca", "has 9 cards"),
        ("AC AC 9C 8C 7C 6C 5C AD 9D 8C", "♣A is there twice"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_hand(text)


@pytest.mark.parametrize(
    "text",
    [
        "6H 7H QH TH",
        "6h7hqh10h",
        "H6, H7, HQ, H10",
        "♥6 ♥7 ♥D ♥10",
        "6 ♥ 7 ♥ D♥ 10♥",
        "6H-H7/Q♥|TH",
    ],
)
def test_cards_in_order_take_any_notation(text):
    assert codes(parse_in_order(text)) == "6H 7H QH TH"


@pytest.mark.parametrize("text", ["6 7 Co", "♥6 7", "xH", "6H 6H", "6H RCo", "AKT95.A7.Q86."])
def test_cards_in_order_each_need_a_rank_and_a_suit_of_their_own(text):
    with pytest.raises(InputError):
        parse_in_order(text)


def test_suits_seats_and_expressions_take_french_too():
    assert [parse_suit(each) for each in ("P", "Co", "ca", "T", "Trèfles", "C")] == [
        0,
        1,
        2,
        3,
        3,
        3,
    ]
    assert parse_seat("O") == parse_seat("W")
    assert parse_expression("has(10Co) and has(RP)") == parse_expression("has(TH) and has(KS)")
    assert not any(map(looks_like_cards, ("5 piques", "un as", "relance à 55", "has(RP)")))
