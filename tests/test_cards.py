"""Bidding cards."""

import re

import numpy as np
import pytest
import twin
from support import card

from fouine_sim import InputError, catalog
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import card_in_words, lines_of
from fouine_sim.engine.bidding import FREE, MOST_CALLS, Way, auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules

EVERYTHING = """
count = "30 + 6*trumps + 3*trump_has(A) + 2*aces"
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


def naively(text):
    written = parse_card(text)

    def choose(view):
        names = twin.features(twin.unpack(view["hand"])) | view
        names["partner_passed"] = view["passed"][(view["seat"] + 2) % 4]

        def value(expression):
            return eval(re.sub(r"has\((\w+)\)", r'has("\1")', expression), names)

        names["count"] = value(written.count or "0")
        for rule in written.rules:
            amount = value(rule.amount)
            bid = amount if rule.action == "bid" else view["min_bid"]
            if value(rule.when or "1") and bid <= amount and bid in range(view["min_bid"], 101, 5):
                return bid
        return 0

    return choose


@pytest.mark.parametrize("name", ["everything", *catalog.BIDDERS])
def test_a_card_bids_as_it_reads(name):
    text = EVERYTHING if name == "everything" else catalog.card_text(catalog.bidder(name))
    deals = deal(1, np.arange(1200))
    deals.score[:] = 5 * np.random.default_rng(1).integers(-10, 60, (len(deals), 2))
    log = np.full((len(deals), MOST_CALLS), FREE, np.int8)
    auctions(deals, [Way([parse_card(text).bidder()] * 4)], Rules(), log=log)
    for row in range(0, len(deals), 5):
        hands = list(map(twin.unpack, deals.hands[row]))
        due = twin.auction(
            hands, int(deals.dealer[row]), [naively(text)] * 4, Rules(), deals.score[row].tolist()
        )
        assert [call for call in log[row] if call != FREE] == due[0]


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
    assert parse_card(written.toml(["heading"], ["remark"] * 4)) == written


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
    "rule, hint", [('bid = "pass"', "cannot pass"), ('up_to = "aces > 1"', "Move the test")]
)
def test_a_rule_that_could_never_bid_is_refused(folder, rule, hint):
    with pytest.raises(InputError, match=f"rule 1: .*{hint}"):
        catalog.bidder(card(folder / "mine.toml", rule))
