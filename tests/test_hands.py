import re
from math import comb

import numpy as np
import pytest
import twin
from support import HAND

from fouine_sim import InputError, catalog
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.situation import BOTH_APART, NORTH_FIRST, Situation
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import NAMED, parse_class, possible, split
from fouine_sim.hands.expression import parse_expression
from fouine_sim.hands.machine import values
from fouine_sim.hands.notation import hand_text, parse_hand

CUSTOMARY = [catalog.bidder("customary")] * 4
EXPRESSIONS = [
    "aces + 2*kings - queens*jacks > tens - -fives",
    "3 <= spades < hearts + 1 or not diamonds != clubs",
    "points >= 35 and shortest == 1 and singletons <= 1",
    "(aces >= 1) + (voids > 0) + has(KS) + trump_has(T) >= 2",
    "trumps == 4 and trump_has(A) and not trump_has(Q)",
    "trump_has(5) and has(5H)",
    "shortest == 2 and longest == 3",
]


def shuffled(deals, seed=1):
    bits = np.array([1 << (16 * suit + rank) for suit, rank in twin.DECK])
    decks = np.random.default_rng(seed).permuted(np.tile(bits, (deals, 1)), axis=1)
    return decks.reshape(deals, 4, 10).sum(axis=2)


def assert_alike(one, other):
    """Each card, and each length of longest suit, is as common in both samples of hands."""
    traits = [lambda hands, card=card: hands & twin.pack([card]) != 0 for card in twin.DECK]
    traits += [
        lambda hands, n=n: values(parse_expression("longest"), hands) == n for n in (3, 4, 5, 6)
    ]
    for trait in traits:
        share = trait(np.concatenate([one, other])).mean()
        error = (share * (1 - share) * (1 / len(one) + 1 / len(other))) ** 0.5
        assert abs(trait(one).mean() - trait(other).mean()) <= 4.5 * error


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
        "A♠ K♠ 10♠ 9♠ 5♠ A❤️ 7♥ Q♦ 8♦ 6♦",
    ],
)
def test_every_notation_gives_the_same_hand(text):
    assert hand_text(parse_hand(text)) == parse_class(text).name == HAND


def test_a_hand_with_no_spades_is_read_as_such():
    assert hand_text(parse_hand(".AKT95.A7.Q86")) == "♠- ♥AK1095 ♦A7 ♣Q86"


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


def test_expressions_take_symbols_and_capitals():
    assert parse_expression("ACES ≥ 2 AND Voids = 1") == parse_expression("aces>=2 and voids==1")


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_an_expression_means_what_python_would(text):
    hands = shuffled(400)[:, 0]
    python = re.sub(r"has\((\w+)\)", r'has("\1")', text)
    due = [bool(eval(python, twin.features(twin.unpack(hand)))) for hand in hands]
    assert (values(parse_expression(text), hands) != 0).tolist() == due


def shapes(test):
    lengths = [
        (s, h, d, 10 - s - h - d)
        for s in range(11)
        for h in range(11 - s)
        for d in range(11 - s - h)
    ]
    return sum(np.prod([comb(10, n) for n in shape]) for shape in lengths if test(shape))


@pytest.mark.parametrize(
    "text, hands",
    [
        ("one-ace", 4 * comb(36, 9)),
        ("three-aces", 4 * comb(36, 7) + comb(36, 6)),
        ("five-and-void", shapes(lambda shape: max(shape) >= 5 and min(shape) == 0)),
        ("shortest == 2", shapes(lambda shape: min(shape) == 2)),
        ("longest == 10", 4),
        ("has(KS) and has(5C)", comb(38, 8)),
        ("trumps == 6 and trump_has(A) and trump_has(5)", 4 * comb(8, 4) * comb(30, 4)),
        ("points == 0", comb(28, 10)),
        (
            "aces == 2 and kings == 2 and queens == 2 and jacks == 2 and tens == 1 and fives == 1",
            6**4 * 16,
        ),
        (HAND, 1),
    ],
)
def test_frequencies_agree_with_closed_forms(text, hands):
    assert parse_class(text).sampler.frequency == hands / comb(40, 10)


@pytest.mark.parametrize("text", ["five-and-void", *EXPRESSIONS])
def test_the_sampler_agrees_with_shuffling_and_rejection(text):
    asked, pool = parse_class(text), shuffled(100_000).ravel()
    kept, share = pool[values(asked.test, pool) != 0], asked.sampler.frequency
    assert len(kept) / len(pool) == pytest.approx(share, abs=5 * (share / len(pool)) ** 0.5)
    drawn = deal(1, np.arange(100_000), asked.sampler).hands[:, 0]
    assert values(asked.test, drawn).all()
    assert_alike(drawn, kept)


def test_every_hand_of_a_rare_class_comes_up_equally():
    asked = parse_class("longest >= 9 and aces >= 1")
    _, counts = np.unique(
        deal(1, np.arange(400_000), asked.sampler).hands[:, 0], return_counts=True
    )
    assert len(counts) == asked.sampler.count
    chi_square = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
    assert abs(chi_square - len(counts)) < 4 * (2 * len(counts)) ** 0.5


def test_fixed_cards_hold_on_every_deal():
    assert (
        deal(1, np.arange(5000), parse_class(HAND).sampler).hands[:, 0] == parse_hand(HAND)
    ).all()


def test_a_split_class_adds_up_to_the_whole():
    parts = split(NAMED["one-ace"], "longest")
    assert [value for value, _ in parts] == list(range(3, 11))
    assert sum(part.sampler.count for _, part in parts) == NAMED["one-ace"].sampler.count
    assert all(parse_class(part.hand).sampler.count == part.sampler.count for _, part in parts)


def test_a_class_with_too_many_kinds_is_refused():
    cards = " + ".join(f"has({rank}{suit})" for rank in "AKQJT987" for suit in "SHDC")
    with pytest.raises(InputError, match="too many to count"):
        possible(parse_class(cards + " > 3"))


@pytest.mark.parametrize("method", [NORTH_FIRST, BOTH_APART])
def test_partners_hand_is_uniform_over_deals_that_fit_both(method):
    situation = Situation(
        parse_class("aces >= 1"), CUSTOMARY, partner=parse_class("trumps >= 3 and spades >= 3")
    )
    situation.__dict__["pairing"] = method, 1.0
    drawn, pool = situation.deals(1, np.arange(30_000)).hands, shuffled(200_000)
    pool = pool[values(parse_expression("aces >= 1"), pool[:, 0]) != 0]
    pool = pool[values(parse_expression("spades >= 3"), pool[:, 2]) != 0]
    trumps = np.array([twin.best_suit(twin.unpack(hand)) for hand in pool[:, 0]])
    kept = pool[np.bitwise_count(pool[:, 2] >> 16 * trumps & 0x3FF) >= 3]
    for seat in (0, 1, 2):
        assert_alike(drawn[:, seat], kept[:, seat])


def test_hands_are_drawn_to_fit_the_calls():
    situation = Situation(NAMED["no-ace"], CUSTOMARY, calls=(50, 0))
    deals = situation.deals(1, np.arange(20_000))
    assert (deals.dealer == 1).all()
    pool = deal(2, np.arange(60_000), NAMED["no-ace"].sampler).hands

    def fits(bits):
        return twin.auction(list(map(twin.unpack, bits)), 1, [twin.customary] * 4, Rules())[0][
            :2
        ] == [50, 0]

    assert all(map(fits, deals.hands[:300]))
    tests = (
        "aces == 1 and not (longest >= 5 and voids >= 1)",
        "aces < 2 and not (longest >= 5 and voids >= 1)",
    )
    kept = pool[
        (
            values(parse_expression(tests[0]), pool[:, 2])
            * values(parse_expression(tests[1]), pool[:, 3])
        )
        != 0
    ]
    assert_alike(deals.hands[:, 1], kept[:, 1])
    assert (situation.deals(1, np.arange(77, 80)).hands == deals.hands[77:80]).all()


@pytest.mark.parametrize(
    "text, hint",
    [("55", "--bid 50,55"), ("pass", "--after 50,pass"), ("one-ace and voids > 0", "aces == 1")],
)
def test_a_likely_slip_gets_its_own_hint(text, hint):
    with pytest.raises(InputError, match=hint):
        parse_class(text)
