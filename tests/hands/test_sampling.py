"""Counting the hands of a class, and drawing them evenly."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from math import comb

import numpy as np
import pytest
from support import HAND, twin
from support.hands import EXPRESSIONS, shuffled

from fouine_sim import InputError, catalog
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.pairing import BOTH_APART, NORTH_FIRST, Pairing
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import NAMED, parse_class, possible, split
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.hands.sampling import by_halves, by_suits, sampler
from fouine_sim.hands.sampling.caching import cached_within

CUSTOMARY = Seating((catalog.bidder("customary"),) * 4, (catalog.player("club"),) * 4)
TOO_FINE_FOR_SUITS = "trump_has(5) and points>=30 and aces>=1"


def assert_alike(one, other):
    """Each card, and each length of longest suit, is as common in both samples of hands."""
    both = np.concatenate([one, other])
    longest = values(parse_expression("longest"), both)
    traits = [both & twin.pack([card]) != 0 for card in twin.DECK]
    for trait in (*traits, *(longest == n for n in (3, 4, 5, 6))):
        share = trait.mean()
        error = (share * (1 - share) * (1 / len(one) + 1 / len(other))) ** 0.5
        assert abs(trait[: len(one)].mean() - trait[len(one) :].mean()) <= 4.5 * error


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
        ("second_longest == 3", shapes(lambda shape: sorted(shape)[2] == 3)),
        ("second_longest >= 4", shapes(lambda shape: sorted(shape)[2] >= 4)),
        ("AKTxx.Ax.Qxx.", 6 * 4 * 6),
        ("AK9xx.Ax.Qxx.", 3 * 4 * 6),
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


@pytest.mark.parametrize("text", ["five-and-void", *EXPRESSIONS, TOO_FINE_FOR_SUITS])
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
    assert [part.by_value for part in parts] == list(range(3, 11))
    assert sum(part.sampler.count for part in parts) == NAMED["one-ace"].sampler.count
    assert all(parse_class(part.hand).sampler.count == part.sampler.count for part in parts)


@pytest.mark.slow
def test_a_class_with_too_many_kinds_is_refused():
    cards = " or ".join(f"has({rank}{suit})" for rank in "AKQJT987" for suit in "SHDC")
    with pytest.raises(InputError, match="too many to count"):
        possible(parse_class(cards))


@pytest.mark.slow
def test_a_sum_of_many_cards_is_counted():
    cards = " + ".join(f"has({rank}{suit})" for rank in "AKQJT987" for suit in "SHDC")
    assert parse_class(cards + " == 4").sampler.count == comb(32, 4) * comb(8, 6)


@pytest.mark.slow
def test_ordinary_conditions_are_never_too_hard():
    text = (
        "trump_has(5) and not trump_has(K) and points >= 30 and aces >= 1 and kings >= 1 and "
        "queens <= 2 and jacks < 2 and tens > 0 and voids == 0 and spades >= 3"
    )
    asked, pool = parse_class(text), shuffled(100_000).ravel()
    share = asked.sampler.frequency
    assert values(asked.test, pool).mean() == pytest.approx(
        share, abs=5 * (share / len(pool)) ** 0.5
    )
    parts = split(parse_class(TOO_FINE_FOR_SUITS), "longest")
    assert (
        sum(part.sampler.count for part in parts) == parse_class(TOO_FINE_FOR_SUITS).sampler.count
    )


@pytest.mark.slow
@pytest.mark.parametrize("capped", [False, True])
def test_counting_by_halves_agrees_with_counting_by_suits(capped):
    for text in (
        "trump_has(9) and not trump_has(Q) and 1 <= aces < 3 and second_longest > 2",
        "2*kings - aces > 1 and 3 >= spades and shortest == 1 and has(KH) and tens != 1",
    ):
        test = parse_expression(text)
        due = by_suits.layers(by_suits.tracked_values(test)).count_of(test)
        assert by_halves.halves(by_halves.tracked_values(test, capped=capped)).count_of(test) == due


@pytest.mark.slow
def test_halves_draw_evenly_where_a_tie_decides_the_trump():
    asked = parse_class(f"{TOO_FINE_FOR_SUITS} and points == 70 and longest == 5")
    assert len(asked.sampler.graph.cells)
    drawn = deal(1, np.arange(400_000), asked.sampler).hands[:, 0]
    _, counts = np.unique(drawn, return_counts=True)
    due = len(drawn) / asked.sampler.count
    chi_square = ((counts - due) ** 2 / due).sum() + (asked.sampler.count - len(counts)) * due
    assert values(asked.test, drawn).all()
    assert abs(chi_square - asked.sampler.count) < 4 * (2 * asked.sampler.count) ** 0.5


@pytest.mark.slow
def test_a_hand_is_found_in_a_class_that_goes_by_halves():
    asked, hands = parse_class(TOO_FINE_FOR_SUITS), shuffled(400)[:, 0]
    graph = asked.sampler.graph
    wide = graph._replace(cells=graph.cells.astype(np.int64), groups=graph.groups.astype(np.int64))
    found = [bool(sampler.is_in_class(wide, int(hand))) for hand in hands]
    assert found == (values(asked.test, hands) != 0).tolist()


@pytest.mark.parametrize(
    "text, digest",
    [
        ("five-and-void", "41b57d2e"),
        ("trump_has(T) and points >= 30", "0ac92b16"),
        ("trump_has(5) and has(5H)", "d42ffa0d"),
        ("aces + 2*kings - queens*jacks > tens - -fives", "5598e7da"),
        ("trump_has(J) and aces>=1 and kings >=1 and singletons==1", "7769837f"),
    ],
)
def test_a_seed_deals_the_hands_that_the_first_release_dealt(text, digest):
    hands = deal(1, np.arange(20_000), parse_class(text).sampler).hands
    assert hashlib.md5(hands.tobytes()).hexdigest()[:8] == digest


def test_many_classes_are_each_worked_out_once(monkeypatch):
    made = []
    counted = cached_within(10**8)(lambda tracked: made.append(tracked) or by_suits.layers(tracked))
    monkeypatch.setattr(sampler, "_layers", counted)
    classes = [parse_class(f"{4 + n % 2} <= longest <= {n}") for n in range(5, 305)]
    for _ in range(2):
        graphs = [each.sampler.graph for each in classes]
    assert len(made) == 1
    assert all(each.sampler.graph is graph for each, graph in zip(classes, graphs, strict=True))


def test_a_cache_keeps_to_its_room_and_still_serves_things_that_take_turns():
    made = []
    cached = cached_within(1_600_000)(lambda key: made.append(key) or (np.zeros(10**5, np.int8),))
    for key in [*range(16)] * 20:
        assert len(cached(key)[0]) == 10**5
        assert cached.cache.currsize <= 1_600_000
    assert len(made) < 80


def test_threads_that_want_one_thing_make_it_once_however_large_it_is():
    made = []
    cached = cached_within(1000)(lambda key: made.append(key) or (np.ones(10**6),))
    with ThreadPoolExecutor(4) as threads:
        assert len(set(map(id, threads.map(cached, ["key"] * 20)))) == 1
    assert made == ["key"]


@pytest.mark.parametrize("method", [NORTH_FIRST, BOTH_APART])
@pytest.mark.slow
def test_partners_hand_is_uniform_over_deals_that_fit_both(method):
    scenario = Scenario(
        parse_class("aces >= 1"), CUSTOMARY, partner=parse_class("trumps >= 3 and spades >= 3")
    )
    scenario.__dict__["pairing"] = Pairing(method, 1.0)
    drawn, pool = scenario.deals(1, np.arange(30_000)).hands, shuffled(200_000)
    pool = pool[values(parse_expression("aces >= 1"), pool[:, 0]) != 0]
    pool = pool[values(parse_expression("spades >= 3"), pool[:, 2]) != 0]
    trumps = np.array([twin.best_suit(twin.unpack(hand)) for hand in pool[:, 0]])
    kept = pool[np.bitwise_count(pool[:, 2] >> 16 * trumps & 0x3FF) >= 3]
    for seat in (0, 1, 2):
        assert_alike(drawn[:, seat], kept[:, seat])


def test_hands_are_drawn_to_fit_the_calls():
    scenario = Scenario(NAMED["no-ace"], CUSTOMARY, calls=(50, 0))
    deals = scenario.deals(1, np.arange(20_000))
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
    assert (scenario.deals(1, np.arange(77, 80)).hands == deals.hands[77:80]).all()
