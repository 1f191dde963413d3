"""Bidding cards."""

import functools
import re

import numpy as np
import pytest
from support import card, twin
from support.probes import calls_made

from fouine_sim import Deal, InputError, catalog
from fouine_sim.catalog.cards import card_from_dict, parse_card
from fouine_sim.catalog.wording import card_in_words, commented, lines_of
from fouine_sim.commands.optimize import edits
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.hands.expressions.words import AUCTION_NAMES, COMPARISONS, HAND_NAMES

EVERYTHING = """
count = "base + 6*trumps + 3*trump_has(A) + 2*aces"
[numbers]
base = 30
[[rule]]
when = "aces == 0 or 3 and turn == 2"
bid = "pass"
[[rule]]
when = "turn == 4 and our_score > their_score + 50"
bid = "count"
[[rule]]
when = "partner_passed and my_bid == 0 and voids"
bid = "high_bid + 10"
[[rule]]
when = "partner_bid == high_bid > 0"
up_to = "count - 10 - 1000*has(5S)"
[[rule]]
up_to = "count"
"""


@functools.cache
def as_python(expression):
    return compile(re.sub(r"has\((\w+)\)", r'has("\1")', expression), "card", "eval")


def naively(text):
    written = parse_card(text)

    def choose(view):
        names = twin.features(twin.unpack(view["hand"])) | view | dict(written.numbers)
        names["partner_passed"] = view["passed"][(view["seat"] + 2) % 4]

        def value(expression):
            return eval(as_python(expression), names)

        names["count"] = value(written.count or "0")
        for rule in written.rules:
            if rule.passes:
                if value(rule.when or "1"):
                    return 0
                continue
            amount = value(rule.amount)
            bid = amount if rule.action == "bid" else view["min_bid"]
            if value(rule.when or "1") and bid <= amount and bid in range(view["min_bid"], 101, 5):
                return bid
        return 0

    return choose


# The twin has no chance. test_chance.py holds stubborn to its yardstick.
@pytest.mark.parametrize("name", ["everything", *sorted({*catalog.CARD_NAMES} - {"stubborn"})])
def test_a_card_bids_as_it_reads(name):
    text = EVERYTHING if name == "everything" else catalog.card_text(catalog.bidder(name))
    deals = deal(1, np.arange(1200))
    deals.score[:] = 5 * np.random.default_rng(1).integers(-10, 60, (len(deals), 2))
    made = calls_made(deals, [parse_card(text).bidder()] * 4, Rules())
    naive = naively(text)
    for row in range(0, len(deals), 5):
        hands = list(map(twin.unpack, deals.hands[row]))
        due = twin.auction(
            hands, int(deals.dealer[row]), [naive] * 4, Rules(), deals.score[row].tolist()
        )
        assert made[row] == due[0]


SEATS_AROUND = {
    "rule": [
        {"when": "left_passed and right_bid > left_bid and aces == 0", "bid": "pass"},
        {"when": "right_passed or partner_first_bid == 50", "up_to": "60 + 5*aces"},
        {"up_to": "45 + 5*aces + (partner_bid > partner_first_bid) * 10"},
    ]
}


@pytest.mark.parametrize("name", ["everything", "seats around", *catalog.CARD_NAMES])
def test_a_card_called_on_a_view_answers_as_it_does_in_a_batch(name):
    own = {"everything": parse_card(EVERYTHING).bidder(), "seats around": SEATS_AROUND}
    bidder, deals = catalog.bidder(own.get(name, name)), deal(2, np.arange(60))
    deals.score[:] = 5 * np.random.default_rng(1).integers(-10, 60, (len(deals), 2))
    for number, calls in enumerate(calls_made(deals, [bidder] * 4, Rules())):
        stepped = Deal(seed=2, number=number, score=deals.score[number].tolist())
        for call in calls:
            assert bidder(stepped.view) == call
            stepped.move(call)


@pytest.mark.parametrize(
    "rule, message",
    [
        ('wen = "aces >= 2"\nbid = 55', 'unknown key "wen". Did you mean "when"?'),
        ('when = "ace >= 2"\nbid = 55', 'unknown name "ace" in "ace >= 2". Did you mean "aces"?'),
        ("when = 2\nbid = 55", "when takes text in quotes"),
        ("bid = true", "bid takes a number"),
        ("bid = 52", "There is no bid of 52"),
        ('up_to = "105"', "There is no bid of 105"),
        ("bid = 55\nup_to = 60", "give either bid"),
        ('when = "aces >= 2"', "give either bid"),
        ('up_to = "count"', 'unknown name "count"'),
    ],
)
def test_a_bad_rule_is_refused_with_its_file_its_number_and_the_fix(folder, rule, message):
    card(folder / "mine.toml", "bid = 50", rule)
    with pytest.raises(InputError, match=re.escape(f"mine.toml, rule 2: {message}")):
        catalog.bidder("mine.toml")


@pytest.mark.parametrize(
    "text, message",
    [
        ("format = 2\nfuture = 1", "Upgrade fouine-sim"),
        ("[[rules]]\nbid = 50", 'Did you mean "rule"?'),
        ("[rule]\nbid = 50", "double brackets"),
        ("[[rule]]\nwhen = aces >= 2", "line 2"),
        ("", "it is empty"),
        ("[[rule]]\nbid = 50\n" * 201, "the limit is 200"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_card_is_refused_whole(folder, text, message):
    (folder / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml.*{re.escape(message)}"):
        catalog.bidder("mine.toml")


def test_a_written_card_reads_back_the_same():
    written = parse_card('name = "Chez \\"nous\\" é"\n' + EVERYTHING)
    assert parse_card(written.toml(["heading"], ["remark"] * 5)) == written


def test_a_card_is_told_in_a_players_words():
    lines = [f"{line['when']}: {line['then']}" for line in card_in_words(catalog.bidder("fighter"))]
    assert lines[:2] == ["Start from: 35", "For each trump (your longest suit): add 5"]
    assert (
        lines[-2] == "If partner does not hold the high bid: make the lowest bid, up to your count"
    )


def test_the_pocket_table_of_tuned_has_no_code_in_it():
    words = lines_of(parse_card(catalog.card_text(catalog.bidder("tuned"))))
    assert not any(re.search("[_<>=*]", line["when"] + line["then"]) for line in words)


@pytest.mark.parametrize(
    "rule, hint", [('up_to = "pass"', 'bid = "pass"'), ('up_to = "aces > 1"', "Move the test")]
)
def test_a_rule_that_could_never_bid_is_refused(folder, rule, hint):
    with pytest.raises(InputError, match=f"rule 1: .*{hint}"):
        catalog.bidder(card(folder / "mine.toml", rule))


def calls(bidder):
    return calls_made(deal(1, np.arange(300)), [bidder] * 4, Rules())


def test_shorthand_in_a_card_is_read_as_meant_and_echoed_once(folder, caplog):
    short = catalog.bidder(card(folder / "a.toml", 'when = "aces == 1 or 2"\nbid = 55'))
    card_in_words(short)
    assert caplog.messages == [
        f'{folder / "a.toml"}, rule 1: Read "aces == 1 or 2" as "aces == 1 or aces == 2".'
    ]
    assert calls(short) == calls(card_from_dict({"rule": [{"when": "0 < aces < 3", "bid": 55}]}))


@pytest.mark.parametrize(
    "rule, notice",
    [
        ({"when": "2", "bid": "base"}, 'rule 1: In "2", a number stands for a test'),
        ({"when": "high_bid == 52", "up_to": "base"}, 'the test of "high_bid" is never true'),
        ({"when": "aces == 1 or base", "bid": 50}, '"base" stands alone'),
        ({"bid": "base"}, "there is no bid of 36"),
        ({"bid": "pass"}, "it always passes"),
        ({"bid": 50}, 'numbers: nothing uses "base"'),
    ],
)
def test_a_doubtful_card_gets_a_notice(caplog, rule, notice):
    card_from_dict({"numbers": {"base": 36}, "rule": [rule, {"bid": 60}]})
    assert sum(notice in message for message in caplog.messages) == 1


def test_a_sum_in_a_card_stays_a_sum_and_the_shipped_cards_get_no_notice(caplog):
    assert parse_card('[[rule]]\nup_to = "50+ trumps"').rules[0].amount == "50+ trumps"
    for path in catalog.CARDS.glob("*.toml"):
        catalog.bidder(path)
    assert not caplog.messages


@pytest.mark.parametrize(
    "numbers, message",
    [
        ("base = 36.5", "base takes a whole number"),
        ("base = true", "base takes a whole number"),
        ('base = "36"', "with no quotes"),
        ("base = 99999999999", "Use a smaller number"),
        ("Aces = 1", '"aces" has a meaning already'),
        ("count = 1", '"count" has a meaning already'),
        ("one_ace = 1", '"one_ace" has a meaning already'),
        ("base = 1\nBASE = 2", '"base" has a meaning already'),
        ("my-base = 1", "as in my_base"),
        ('count = "30 + trumps"', "Move it above [numbers]"),
    ],
)
def test_a_bad_number_is_refused_with_the_fix(numbers, message):
    with pytest.raises(InputError, match=f"numbers: .*{re.escape(message)}"):
        parse_card(f"[numbers]\n{numbers}\n[[rule]]\nbid = 50")


def test_a_variant_bids_as_if_its_number_were_written_in():
    written = parse_card(EVERYTHING)
    variant = written.with_numbers({"Base": np.int64(40)})
    by_hand = parse_card(EVERYTHING.replace("base + ", "40 + "))
    assert calls(variant.bidder()) == calls(by_hand.bidder()) != calls(written.bidder())
    assert parse_card(commented(variant)).numbers == (("base", 40),)
    with pytest.raises(InputError, match='no number "bass". Did you mean "base"'):
        written.with_numbers({"bass": 40})
    with pytest.raises(InputError, match=re.escape("Name it under [numbers]")):
        parse_card("[[rule]]\nbid = 50").with_numbers({"base": 40})


def test_a_named_number_is_never_a_pass():
    rules = [{"bid": "none"}, {"bid": 50}]
    assert calls(card_from_dict({"numbers": {"none": -1}, "rule": rules}))[0][0] == 50


def test_a_card_may_be_a_dict():
    bidder = card_from_dict(
        {
            "name": 'Chez "nous"\x7f',
            "count": "dé + 5*trumps",
            "numbers": {"dé": np.int64(40)},
            "rule": ({"when": "no-ace", "bid": "Pass"}, {"up_to": "count"}, {"bid": np.int64(50)}),
        }
    )
    again = parse_card(bidder.text)
    assert again.name == bidder.name
    assert again.rules[0] == ("aces == 0", "bid", "pass")
    assert calls(again.bidder()) == calls(bidder)
    with pytest.raises(InputError, match='the card, rule 1: unknown key "wen"'):
        card_from_dict({"rule": [{"wen": "aces > 1", "bid": 50}]})


def test_every_move_of_the_search_works_on_a_card_that_uses_everything():
    written = parse_card(EVERYTHING + '[[rule]]\nwhen = "raise-to-55"\nbid = 55')
    tried = [*edits.nudges(written), *edits.removals(written), *edits.rewordings(written)]
    for each in (*tried[::3], *edits.additions(written)[::40]):
        assert edits.tidied(each).bidder().name == "card"
        assert each.numbers == written.numbers


def in_words(when, count="30"):
    return lines_of(parse_card(f'count = "{count}"\n[[rule]]\nwhen = "{when}"\nbid = "pass"'))


@pytest.mark.parametrize("word", [*HAND_NAMES, *AUCTION_NAMES, "has(KS)", "trump_has(5)"])
def test_no_word_is_left_raw(word):
    tests = [word, f"not {word}", f"2*({word} - 1) > -{word} + count", f"not ({word} or voids)"]
    tests += [f"{word} {sign} 2 and 1 {sign} {word}" for sign in COMPARISONS]
    for test in tests:
        for line in in_words(test, f"30 + 2*{word}"):
            text = f"{line['when']}: {line['then']}"
            assert not re.search(r"[_<>=*+!]|has\(| - ", text)
            assert not re.search(rf"(If|and|or|is|if|less|plus|times) \(?{re.escape(word)}\b", text)


@pytest.mark.parametrize(
    "when, words",
    [
        ("aces >= 1 and not has(KS)", "you hold at least 1 ace and you do not hold the ♠K"),
        ("2 < spades", "you hold more than 2 spades"),
        (
            "left_passed and not right_passed",
            "your left-hand opponent has passed and your right-hand opponent is still in",
        ),
        (
            "turn == 4 and (voids or trump_has(A))",
            "you are the dealer and (you hold at least 1 void or you hold the ace of trumps)",
        ),
        (
            "partner_first_bid < count - (5 + 5)",
            "partner's first bid is under your count less (5 plus 5)",
        ),
        (
            "not (aces > 1 and voids)",
            "it is not so that (you hold more than 1 ace and you hold at least 1 void)",
        ),
    ],
)
def test_a_rule_is_worded_from_its_meaning(when, words):
    assert in_words(when)[1] == {"part": "rule", "when": f"If {words}", "then": "pass"}


def test_a_count_is_worded_as_a_table_with_its_numbers_filled_in():
    written = parse_card(
        'count = "base + 2*(queens - fives) + w*(turn == 4)"\n[numbers]\nbase=36\nw=3'
    )
    assert [(line["when"], line["then"]) for line in lines_of(written)][:4] == [
        ("Start from", "36"),
        ("For each queen, in any suit", "add 2"),
        ("For each five", "take off 2"),
        ("If you are the dealer", "add 3"),
    ]


def test_a_title_is_remarked_on_once(folder, caplog):
    bidder = catalog.bidder(card(folder / "a.toml", "bid = 55", heading="Card: Friday\n"))
    assert card_in_words(bidder)[0]["then"] == "bid 55"
    assert len(caplog.messages) == 1
