"""Expressions, classes and bidding cards in French mean what their English twins do."""

from pathlib import Path

import pytest
from support import DEAL, run
from support.releases import stored

from fouine_sim import InputError, evaluate, replay, simulate, solve
from fouine_sim.catalog.cards import WrittenRule, card_from_dict, parse_card, read_card
from fouine_sim.cli import cli
from fouine_sim.cli.listing import GROUPS
from fouine_sim.commands.audit.mending import with_rules
from fouine_sim.formats.class_files import read_classes
from fouine_sim.formats.deal_files.problems import parse_problems
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import NAMED, parse_class
from fouine_sim.hands.expressions import french_words
from fouine_sim.hands.expressions.parsing import read_expression, tree_of
from fouine_sim.hands.expressions.words import AUCTION_NAMES, FUNCTIONS, HAND_NAMES
from fouine_sim.hands.notation.cards import folded, parse_seat, parse_suit
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import speaking, tr
from fouine_sim.options import values as options
from fouine_sim.report.names import TITLES

FRENCH_CARD = """\
nom = "l'équipe"  # jusqu'à = 3
description = "règle = [écart]"
compte = "base + 5*atouts + écart*absences"

[nombres]
base = 40
écart = 5

[[règle]]
quand = "as == 0 et annonce_gauche >= 60"
annonce = "passe"

[[règle]]
si = "atout_contient(R) et pas partenaire_a_passé"
jusqu'à = "compte"
"""
ENGLISH_CARD = """\
name = "l'équipe"
description = "règle = [écart]"
count = "base + 5*trumps + écart*voids"
numbers = { base = 40, "écart" = 5 }
rule = [
    { when = "aces == 0 and left_bid >= 60", bid = "pass" },
    { when = "trump_has(R) and not partner_passed", up_to = "count" },
]
"""


def flat(node):
    if node.operands:
        return f"{node.op}({' '.join(map(flat, node.operands))})"
    return f"{node.op}{node.value or ''}"


def test_what_the_release_read_keeps_its_meaning():
    """The file has release 7bb4c14's readings of seeded texts that look as French as it allowed."""
    readings = stored("v0_1_0", "readings")
    assert len(readings) > 100
    for text, meant in readings.items():
        found = parse_class(text)
        is_cards = found.hand.startswith("♠")
        assert meant == (found.hand if is_cards else f"{found.bid or '-'} {flat(found.test)}"), text


def test_every_word_has_a_french_one_that_reads_back_with_or_without_accents():
    words = {*HAND_NAMES, *AUCTION_NAMES}
    assert words - set(french_words.FRENCH) == {"points", "singletons"}
    assert not set(french_words.ENGLISH) & set(map(folded, (*words, *FUNCTIONS)))
    for word in words & set(french_words.FRENCH):
        for name in french_words.FRENCH[word].split():
            for text in (name, name.upper(), folded(name).replace("-", "_")):
                assert read_expression(text, in_auction=True)[:2] == (tree_of(word), word)


@pytest.mark.parametrize(
    ("text", "english", "echo"),
    [
        ("as >= 2 et atouts >= 4", "aces >= 2 and trumps >= 4", ""),
        ("dix + cinq + as >= 4", "tens + fives + aces >= 4", ""),
        ("AS >= 1 ET has(AS)", "aces >= 1 and has(AS)", ""),
        ("contient(DT) ou contient(as de coeur)", "has(QC) or has(AH)", ""),
        ("contient(AS) et pas atout_contient(dame)", "has(AS) and not trump_has(dame)", ""),
        ("une absence", "voids >= 1", "absences >= 1"),
        ("5+ atouts et une absence", "trumps >= 5 and voids >= 1", "atouts >= 5 et absences >= 1"),
        ("deux absences", "voids == 2", "absences == 2"),
        ("un ou deux as", "aces == 1 or aces == 2", "as == 1 ou as == 2"),
        ("au moins deux as", "aces >= 2", "as >= 2"),
        ("au plus un coeur", "hearts <= 1", "cœurs <= 1"),
        ("cinq piques ou plus", "spades >= 5", "piques >= 5"),
        ("deux dix et pas de cinq", "tens == 2 and fives == 0", "dix == 2 et cinq == 0"),
        ("20 a 30 points", "20 <= points <= 30", "20 <= points <= 30"),
        ("trèfles = 3 a 4", "3 <= clubs <= 4", "3 <= trèfles <= 4"),
        (
            "cinq et absence et rois > 0",
            "(longest >= 5 and voids >= 1) and kings > 0",
            "(plus_longue >= 5 et absences >= 1) et rois > 0",
        ),
    ],
)
def test_an_expression_is_read_and_any_shorthand_is_echoed_in_french(text, english, echo, caplog):
    found = parse_class(text)
    assert (found.name, found.hand, found.test) == (text, english, tree_of(english))
    assert caplog.messages == [f'Read "{text}" as "{echo}".'] * bool(echo)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Cinq et absence", "five-and-void"),
        ("cinq d’une famille et une absence", "five-and-void"),
        ("trois as ou plus", "three-aces"),
        ("Trois as et +", "three-aces"),
        ("rencherir a 60", "raise-to-60"),
    ],
)
def test_named_classes(text, name):
    assert parse_class(text) is NAMED[name]
    assert read_expression(f"{text} et dix > 0").classes == (name,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("as >= 2 et atous >= 4", r'"atous" in "as >= 2 et atous >= 4"\. Did you mean "atouts"'),
        ("as >= 2 et zzz", "Choose from: as, rois, dames"),
        ("mon_annonce > 0", '"mon_annonce" is not part of a hand'),
        ("contient(AC)", "could be cœur or carreau"),
        ("compte > 3", 'unknown name "compte"'),
        ("atouts", "is a number, not a test"),
    ],
)
def test_an_error_speaks_of_the_words_that_were_typed(text, message):
    with pytest.raises(InputError, match=message):
        parse_class(text)


def test_doubts_are_told_in_the_words_that_were_typed():
    (doubt,) = read_expression("piques ou cœurs >= 5", is_test=True).notices
    assert doubt.startswith('In "piques ou coeurs >= 5", "piques" stands alone')
    for text in ("has(DT) et as > 0", "has(RP) and has(DT)"):
        assert "has(DT) is the ♦10" in read_expression(text).notices[0]
    assert not read_expression("has(DT) et has(AS)").notices


def test_a_whole_card_in_french(folder, caplog):
    english = parse_card(ENGLISH_CARD)
    plain = FRENCH_CARD.replace("[[règle]]", "[[Regle]]").replace("jusqu'à = \"", 'jusqu_a = "')
    for text in (FRENCH_CARD, plain, FRENCH_CARD.replace("jusqu'à", "jusqu’à")):
        assert parse_card(text) == english
    Path("carte.toml").write_text(FRENCH_CARD, encoding="utf-8")
    assert parse_card(read_card("carte.toml").text) == english
    as_dict = card_from_dict({"règle": [{"quand": "as >= 2", "jusqu'à": 60}]})
    assert parse_card(as_dict.text).rules == (("aces >= 2", "up_to", "60"),)
    assert not caplog.messages


def test_an_audit_can_mend_a_french_card():
    rule = WrittenRule("aces == 4", "bid", "70")
    mended = with_rules(FRENCH_CARD, [rule], ["Why."])
    assert parse_card(mended).rules == (rule, *parse_card(FRENCH_CARD).rules)


def test_a_cards_own_number_wins_and_its_author_is_told(caplog):
    card = {"count": "as*aces + compte + rois", "numbers": {"as": 7, "compte": 30}}
    found = card_from_dict(card | {"rule": [{"up_to": "count"}]})
    assert parse_card(found.text).count == "as*aces + compte + kings"
    assert len(caplog.messages) == 1
    assert '"as" is also the French for "aces"' in caplog.text
    with pytest.raises(InputError, match='Did you mean "trèfles"'):
        card_from_dict({"count": "trefles", "numbers": {"trèfles": 3}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[règle]]\nannonce = 50\n[[rule]]\nbid = 55", '"règle" and "rule" are the same key'),
        ('[[règle]]\nquant = "as > 0"\nannonce = 50', 'Did you mean "quand"'),
        ('[nombres]\nbase = 3\ncompte = "base"', "Move it above"),
    ],
)
def test_a_bad_french_card(text, message):
    with pytest.raises(InputError, match=message):
        parse_card(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mains.toml", '[[classe]]\nnom = "Élan"\nmain = "as >= 2"\n"enchère" = 55\n'),
        ("mains.csv", "Nom;Main;Annonce\nÉlan;as >= 2;55\n"),
    ],
)
def test_a_file_of_classes(folder, name, text, caplog):
    Path(name).write_text(text, encoding="utf-8")
    assert [(c.name, c.hand, c.bid) for c in read_classes(name)] == [("Élan", "aces >= 2", 55)]
    assert not caplog.messages


def test_calls_seats_and_suits():
    assert options.calls("Passe, 50, passé", Rules()) == (0, 50, 0)
    assert options.calls("aucune", Rules()) == ()
    assert [parse_seat(each) for each in ("O", "ouest", "Nord", "EST", "sud")] == [3, 3, 0, 1, 2]
    assert [parse_suit(each) for each in ("pique", "Cœur", "carreau", "trèfle")] == [0, 1, 2, 3]
    french = parse_deal("O:V8.5.DV1097.A10 D97.AR6..V965 A10.D87.65.RD8 -")
    assert french == parse_deal("N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT")


def test_a_question_in_french_has_the_figures_of_its_english_twin():
    few = {"deals": 200, "seed": 1, "threads": 1, "setting": "declare"}
    french = evaluate("as >= 2", by="absences", partner="atouts >= 2", **few)
    english = evaluate("aces >= 2", by="voids", partner="trumps >= 2", **few)
    rows = [each.tables["declare"].drop(columns="name") for each in (french, english)]
    assert rows[0].equals(rows[1])


def test_a_class_as_a_french_report_prints_it_can_be_typed_back():
    with speaking("fr"):
        titles = {name: tr(title) for name, title in TITLES.items()}
    assert {name: parse_class(title).name for name, title in titles.items()} == {
        n: n for n in NAMED
    }


@pytest.mark.parametrize("form", ["table", "markdown"])
def test_deals_that_were_printed_in_french_read_back_alike(folder, form):
    ending, asked = "N:KJ..5. QT...T 5..A.9 97.9..", {"declarer": "W", "trump": "H", "leader": "E"}
    simulate("log.csv", deals=4, seed=1, threads=1)
    for result in (solve(ending, **asked), solve(ending, DEAL, **asked), replay("log.csv")):
        texts = (result.text(form, lang=lang) for lang in ("en", "fr"))
        english, french = (parse_problems(text, None, None) for text in texts)
        assert french == english != []


def test_help_lists_every_command_once_under_a_heading():
    lines = run("--help").stdout.splitlines()
    assert {f"{heading}:" for heading in GROUPS} <= set(lines)
    for name in cli.commands:
        assert sum(line.startswith(f"  {name} ") for line in lines) == 1
