import functools
import hashlib
import re
from math import comb

import numpy as np
import pytest
import twin
from support import HAND

from fouine_sim import InputError, catalog
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.scenario import BOTH_APART, NORTH_FIRST, Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.game.rules import Rules
from fouine_sim.hands import by_halves, by_suits, sampler
from fouine_sim.hands.classes import NAMED, parse_class, possible, split
from fouine_sim.hands.expression import parse_expression
from fouine_sim.hands.machine import values
from fouine_sim.hands.notation import hand_text, looks_like_cards, parse_hand
from fouine_sim.hands.shelf import Shelf
from fouine_sim.report.context import title

CUSTOMARY = Seating((catalog.bidder("customary"),) * 4, (catalog.player("club"),) * 4)
EXPRESSIONS = [
    "aces + 2*kings - queens*jacks > tens - -fives",
    "3 <= spades < hearts + 1 or not diamonds != clubs",
    "points >= 35 and shortest == 1 and singletons <= 1",
    "(aces >= 1) + (voids > 0) + has(KS) + trump_has(T) >= 2",
    "trumps == 4 and trump_has(A) and not trump_has(Q)",
    "trump_has(5) and has(5H)",
    "shortest == 2 and longest == 3",
    "second_longest == 4 or second_longest + 3 <= longest",
]
TOO_FINE_FOR_SUITS = "trump_has(5) and points>=30 and aces>=1"


@functools.cache
def shuffled(deals, seed=1):
    bits = np.array([1 << (16 * suit + rank) for suit, rank in twin.DECK])
    decks = np.random.default_rng(seed).permuted(np.tile(bits, (deals, 1)), axis=1)
    return decks.reshape(deals, 4, 10).sum(axis=2)


def words_of(hand):
    return twin.features(hand) | {"second_longest": sorted(map(len, twin.suits(hand)))[2]}


def assert_alike(one, other):
    """Each card, and each length of longest suit, is as common in both samples of hands."""
    both = np.concatenate([one, other])
    longest = values(parse_expression("longest"), both)
    traits = [both & twin.pack([card]) != 0 for card in twin.DECK]
    for trait in (*traits, *(longest == n for n in (3, 4, 5, 6))):
        share = trait.mean()
        error = (share * (1 - share) * (1 / len(one) + 1 / len(other))) ** 0.5
        assert abs(trait[: len(one)].mean() - trait[len(one) :].mean()) <= 4.5 * error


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


def test_expressions_take_symbols_and_capitals():
    assert parse_expression("ACES ≥ 2 AND Voids = 1") == parse_expression("aces>=2 and voids==1")


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_an_expression_means_what_python_would(text):
    hands = shuffled(400)[:, 0]
    python = re.sub(r"has\((\w+)\)", r'has("\1")', text)
    code = compile(python, "expression", "eval")
    due = [bool(eval(code, words_of(twin.unpack(hand)))) for hand in hands]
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
    assert [value for value, _ in parts] == list(range(3, 11))
    assert sum(part.sampler.count for _, part in parts) == NAMED["one-ace"].sampler.count
    assert all(parse_class(part.hand).sampler.count == part.sampler.count for _, part in parts)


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
    parts = [part for _, part in split(parse_class(TOO_FINE_FOR_SUITS), "longest")]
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
        due = by_suits.layers(by_suits.features(test)).count_of(test)
        assert by_halves.halves(by_halves.features(test, capped=capped)).count_of(test) == due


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
    monkeypatch.setattr(
        sampler, "_LAYERS", Shelf(lambda read: made.append(read) or by_suits.layers(read), 10**8)
    )
    classes = [parse_class(f"{4 + n % 2} <= longest <= {n}") for n in range(5, 305)]
    for _ in range(2):
        graphs = [each.sampler.graph for each in classes]
    assert len(made) == 1
    assert all(each.sampler.graph is graph for each, graph in zip(classes, graphs, strict=True))


def test_a_shelf_keeps_to_its_room_and_still_serves_things_that_take_turns():
    made = []
    shelf = Shelf(lambda key: made.append(key) or (np.zeros(10**5, np.int8),), 1_600_000)
    for key in [*range(16)] * 20:
        assert len(shelf(key)[0]) == 10**5
        assert shelf.bytes <= 1_600_000
    assert len(made) < 80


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


@pytest.mark.parametrize("method", [NORTH_FIRST, BOTH_APART])
@pytest.mark.slow
def test_partners_hand_is_uniform_over_deals_that_fit_both(method):
    scenario = Scenario(
        parse_class("aces >= 1"), CUSTOMARY, partner=parse_class("trumps >= 3 and spades >= 3")
    )
    scenario.__dict__["pairing"] = method, 1.0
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
    for _, part in split(parse_class(text), by)[:3]:
        for printed in (part.hand, part.name, title(part.name)):
            assert same_hands(parse_class(printed), part)
        assert parse_class(part.name).raising == part.raising


@pytest.mark.parametrize("name", NAMED)
def test_the_title_of_a_class_reads_back(name):
    assert parse_class(title(name)) is NAMED[name]
