"""A reason comes from the same deals as the advice, and its parts add up."""

import re

import pytest
from support import HAND, tables

from fouine_sim import advise
from fouine_sim.report.reasons import Choice, call_reason, card_reason

ASKED = {"deals": 3000, "seed": 1}
ENDINGS = ("we make", "we fail", "they make", "they fail", "all pass")


def said(result):
    return " ".join(result.text().split())


def choice(name, **ended):
    """Each ending's share, and what it pays when it comes."""
    rows = []
    for ending in ENDINGS:
        share, pays = ended.get(ending.replace(" ", "_"), (0, 0))
        rows.append({"ending": ending, "share": share, "worth": share * pays})
    return Choice(name, rows)


@pytest.mark.parametrize(
    "options", [{}, {"after": "55"}, {"after": "60", "defenders_score": "always"}]
)
def test_a_calls_endings_add_up_to_its_gain(options):
    found = advise("KJ98.Q76.87.6", table="stubborn", **ASKED | options)
    sums = found.endings.groupby("call", sort=False)[["share", "worth"]].sum()
    assert sums.share.tolist() == pytest.approx([1] * len(found.calls), abs=1e-5)
    gains = (sums.worth - sums.worth["pass"]).tolist()
    assert gains == pytest.approx(found.calls.gain_over_pass.tolist(), abs=1e-4)


def test_with_a_score_they_add_up_to_the_chance_of_the_match():
    found = advise("A87.Q96.87.J6", after="70,pass,pass", score="250,290", deals=300, seed=1)
    sums = found.by_custom_endings.groupby("call", sort=False).worth.sum()
    assert sums.tolist() == pytest.approx(found.by_custom.win_rate.tolist(), abs=1e-5)
    assert re.search(
        r"With a pass, they make their contract \d+% of the time: your chance", said(found)
    )


def test_the_reason_names_the_endings_that_account_for_the_difference():
    passing = choice("a pass", they_make=(0.8, -75), they_fail=(0.2, 55))
    assert call_reason(
        choice("60", we_fail=(0.7, -60), they_make=(0.1, -80), they_fail=(0.2, 65)),
        passing,
        by_match=False,
    ) == (
        "With 60, your side fails its contract 70% of the time: on average you end the deal 37 "
        "behind. With a pass, they make their contract 80% of the time: on average you end the "
        "deal 49 behind."
    )
    made = call_reason(
        choice("50", we_make=(1, 70)), choice("a pass", all_pass=(1, 0)), by_match=False
    )
    assert (
        made.startswith("With 50, your side makes its contract 100% of the time")
        and "70 ahead" in made
    )


def test_a_cards_reason_gives_each_chance_and_the_card_at_stake():
    assert card_reason(("♠5", "♠A"), (0.3, 0.45), "TH", we_declare=False) == (
        "With ♠5 they make their contract 30% of the time, and with ♠A 45%. "
        "Over the rest of the deal, ♠5 more often wins your side the ♥10."
    )
    assert card_reason(("♠5", "♠A"), (1, 1), None, we_declare=True).startswith("Either way")


def test_a_ten_thrown_under_their_ace_is_the_card_that_it_turns_on():
    found = advise("K98.T76.QJ.87", after="60,pass,pass,pass", trump="S", played="AH", **ASKED)
    rows = {row["card"]: row for row in tables(found)["cards"]}
    assert rows["TH"]["turns_on"] == "TH" and rows["TH"]["behind_best"] > 1
    assert "the ♥10" in said(found)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"after": "50,55,60,65,70,75,80", "score": "120,250", "auction": "rounds", "target": 500},
        {"after": "60,pass,pass,pass"},
        {"after": "70,pass,pass,pass", "trump": "S", "played": "none"},
    ],
)
def test_advice_fits_twenty_lines_and_full_has_every_choice(options, lang):
    short, full = (
        advise(HAND, deals=200, seed=1, full=each, lang=lang, **options) for each in (False, True)
    )
    assert len(short.text().splitlines()) <= 20 and tables(short) == tables(full)
    assert not re.search(
        r"(?<!--table )(?<!--bidder )\b(customary|stubborn|tuned|club|expert)\b", said(short)
    )
    if not options:
        assert "\n100 " in full.text() and "\n100 " not in short.text()
