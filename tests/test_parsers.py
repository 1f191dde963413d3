"""Any text at all gives a result or a clear error."""

import contextlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEAL
from twin import DECK, pack

from fouine_sim import InputError
from fouine_sim.catalog.cards import parse_card
from fouine_sim.game.rules import Rules
from fouine_sim.hands.class_files import read_classes
from fouine_sim.hands.classes import parse_class
from fouine_sim.hands.deals import parse_deal, parse_problems
from fouine_sim.hands.expression import AUCTION_NAMES, HAND_NAMES, parse_expression
from fouine_sim.hands.machine import values
from fouine_sim.hands.notation import cards_text, hand_text, parse_hand, pbn_deal, pbn_hand
from fouine_sim.studies import options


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
)
CARDS = (*"AKQJT98765RDV4SHC♠♥♦♣.,-", "10")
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
    "[",
    "{",
)


@contextlib.contextmanager
def result_or_clear_error():
    try:
        yield
    except InputError as error:
        assert 15 < len(str(error)) < 1000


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
        assert parse_card(text).bidder().name


@settings(max_examples=300)
@given(texts(*CARDS, "N:", "\n", ";", "#", DEAL, *DEAL.split()))
def test_deals(text):
    with result_or_clear_error():
        assert len(parse_deal(text)) == 4
    with result_or_clear_error():
        assert parse_problems(text, 0, 0)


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
    assert {parse_hand(write(hands[0])) for write in (hand_text, pbn_hand, cards_text)} == {
        hands[0]
    }
