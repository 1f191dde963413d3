"""Any legal deal reads back from a notebook, and a spoiled cell never changes it in silence."""

import csv
import random

import openpyxl
import pytest
from support import twin

from fouine_sim.files import notices
from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.rules import Rules

pytestmark = pytest.mark.usefixtures("folder")
DEALS = 12
PEOPLE = ("Anne", "Jean-Guy", "Réjean", "Marie Ève")
WORDS = {
    "en": {
        "ranks": "5 6 7 8 9 10 J Q K A".split(),
        "suits": list("SHDC"),
        "names": "spades hearts diamonds clubs".split(),
        "seats": list("NESW"),
        "headings": "dealer north east south west calls trump play names ns_total ew_total".split(),
        "mine": ["my_hand", "us", "them", "me"],
        "pass": "pass",
    },
    "fr": {
        "ranks": "5 6 7 8 9 10 V D R A".split(),
        "suits": "P Co Ca T".split(),
        "names": "pique cœur carreau trèfle".split(),
        "seats": "nord est sud ouest".split(),
        "headings": "donneur,nord,est,sud,ouest,annonces,atout,jeu,noms,total NS,total EO".split(
            ","
        ),
        "mine": ["ma main", "nous", "eux", "moi"],
        "pass": "passe",
    },
}


def random_deal(chance):
    deck, dealer, trump = chance.sample(twin.DECK, 40), chance.randrange(4), chance.randrange(4)
    hands, highest = [deck[n::4] for n in range(4)], [45]

    def bidder(_view):
        if highest[0] > 45 and chance.random() < 0.6:
            return 0
        highest[0] = min(100, highest[0] + chance.choice([5, 10]))
        return highest[0]

    def player(view):
        return twin.pack([chance.choice(sorted(twin.unpack(view["legal"])))])

    calls, declarer, said = twin.auction(hands, dealer, [bidder] * 4, Rules())
    order, _ = twin.play(hands, dealer, declarer, trump, said, [player] * 4, Rules())
    cards = tuple(order[: chance.choice([1, 2, 6, 13, 24, 40])])
    score = tuple(5 * chance.randrange(-20, 50) for _ in "us")
    return hands, said, (dealer, twin.pack(hands[2]), tuple(calls), trump, cards, score)


def card_text(card, words, notation):
    suit, rank = card[0], words["ranks"][card[1]]
    if notation == "words" and words is WORDS["fr"]:
        spelled = {"A": "as", "R": "roi", "D": "dame", "V": "valet"}.get(rank, rank)
        return f"{spelled} de {words['names'][suit]}"
    return "♠♥♦♣"[suit] + rank if notation == "symbols" else rank + words["suits"][suit]


def hand_text(hand, words, notation):
    if notation != "dots":
        return " ".join(card_text(card, words, notation) for card in hand)
    ranks = [[words["ranks"][rank] for own, rank in hand if own == suit] for suit in range(4)]
    return ".".join(map("".join, ranks))


def row_of(hands, said, deal, words, notation, layout):
    dealer, _, _, trump, cards, score = deal
    who = list(words["seats"] if layout == "seats" else PEOPLE)
    who[2] = words["mine"][3] if layout == "mine" else who[2]
    calls = [f"{who[seat] * (layout != 'seats')} {call or words['pass']}" for seat, call in said]
    played = [card_text(next(iter(twin.unpack(card))), words, notation) for card in cards]
    cells = [who[dealer], *(hand_text(hand, words, notation) for hand in hands), ", ".join(calls)]
    cells += [words["names"][trump]]
    cells += [" / ".join(" ".join(played[n : n + 4]) for n in range(0, len(played), 4))]
    row = dict(zip(words["headings"], [*cells, "/".join(PEOPLE), *map(str, score)], strict=True))
    if layout != "mine":
        return row
    kept = dict(enumerate(row.items()))
    own = zip(words["mine"], (kept[n][1] for n in (3, 9, 10)), strict=False)
    return dict(kept[n] for n in (0, 5, 6, 7)) | dict(own)


def read_back(rows, kind):
    """The deals and the problems, and the notices."""
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in cells:
            book.active.append(row)
        book.save(path := "book.xlsx")
    else:
        with open(path := "book.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=kind).writerows(cells)
    with notices.held_back() as said:
        return read_notebook(path, Rules()), said


def facts(deal):
    return deal.dealer, deal.hands[2], deal.calls, deal.trump, deal.cards, deal.score


def settled_deal(chance):
    """A bid of 100 can end the auction before the calls show where South sits."""
    return next(each for each in iter(lambda: random_deal(chance), None) if len(each[1]) >= 4)


EVERY_WAY = pytest.mark.parametrize(
    "lang, notation, layout",
    [
        (lang, notation, layout)
        for lang in WORDS
        for notation in ("letters", "symbols", "dots", "words")[: 3 + (lang == "fr")]
        for layout in ("seats", "names", "mine")
    ],
)


@EVERY_WAY
def test_every_deal_reads_back(lang, notation, layout):
    chance = random.Random(f"{lang}{notation}{layout}")
    for kind in (",", ";", "xlsx"):
        deals = [settled_deal(chance) for _ in range(DEALS)]
        book, _ = read_back([row_of(*deal, WORDS[lang], notation, layout) for deal in deals], kind)
        assert not book.refused
        assert list(map(facts, book.deals)) == [deal for _, _, deal in deals]


def spoiled(text, chance):
    """A slip that leaves a trace. Another legal card or bid would be another true deal."""
    words = text.split() or [""]
    place = chance.randrange(len(words))
    words[place] = chance.choice(["?", "-", "zut", "n/d", "...", words[place] + "q", "1,000"])
    return " ".join(words)


@EVERY_WAY
def test_a_spoiled_cell_is_never_read_as_another_deal_in_silence(lang, notation, layout):
    chance = random.Random(f"spoiled{lang}{notation}{layout}")
    for _ in range(4 * DEALS):
        hands, said, deal = settled_deal(chance)
        row = row_of(hands, said, deal, WORDS[lang], notation, layout)
        _, usual = read_back([row], ",")
        column = chance.choice(list(row))
        row[column] = spoiled(row[column], chance)
        book, told = read_back([row], ",")
        if not book.refused and told == usual:
            dealer, south, calls, trump, cards, score = facts(book.deals[0])
            assert (dealer, calls, score) == (deal[0], deal[2], deal[5]), row
            assert south in (None, deal[1]) and trump in (None, deal[3]), row
            assert cards == deal[4][: len(cards)], row
