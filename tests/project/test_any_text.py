"""Any text at all gives a result or a clear error."""

import contextlib
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEAL
from support.twin import DECK, pack

from fouine_sim import InputError
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import commented
from fouine_sim.cli.streams import PLAIN
from fouine_sim.formats.class_files import read_classes
from fouine_sim.formats.deal_files.problems import parse_problems
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import parse_class
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression, read_expression
from fouine_sim.hands.expressions.words import AUCTION_NAMES, HAND_NAMES
from fouine_sim.hands.notation.cards import cards_text, hand_text, parse_hand, pbn_deal, pbn_hand
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.options import values as options


def texts(*pieces):
    """Arbitrary text, and text made of a language's own pieces, which gets further in."""
    piece = st.sampled_from([*pieces, " ", " "]) | st.text(max_size=2)
    return st.text() | st.lists(piece, max_size=30).map("".join)


EXPRESSION = (
    *HAND_NAMES,
    *"+-*()<>=≥²",
    " and ",
    " or ",
    " not ",
    "has(",
    "trump_has(",
    "KS)",
    "A)",
    "1",
    "10",
    ",",
    " or 2",
    "==1",
    "one-ace",
    *("as", " et ", "une absence", "deux ", "au moins ", "trèfles", "contient(", " à "),
)
CARDS = (*"AKQJT98765RDV4xSHC♠♥♦♣.,-", "10")
TOML = (
    "[[rule]]\n",
    "when = ",
    "bid = ",
    "up_to = ",
    "count = ",
    "format = ",
    "name = ",
    '"',
    "\n",
    "55",
    "[numbers]\n",
    "[[règle]]\n",
    "jusqu'à = ",
    "pass",
    "[",
    "{",
)


@contextlib.contextmanager
def result_or_clear_error():
    try:
        yield
    except InputError as error:
        assert 15 < len(str(error)) < 1000


@pytest.mark.slow
@settings(max_examples=400)
@given(texts(*CARDS) | texts(*EXPRESSION))
def test_hands(text):
    with result_or_clear_error():
        assert parse_class(text).sampler.count >= 0


@settings(max_examples=400)
@given(texts(*EXPRESSION, *AUCTION_NAMES))
def test_expressions(text):
    with result_or_clear_error():
        assert len(values(parse_expression(text), np.array([0x3FF]))) == 1


@settings(max_examples=300)
@given(
    texts(*TOML, *EXPRESSION)
    | texts(*EXPRESSION, *AUCTION_NAMES).map('[[rule]]\nup_to = "{}"'.format)
)
def test_cards(text):
    with result_or_clear_error():
        card = parse_card(text)
        assert card.bidder().name
        assert parse_card(commented(card)).rules == card.rules


@settings(max_examples=300)
@given(texts(*CARDS, "N:", "\n", ";", "#", DEAL, *DEAL.split()))
def test_deals(text):
    with result_or_clear_error():
        assert len(parse_deal(text)) == 4
    with result_or_clear_error():
        assert parse_problems(text, 0, "S")


@settings(max_examples=200)
@given(
    st.binary()
    | texts("name,hand,bid\n", "[[class]]\n", "hand = ", ",", ";", '"', "\n", "one-ace", "55").map(
        lambda text: text.encode()
    )
)
def test_class_files(tmp_path, content):
    (tmp_path / "classes.csv").write_bytes(content)
    with result_or_clear_error():
        assert read_classes(tmp_path / "classes.csv")


@settings(max_examples=200)
@given(texts("pass", "50", "55", "1e", "k", *",.-_09²"))
def test_options(text):
    for read in (
        options.bids,
        options.precision,
        lambda text: options.count(text, "--deals", 10**6),
    ):
        with result_or_clear_error():
            assert read(text)
    for read in (options.calls, options.score):
        with result_or_clear_error():
            assert isinstance(read(text, Rules()), tuple)


@given(st.permutations(DECK))
def test_what_is_written_reads_back(deck):
    hands = tuple(pack(deck[start : start + 10]) for start in range(0, 40, 10))
    assert parse_deal(pbn_deal(hands)) == hands
    for write in (hand_text, pbn_hand, cards_text):
        for text in (write(hands[0]), write(hands[0]).translate(str.maketrans(PLAIN))):
            assert parse_hand(text) == hands[0]
            assert parse_class(text).hand == hand_text(hands[0])
            like = parse_class(re.sub("[6-9]", "x", text))
            assert values(like.test, np.array(hands[:1]))[0]
            assert parse_class(like.hand.translate(str.maketrans(PLAIN))) == like


ITEMS = st.sampled_from(["0", "1", "2", "1-3", "3-1", "2+", "-1", "2 or more"])
SHORTHAND = st.recursive(
    st.builds(
        lambda form, items, joint: form.format(joint.join(items)),
        st.sampled_from(["aces == {}", "kings - 1 != {}", "{} spades", "two-aces", "tens > {}"]),
        st.lists(ITEMS, min_size=1, max_size=3),
        st.sampled_from([", ", " or ", " and "]),
    ),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} and {}", "{} or {}", "not {}", "({})"]), inner, inner
    ),
    max_leaves=4,
)


@given(SHORTHAND)
def test_the_echo_of_an_expression_reads_back_unchanged(text):
    with result_or_clear_error():
        first = read_expression(text, is_test=True)
        assert read_expression(first.text, is_test=True)[:2] == first[:2]
