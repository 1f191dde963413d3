"""Advice and Drill on the published page: their reasons, and the ways that a phone is used."""

import re

import pytest
from support import HAND
from support.phones import MISFITS, PUBLISHED

import fouine_sim

pytestmark = pytest.mark.slow
WEAK = "♠987 ♥876 ♦76 ♣76"
BIG_TEXT = (
    'addEventListener("DOMContentLoaded", () => document.documentElement.style.fontSize = "200%")'
)


@pytest.mark.parametrize(
    "table, name, rule",
    [("customary", "Table by custom", "never"), ("stubborn", "Table that fights back", "always")],
)
def test_the_rates_in_a_reason_are_near_those_of_advise(open_on_phone, table, name, rule):
    phone, hand = open_on_phone(), "♠KQJ9 ♥A76 ♦K6 ♣6"
    phone.choose_table(name)
    phone.tap(*["Defenders score"] * (rule == "always"))
    phone.hold(hand)
    phone.tap("Left", "55", "Pass", "Pass")
    asked = {"after": "55,pass,pass", "defenders_score": rule, "deals": 4000, "seed": 1}
    endings = fouine_sim.advise(hand, table=table, **asked).endings
    options = phone.run(
        "optionsFor(tableOf(state.settings), state.advice.hand, realAuction(), [0, 0])"
    )
    for option in (each for each in options if each["call"] in (0, 60)):
        rows = endings[endings.call.astype(str) == str(option["call"] or "pass")]
        assert option["endings"] == pytest.approx(rows.share.tolist()[:4], abs=0.12)
    said = re.findall(r"With (60|a pass), [^:]+ of the time: on average", phone.text("#verdict"))
    assert sorted(said) == ["60", "a pass"]


def test_the_switch_changes_the_call_and_the_pocket_card(open_on_phone):
    phone, seen = open_on_phone(), []
    phone.hold(WEAK)
    phone.tap("Left", "55", "Pass", "Pass")
    for _ in range(2):
        seen.append(phone.text("#verdict h2"))
        phone.tap("Pocket card")
        seen.append(phone.text("#pocket"))
        phone.tap("Defenders score", "Advice")
    assert seen[::2] == ["Bid 60 in spades ♠︎", "Pass"]
    assert "defenders never score" in seen[1] and "defenders score their points" in seen[3]
    assert re.findall(r"\d+", seen[1]) != re.findall(r"\d+", seen[3])


def test_a_bid_under_one_that_makes_is_no_sacrifice(open_on_phone):
    phone = open_on_phone()
    phone.hold("T7.AKQT.KJ5.T")
    phone.tap("Right", "50")
    making = {call: chance for call, _, chance in phone.rows()}
    assert "if left in it" in making["55"] and "sacrifice" in making["80"]
    assert "sacrifice" not in phone.text("#verdict")


def test_a_total_is_typed_as_it_is_meant_and_the_advice_says_how_it_bears(open_on_phone):
    phone = open_on_phone()
    phone.hold(WEAK)
    phone.tap("Left", "80", "Pass", "Pass", "Score 0:0")
    for box, typed in (("#total-0", "- 6 5"), ("#total-1", "5 0"), ("#total-0", "2 5 0")):
        phone.touch(box)
        phone.press(typed)
        assert typed.replace(" ", "").replace("-", "−") in phone.text("#to-score")
        if typed == "5 0":
            assert "The score does not change this call." in phone.text("#verdict")
    phone.touch("#total-1")
    phone.press("2 5 0")
    assert phone.text("#to-score") == "Score 250:250"
    said = "they win the match. The score decides this call: at 0 to 0, the best is a pass."
    assert said in phone.text("#verdict")


def test_a_reload_keeps_the_deal_and_a_stray_tap_can_be_undone(open_on_phone):
    phone = open_on_phone()
    phone.hold(HAND)
    phone.tap("Right", "50", "Score 0:0", "Change our total by +50")
    before = phone.text("#app")
    phone.reload()
    assert phone.text("#app") == before
    for name in ("New match", "New deal"):
        phone.tap(name)
        assert phone.text("#app") != before
        phone.reload()
        phone.tap("Bring it back")
        assert phone.text("#app") == before


def test_the_second_half_of_a_double_tap_does_nothing(open_on_phone):
    phone = open_on_phone()
    phone.hold("♠AK1095 ♥A7 ♦Q8 ♣Q")
    phone.tap("Cards 10/10", "queen of clubs")
    phone.tap("queen of clubs", times=2)
    assert phone.text("#auction") == "Me ? Left Partner Right"
    phone.tap("Pass", times=2)
    assert phone.text("#auction") == "Me Pass Left ? Partner Right"
    phone.tap("Score 0:0")
    phone.tap("Change our total by +50", times=2)
    assert phone.text("#to-score") == "Score 100:0"
    phone.tap("Drill")
    phone.tap("100", times=2)
    assert phone.rows()
    phone.tap("Next hand", times=2)
    assert not phone.rows() and phone.text("#average").startswith("Hands: 1.")


@pytest.mark.parametrize("size", [(375, 667), (568, 320)])
def test_with_big_text_every_key_can_be_reached_and_the_advice_read(open_on_phone, size):
    phone = open_on_phone(PUBLISHED, *size, first=BIG_TEXT)
    phone.hold(HAND)
    phone.tap("Right", "50")
    assert (
        phone.text("#verdict h2").startswith("Bid")
        and phone.run("byId('screen').offsetHeight") > 300
    )
    for tab in ("Cards 10/10", "Drill", "Play", "Deals"):
        phone.tap(tab)
        assert phone.run("byId('app').scrollWidth <= innerWidth")
    assert phone.sees("#name")


def test_nothing_lies_under_a_notch(open_on_phone):
    phone = open_on_phone(PUBLISHED, 812, 375)
    insets = {"left": 44, "right": 44, "bottom": 21}
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    phone.hold(HAND)
    boxes = phone.run(f"{phone.shown('button, #verdict')}.map(n => n.getBoundingClientRect())")
    assert (
        min(each["left"] for each in boxes) >= 44 and max(each["right"] for each in boxes) <= 768.5
    )
    assert max(each["bottom"] for each in boxes) <= 354.5 and phone.run(MISFITS) == []


def test_a_french_phone_opens_in_french_until_english_is_chosen(open_on_phone):
    phone = open_on_phone(locale="fr-CA")
    assert "Touchez vos dix cartes" in phone.text("#verdict")
    phone.tap("English")
    phone.reload()
    assert "Tap your ten cards" in phone.text("#verdict")


def test_the_pocket_card_shows_with_no_script(browser):
    page = browser.new_page(java_script_enabled=False)
    page.goto(PUBLISHED.as_uri())
    shown = page.inner_text("body")
    assert page.is_visible("#unready table >> nth=0") and "Ouvrez si personne" in shown
    assert "Outbid them up to" in shown and "An iPhone cannot run it from a file" in shown
    page.close()
