"""A review as one HTML page that needs no other file, and runs no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim.commands.review import text
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.deal_files.deal_tables import SEATS
from fouine_sim.formats.notebooks.deal import CUT_SHORT
from fouine_sim.formats.notebooks.people import unjoined
from fouine_sim.game.calls import Auction
from fouine_sim.game.play import Play, Trick
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import left_of
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import (
    SEAT_NAMES,
    cards_shown,
    parse_in_order,
    parse_seat,
    parse_suit,
)
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.report import templates
from fouine_sim.report.deals import PLACES_IN_TRICK, contract_result
from fouine_sim.report.names import suit_name
from fouine_sim.report.refusals import left_out, refusal

COSTLIEST = 3  # for each person, at the top of the page


class Mistake(NamedTuple):
    number: int  # within its deal
    deal: int
    name: str
    when: str
    chosen: str
    better: str
    cost: str
    loss: float

    @property
    def anchor(self) -> str:
        return f"deal-{self.deal}-{self.number}"


class Move(NamedTuple):
    seat: str
    text: str
    mistake: Mistake | None
    wins: bool = False


class TrickRow(NamedTuple):
    moves: list[Move | None]  # from the lead on
    points: int | None  # once it is complete


class SeatShown(NamedTuple):
    code: str
    title: str
    name: str
    suits: list[str]  # none if the hand is not known


@dataclass
class DealShown:
    number: int
    contract: str
    story: list[str]
    seats: list[SeatShown]
    callers: list[str]
    rounds: list[list[Move | None]]
    trump: Move | None
    tricks: list[TrickRow]
    mistakes: list[Mistake]


def review_page(found: Findings) -> str:
    by_deal: dict[int, list[Row]] = {}
    for row in found.rows.get("decisions", []):
        by_deal.setdefault(row["deal"], []).append(row)
    deals = [_deal(row, by_deal.get(row["deal"], [])) for row in found.rows.get("deals", [])]
    people = found.rows.get("people", [])
    costliest: dict[str, list[Mistake]] = {text.person(row): [] for row in people}
    distinct = {row["deal"] for row in text.distinct_decisions(found)}
    mistakes = (each for deal in deals if deal.number in distinct for each in deal.mistakes)
    for mistake in sorted(mistakes, key=lambda each: -each.loss):
        costliest.setdefault(mistake.name, []).append(mistake)
    return templates.render(
        __package__,
        misfit=text.misfit(found),
        summary=text.summary(found),
        people=text.people_table(people),
        ranking=text.ranking(people),
        costliest={name: own[:COSTLIEST] for name, own in costliest.items() if own},
        refused={title: map(refusal, own) for title, own in left_out(found).by_heading().items()},
        deals=deals,
        places=[tr(place) for place in PLACES_IN_TRICK],
        notes=text.notes(found),
    )


def _deal(row: Row, decisions: Sequence[Row]) -> DealShown:
    marks = _mistakes(decisions)
    # No house rule changes who made a call. They only end an auction sooner, or forbid a pass.
    words = str(row["calls"]).split()
    calls = [read.call(word) for word in words if word != CUT_SHORT]
    auction = Auction.of(calls, parse_seat(row["dealer"]), Rules())
    contract, trump, tricks = tr("All four pass"), None, []
    if CUT_SHORT in words:
        contract = tr("The calls are cut short")
    elif (declarer := auction.declarer) is not None:
        blanks = {"seat": _title(declarer), "bid": auction.high_bid}
        contract = tr("{seat} plays for {bid}", **blanks)
        if row["trump"]:
            trump = Move(_title(declarer), suit_name(row["trump"]), marks.get(("trump", 1)))
            contract = tr("{seat} plays for {bid} in {suit}", suit=trump.text, **blanks)
            tricks = _tricks(row, declarer, marks)
    return DealShown(
        row["deal"],
        contract,
        _story(row, auction, decisions),
        _seats(row, decisions),
        [_title((auction.dealer + turn) % 4) for turn in range(1, 5)],
        _rounds(auction, marks),
        trump,
        tricks,
        list(marks.values()),
    )


def _title(seat: int) -> str:
    return tr(SEAT_NAMES[seat])


def _mistakes(decisions: Sequence[Row]) -> dict[tuple[str, int], Mistake]:
    """By kind and step, numbered in the order in which they were made."""
    return {
        (row["kind"], row["step"]): Mistake(
            number,
            row["deal"],
            text.person(row),
            text.when(row),
            text.move(row, "chosen"),
            text.better(row),
            text.cost(row),
            row["loss"],
        )
        for number, row in enumerate((row for row in decisions if row["mistake"]), 1)
    }


def _story(row: Row, auction: Auction, decisions: Sequence[Row]) -> list[str]:
    lines = [tr("{seat} deals.", seat=_title(auction.dealer))]
    if row["ns_total"] or row["ew_total"]:
        lines.append(
            tr(
                "The match stands at North-South {ns}, East-West {ew}.",
                ns=row["ns_total"],
                ew=row["ew_total"],
            )
        )
    if auction.declarer is not None and row.get("points") is not None:
        lines.append(contract_result(row))
    elif auction.declarer is not None:
        lines.append(
            tr("The rest of the play is not noted.")
            if row["play"]
            else tr("The play is not noted.")
        )
    if not decisions:
        lines.append(tr("This deal was not reviewed."))
    return lines


def _seats(row: Row, decisions: Sequence[Row]) -> list[SeatShown]:
    # A name may have a slash of its own, so the decisions are surer than the joined names.
    listed = unjoined(row["names"] or "")
    names = dict(enumerate(listed if len(listed) == 4 else ()))
    names |= {parse_seat(each["seat"]): each["name"] for each in decisions}
    return [
        SeatShown(
            code,
            _title(seat),
            "" if names.get(seat) == SEAT_NAMES[seat] else names.get(seat, ""),
            shown.cards(row[code] or "").split(),
        )
        for seat, code in enumerate(SEATS)
    ]


def _rounds(auction: Auction, marks: dict[tuple[str, int], Mistake]) -> list[list[Move | None]]:
    """Four places to a round, from the dealer's left. That of a seat that is out stays empty."""
    places: list[Move | None] = []
    for step, (seat, call) in enumerate(auction.calls, 1):
        places += [None] * ((seat - left_of(auction.dealer) - len(places)) % 4)
        places.append(Move(_title(seat), str(call or tr("pass")), marks.get(("call", step))))
    places += [None] * (-len(places) % 4)
    return [places[start : start + 4] for start in range(0, len(places), 4)]


def _tricks(row: Row, declarer: int, marks: dict[tuple[str, int], Mistake]) -> list[TrickRow]:
    play = Play((0, 0, 0, 0), declarer, parse_suit(row["trump"]))
    for card in parse_in_order(row["play"] or ""):
        play.add(card)
    tricks = [trick for trick in (*play.finished, play.trick) if trick.cards]
    return [_trick(trick, 4 * number, marks) for number, trick in enumerate(tricks)]


def _trick(trick: Trick, before: int, marks: dict[tuple[str, int], Mistake]) -> TrickRow:
    is_complete = len(trick.cards) == 4
    moves: list[Move | None] = [None] * 4
    for place, card in enumerate(trick.cards):
        seat, mistake = (trick.leader + place) % 4, marks.get(("card", before + place + 1))
        wins = is_complete and seat == trick.winner
        moves[place] = Move(_title(seat), cards_shown(card), mistake, wins)
    return TrickRow(moves, trick.points if is_complete else None)
