"""Hands as people write them."""

import re

import numpy as np
import pytest
from support import HAND

from fouine_sim import InputError
from fouine_sim.engine.dealing import deal
from fouine_sim.hands.classes import parse_class, possible
from fouine_sim.hands.notation.cards import hand_text, looks_like_cards, parse_hand


@pytest.mark.parametrize(
    "text",
    [
        "AS KS 10S 9S 5S AH 7H QD 8D 6D",
        "as,ks, ts, 9s,5s; ah 7h qd 8d 6d",
        "ASKS10S9S5SAH7HQD8D6D",
        "AKT95.A7.Q86.",
        "ar1095.a7.d86.-",
        "♠️AR1095\u00a0♥️A7, ♦️D86 ♣️—",
        "♤ A K 10 9 5 ♡ A 7 ♢ Q 8 6",
        "SA SK ST S9 S5 HA H7 DQ D8 D6",
        "SAK1095 HA7 DQ86 C-",
        "d: Q 8 6, h: A 7, s: A K 10 9 5",
        "SA KS ST 9S S5 AH H7 QD D8 6D",
        "A♠ K♠ 10♠ 9♠ 5♠ A❤️ 7♥ Q♦ 8♦ 6♦",
    ],
)
def test_every_notation_gives_the_same_hand(text):
    assert hand_text(parse_hand(text)) == parse_class(text).name == HAND


def test_a_hand_with_no_spades_is_read_as_such():
    assert hand_text(parse_hand(".AKT95.A7.Q86")) == "♠- ♥AK1095 ♦A7 ♣Q86"


@pytest.mark.parametrize(
    "text, message",
    [
        ("one-aec", 'Did you mean "one-ace"?'),
        ("ace >= 2", 'Did you mean "aces"?'),
        ("aces == 5", "No hand fits"),
        ("AS KS 10S 9S 5S AH 7H QD 8D", "has 9 cards"),
        ("AS AS 10S 9S 5S AH 7H QD 8D 6D", "♠A is there twice"),
        ("AKT93.A7.Q86.", "there is no 3 in this deck"),
        ("AS RS 10S 9S 5S AH 7H DD 8D 6D", "French ranks need suit symbols"),
        ("DS AS RS 9S 5S AH 7H DD 8D 6D", "French ranks need suit symbols"),
        ("SAK1095 HA7 DQ8 C-", "has 9 cards"),
        ("AKxxxxx.A.Q.x", "♠ has too many small cards"),
        ("A987xx.A.Q.KQ", "♠ has too many small cards"),
        ("AKTxx.Ax.Qx.", "has 9 cards (♠AK10xx ♥Ax ♦Qx ♣-)"),
        ("has(xS)", "the very card is needed"),
        ("one-ace or two-acse", "two-aces"),
        ("voids > 0 and two-acse", 'Did you mean "two-aces"?'),
        ("aces == 1,5", "not a whole number"),
        ("aces", "is a number, not a test"),
        ("aces >= 1.5", "not a whole number"),
        ("(aces >= 1", "a bracket is not closed"),
        ("aces > 1 && voids > 0", 'Join tests with "and"'),
        ("high_bid > 50", "Only a bidding card"),
        ("__import__('os').system('true')", "unknown name"),
        ("(" * 100 + "aces" + ")" * 100, "brackets go over 40 deep"),
        ("aces > 1" + " or aces > 1" * 300, "over 2,000 characters"),
        ("99999999*99999999*aces > 1", "Use smaller numbers"),
        ("0<(" * 30 + "aces" + ")<2" * 30, "too much nesting"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_hand_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        possible(parse_class(text))


@pytest.mark.parametrize(
    "text",
    ["AKTxx.Ax.Qxx.", "♠AK10xx ♥Ax ♦Qxx ♣-", "SAKTXX HAX DQXX", "AS KS TS xS xS AH xH QD xD xD"],
)
def test_x_is_any_small_card(text):
    asked = parse_class(text)
    assert asked.name == "♠AK10xx ♥Ax ♦Qxx ♣-"
    drawn = np.unique(deal(1, np.arange(3000), asked.sampler).hands[:, 0])
    assert len(drawn) == 144
    assert {re.sub("[6-9]", "x", hand_text(hand)) for hand in drawn} == {asked.name}
    assert looks_like_cards(text)
    with pytest.raises(InputError, match="x stands for any of 9, 8, 7 and 6"):
        parse_hand(text)
