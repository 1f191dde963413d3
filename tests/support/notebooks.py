"""One usual row of a notebook, and ways to read it with changes."""

import csv
import dataclasses
import itertools

from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import parse_hand

SEATS = ("north", "east", "south", "west")
HANDS = ("KQ.KT65.A5.J5", "76.87.8.KT976", "AJ9.Q9.K97.AQ", "T85.AJ.QJT6.8")
DEALT = tuple(map(parse_hand, HANDS))
PLAY = (
    "6H 7H QH JH 9H AH KH 8H 8C 5C KC AC AS 8S QS 6S QC 6D JC 6C "
    "7D TD AD 8D KS 7S 9S 5S 5D TC KD JD JS TS 5H 7C TH 9C 9D QD"
)
ROW = {"dealer": "N", **dict(zip(SEATS, HANDS, strict=True)), "calls": "pass 55 pass 60 pass"}
ROW |= {"trump": "H", "play": "6H 7H QH JH", "names": "Al/Bo/Cy/Di"}
ONLY_NORTH = dict.fromkeys(SEATS[1:], "")
NO_HANDS = dict.fromkeys(SEATS, "")
FRENCH_NORTH = ONLY_NORTH | {"north": "RP DP RCo 10Co 6Co 5Co ACa 5Ca VT 5T"}


def read(*changes, **rules):
    """A notebook with the usual row, changed in each of these ways."""
    rows = [ROW | change for change in changes]
    with open("book.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, dict.fromkeys(itertools.chain(*rows)))
        writer.writeheader()
        writer.writerows(rows)
    return read_notebook("book.csv", Rules(**rules))


def one(change, **rules):
    book = read(change, **rules)
    assert not book.refused
    return book.deals[0]


def typed(text, encoding="utf-8"):
    with open("typed.csv", "w", encoding=encoding) as file:
        file.write(text)
    return read_notebook("typed.csv", Rules())


def unplaced(book):
    assert not book.refused
    return [dataclasses.replace(deal, place="") for deal in book.deals]
