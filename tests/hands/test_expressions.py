"""Classes of hands, by name and by expression."""

import re

import pytest
from support import HAND, twin
from support.hands import EXPRESSIONS, shuffled

from fouine_sim import InputError
from fouine_sim.hands.classes import NAMED, parse_class, split
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.report.names import class_title


def words_of(hand):
    return twin.features(hand) | {"second_longest": sorted(map(len, twin.suits(hand)))[2]}


@pytest.mark.parametrize(
    "text, name",
    [
        ("One Ace", "one-ace"),
        ("UN AS", "one-ace"),
        ("Five of a suit and a void", "five-and-void"),
        ("relance a 55", "raise-to-55"),
    ],
)
def test_class_names_take_any_case_and_either_language(text, name):
    assert parse_class(text) is NAMED[name]


def test_expressions_take_symbols_and_capitals():
    assert parse_expression("ACES ≥ 2 AND Voids = 1") == parse_expression("aces>=2 and voids==1")


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_an_expression_means_what_python_would(text):
    hands = shuffled(400)[:, 0]
    python = re.sub(r"has\((\w+)\)", r'has("\1")', text)
    code = compile(python, "expression", "eval")
    due = [bool(eval(code, words_of(twin.unpack(hand)))) for hand in hands]
    assert (values(parse_expression(text), hands) != 0).tolist() == due


@pytest.mark.parametrize(
    "text, hint",
    [("55", "--bid 50,55"), ("pass", "--after 50,pass")],
)
def test_a_likely_slip_gets_its_own_hint(text, hint):
    with pytest.raises(InputError, match=hint):
        parse_class(text)


def same_hands(one, other):
    pool = shuffled(100_000).ravel()[:20_000]
    return (
        one.sampler.count == other.sampler.count
        and (values(one.test, pool) == values(other.test, pool)).all()
    )


@pytest.mark.parametrize(
    "text, meant",
    [
        ("aces == 1 or 2", "aces == 1 or aces == 2"),
        ("aces = 1 ou 2", "aces == 1 or aces == 2"),
        ("aces == (1 or 2)", "aces == 1 or aces == 2"),
        ("aces == 1 and 2", "aces == 1 or aces == 2"),
        ("aces == 0, 2 or 3", "aces == 0 or aces == 2 or aces == 3"),
        ("aces == 0,2,3", "aces == 0 or aces == 2 or aces == 3"),
        ("aces != 1 or 2", "aces != 1 and aces != 2"),
        ("not aces == 1 or 2", "not (aces == 1 or aces == 2)"),
        ("aces == 1 or 2 and voids == 1", "(aces == 1 or aces == 2) and voids == 1"),
        ("aces + kings == 1 or 2", "aces + kings == 1 or aces + kings == 2"),
        ("aces == 2 or more", "aces >= 2"),
        ("points == 20-30", "20 <= points <= 30"),
        ("points != 20 to 30", "not 20 <= points <= 30"),
        ("20–30 points", "20 <= points <= 30"),
        ("5+ spades", "spades >= 5"),
        ("spades == 5+", "spades >= 5"),
        ("aces == 1 and (5+ spades)", "aces == 1 and (spades >= 5)"),
        ("5+ spades or 1 void", "spades >= 5 or voids == 1"),
        ("2 or 3 aces", "aces == 2 or aces == 3"),
        ("one-ace or two-aces", "aces == 1 or aces == 2"),
        ("un as ou deux as", "aces == 1 ou aces == 2"),
        ("five-and-void and aces == 0", "(longest >= 5 and voids >= 1) and aces == 0"),
        ("not Five and a void", "not (longest >= 5 and voids >= 1)"),
        ("pas d'as et 5+ hearts", "aces == 0 et hearts >= 5"),
        ("Three+ aces or no ace", "aces >= 3 or aces == 0"),
    ],
)
def test_shorthand_is_read_as_it_was_meant_and_echoed(caplog, text, meant):
    asked = parse_class(text)
    assert asked.hand == meant
    assert same_hands(asked, parse_class(meant))
    assert caplog.messages == [f'Read "{asked.name}" as "{meant}".']


@pytest.mark.parametrize(
    "text",
    [
        "2 - aces >= 1",
        "3-aces > kings",
        "(5 + spades) * 2 > 16",
        "aces == 1 or 2 <= kings",
        "aces == 1 or 2*kings > 3",
        "spades - hearts == -1",
        "aces == 1 + 1",
        "0 <= aces <= 2 and voids",
        "aces >= 0",
    ],
)
def test_plain_arithmetic_is_left_alone(caplog, text):
    assert parse_class(text).hand == text
    assert not caplog.messages


@pytest.mark.parametrize(
    "text, notice",
    [
        ("spades == 5-4", "5-4 is read as a subtraction, which gives 1"),
        ("points >= 20-30", "20-30 is read as a subtraction"),
        ("aces >= 1 or 2", "a number stands for a test, and is always true"),
        ("aces >= 1 and 0", "a number stands for a test, and is never true"),
        ("5+ spades >= 1", 'the test of "spades" is always true'),
        ("aces != 1 or aces != 2", 'the test of "aces" is always true'),
        ("voids == 1 or (aces == 1 and kings == 1 and aces == 2)", '"aces" is never true'),
        ("voids == 1 or points == 22", 'the test of "points" is never true'),
        ("spades or hearts >= 5", '"spades" stands alone'),
        ("longest >= shortest", "Every hand fits"),
        ("raise-to-55 or voids == 1", "raise-to-55 stands for its cards alone"),
    ],
)
def test_what_can_hardly_be_meant_gets_a_notice(caplog, text, notice):
    parse_class(text)
    assert sum(notice in message for message in caplog.messages) == 1


def test_a_narrowed_raise_is_still_a_raise():
    asked = parse_class("raise-to-55 and trumps >= 4")
    assert (asked.bid, asked.raising) == (55, 50)
    assert asked.hand == "(aces >= 1 or longest >= 5) and trumps >= 4"


@pytest.mark.parametrize("by", ["longest", "spades - hearts", "has(9S)", "aces == 1 or 2"])
@pytest.mark.parametrize(
    "text", ["three-aces", "raise-to-55", "aces == 0 or 2", HAND, "AKQJxx.AKQJ.."]
)
def test_the_rows_of_a_split_read_back(text, by):
    for part in split(parse_class(text), by)[:3]:
        for printed in (part.hand, part.name, class_title(part.name)):
            assert same_hands(parse_class(printed), part)
        assert parse_class(part.name).raising == part.raising


@pytest.mark.parametrize("name", NAMED)
def test_the_title_of_a_class_reads_back(name):
    assert parse_class(class_title(name)) is NAMED[name]
