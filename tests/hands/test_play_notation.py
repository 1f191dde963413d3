"""The cards played so far, their gaps, and the one language of a question."""

import pytest

from fouine_sim import InputError, advise, evaluate, solve
from fouine_sim.hands.notation.card_language import CardLanguage
from fouine_sim.hands.notation.cards import card_code, parse_hand
from fouine_sim.hands.notation.play import parse_play

SIX = "AS 6S 7S 8S KS JS"
FRENCH_HAND = "AP RP 5P ACo 7Co 9Ca 8Ca 6Ca 9T 10T"
FRENCH_DEAL = "N:D97.AR6..V965 A10.D87.65.RD8 R65.V109.AR8.7 V8.5.DV1097.A10"


def played(text):
    cards, notice = parse_play(text, CardLanguage.of(text))
    return " ".join(map(card_code, cards)), notice


@pytest.mark.parametrize(
    "text",
    [
        "AS 6S 7S 8S / KS JS",
        "AS-6S-7S-8S; KS-JS",
        "AS - 6S - 7S - 8S / KS - JS",
        "AS/6S/7S/8S KS/JS",
        "(AS, 6S, 7S, 8S) (KS, JS)",
        "1. AS 6S 7S 8S 2. KS JS",
        "AS 6S 7S 8S\r\n\r\nKS JS",
        "- AS 6S 7S 8S\n- KS JS",
        "AS 6S 7S 8S, KS JS",
        "AS-6S-7S-8S KS-JS",
        "AS 6S 7S 8S /\nKS JS",
        "AS\n6S\n7S\n8S\nKS\nJS",
        "AS 6S 7S 8S / KS JS - - / ? ?",
        "AS 6S 7S 8S // KS JS...",
        "as de pique, 6 de pique, 7 de pique, 8 de pique / roi de pique, valet de pique",
    ],
)
def test_marks_that_only_part_the_cards_change_nothing(text):
    assert played(text) == (SIX, "")


@pytest.mark.parametrize(
    "text, kept",
    [
        ("AS - 7S", 1),
        ("AS--7S", 1),
        ("AS 6S ? 8S", 2),
        ("AS,6S,,8S", 2),
        ("AS 6S 7S 8S / - - - - / TS", 4),
        ("AS 6S 7S 8S / / TS", 4),
        ("AS 6S 7S 8S … TS", 4),
        ("AS 6S 7S 8S / - JS 6C QS", 4),
        ("AS 6S 7S 8S / KS JS QS / TS", 4),
        ("1. AS 6S 7S 8S 2. KS JS 3. TS", 4),
        ("AS 6S 7S 8S\nKS JS QS\nTS", 4),
        ("AS 6S 7S 8S, KS JS QS, TS", 4),
        ("AS-6S-7S-8S KS-JS-QS TS", 4),
        ("AS/6S/7S/8S\nKS/JS/QS\nTS", 4),
        ("1. AS 6S 7S 8S\n2.\n3. TS", 4),
        ("AS 6S / KS JS", 0),
        ("? 6S 7S 8S", 0),
    ],
)
def test_the_play_stops_at_a_gap(text, kept):
    cards, notice = played(text)
    assert cards.split() == SIX.split()[:kept] and "the play stops" in notice


def test_a_dash_that_could_be_a_missed_lead_gets_a_notice():
    assert played("AS 6S 7S 8S - KS JS 6C QS") == (f"{SIX} 6C QS", "")
    cards, notice = played("AS 6S 7S 8S - KS JS")
    assert cards == SIX and "taken to part cards or tricks" in notice
    assert played("AS - 6S - 7S") == ("AS 6S 7S", notice)


@pytest.mark.parametrize(
    "hand, trump, card",
    [
        (FRENCH_HAND, "P", "QC"),
        ("♠AR5 ♥A7 ♦986 ♣109", "S", "QC"),
        ("AD5.A7.986.109", "S", "QC"),
        ("A95.A7.986.109", "pique", "QC"),
        ("A95.A7.986.109", "S", "TD"),
        ("AK5.A7.986.109", "pique", "TD"),
    ],
)
def test_the_hand_says_what_dt_is(hand, trump, card):
    assert advise(hand, after="60,p,p,p", trump=trump, played="DT", deals=4).run["played"] == card


def test_a_trump_of_c_beside_french_cards_is_named_by_every_reader(folder):
    (folder / "donnes.csv").write_text(f"donne;preneur;atout\n{FRENCH_DEAL};O;C\n")
    (folder / "donnes.txt").write_text(FRENCH_DEAL)
    for ask in (
        lambda: advise(FRENCH_HAND, after="60,p,p,p", trump="C", played="none"),
        lambda: evaluate(FRENCH_HAND, trump="C"),
        lambda: solve(FRENCH_DEAL, trump="C"),
        lambda: solve(f"{FRENCH_DEAL} O C"),
        lambda: solve(file="donnes.csv"),
        lambda: solve(file="donnes.txt", declarer="O", trump="c"),
    ):
        with pytest.raises(InputError, match="cœur or carreau"):
            ask()


@pytest.mark.parametrize("joint", [",", " et"])
def test_a_hand_said_aloud_in_french(joint):
    said = f"as roi 10 de pique, dame 9 5 de coeur, valet 8 de carreau{joint} as 7 de trèfle"
    assert parse_hand(said) == parse_hand("AKT.Q95.J8.A7")
    assert advise(said, deals=4).run["hand"] == "♠AK10 ♥Q95 ♦J8 ♣A7"
