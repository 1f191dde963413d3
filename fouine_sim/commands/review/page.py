"""A review as one HTML page that needs no other file, and runs no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim.commands.review import text
from fouine_sim.commands.review.mistakes import Mistake, mistakes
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
    hand_text,
    parse_hand,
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
Marks = dict[tuple[str, int], Mistake]  # by kind and step


class Moment(NamedTuple):
    """A mistake, and how things stood when it was made."""

    mistake: Mistake
    held: list[str]  # by suit
    contract: str
    so_far: list["Move"]  # the calls, or the cards of the trick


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
    mistakes: list[Moment]


def review_page(found: Findings) -> str:
    by_deal: dict[int, list[Row]] = {}
    for row in found.rows.get("decisions", []):
        by_deal.setdefault(row["deal"], []).append(row)
    marks: dict[int, Marks] = {}
    for each in mistakes(found):
        marks.setdefault(each.row["deal"], {})[each.row["kind"], each.row["step"]] = each
    deals = [
        _deal(row, by_deal.get(row["deal"], []), marks.get(row["deal"], {}))
        for row in found.rows.get("deals", [])
    ]
    people = found.rows.get("people", [])
    return templates.render(
        __package__,
        misfit=text.misfit(found),
        summary=text.summary(found),
        people=text.people_table(people),
        ranking=text.ranking(people),
        costliest={name: own[:COSTLIEST] for name, own in text.costliest(found).items()},
        refused={title: map(refusal, own) for title, own in left_out(found).by_heading().items()},
        deals=deals,
        places=[tr(place) for place in PLACES_IN_TRICK],
        notes=text.notes(found),
    )


def _deal(row: Row, decisions: Sequence[Row], marks: Marks) -> DealShown:
    seats = _seats(row, decisions)
    names = [seat.name or seat.title for seat in seats]
    # No house rule changes who made a call. They only end an auction sooner, or forbid a pass.
    words = str(row["calls"]).split()
    calls = [read.call(word) for word in words if word != CUT_SHORT]
    auction = Auction.of(calls, parse_seat(row["dealer"]), Rules())
    contract, trump, tricks = tr("All four pass"), None, []
    if CUT_SHORT in words:
        contract = tr("The calls are cut short")
    elif (declarer := auction.declarer) is not None:
        blanks = {"seat": names[declarer], "bid": auction.high_bid}
        contract = tr("{seat} plays for {bid}", **blanks)
        if row["trump"]:
            trump = Move(names[declarer], suit_name(row["trump"]), marks.get(("trump", 1)))
            contract = tr("{seat} plays for {bid} in {suit}", suit=trump.text, **blanks)
            tricks = _tricks(row, declarer, names, marks)
    rounds = _rounds(auction, names, marks)
    called = [move for each in rounds for move in each if move]
    laid = [move for trick in tricks for move in trick.moves if move]
    return DealShown(
        row["deal"],
        contract,
        _story(row, auction, names, decisions),
        seats,
        [names[(auction.dealer + turn) % 4] for turn in range(1, 5)],
        rounds,
        trump,
        tricks,
        [_moment(each, row, contract, called, laid) for each in marks.values()],
    )


def _moment(
    mistake: Mistake, deal: Row, contract: str, called: list[Move], laid: list[Move]
) -> Moment:
    kind, before = mistake.row["kind"], mistake.row["step"] - 1
    held = parse_hand(deal[SEATS[parse_seat(mistake.row["seat"])]])
    if kind != "card":
        return Moment(
            mistake, _suits(hand_text(held)), "", called[:before] if kind == "call" else called
        )
    held &= ~sum(parse_in_order(deal["play"])[:before])
    return Moment(mistake, _suits(hand_text(held)), contract, laid[before // 4 * 4 : before])


def _suits(hand: str) -> list[str]:
    return shown.spaced(hand).split(" ") if hand else []


def _title(seat: int) -> str:
    return tr(SEAT_NAMES[seat])


def _story(row: Row, auction: Auction, names: list[str], decisions: Sequence[Row]) -> list[str]:
    lines = [tr("{seat} deals.", seat=names[auction.dealer])]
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
            _suits(row[code]),
        )
        for seat, code in enumerate(SEATS)
    ]


def _rounds(auction: Auction, names: list[str], marks: Marks) -> list[list[Move | None]]:
    """Four places to a round, from the dealer's left. That of a seat that is out stays empty."""
    places: list[Move | None] = []
    for step, (seat, call) in enumerate(auction.calls, 1):
        places += [None] * ((seat - left_of(auction.dealer) - len(places)) % 4)
        places.append(Move(names[seat], str(call or tr("pass")), marks.get(("call", step))))
    places += [None] * (-len(places) % 4)
    return [places[start : start + 4] for start in range(0, len(places), 4)]


def _tricks(row: Row, declarer: int, names: list[str], marks: Marks) -> list[TrickRow]:
    play = Play((0, 0, 0, 0), declarer, parse_suit(row["trump"]))
    for card in parse_in_order(row["play"] or ""):
        play.add(card)
    tricks = [trick for trick in (*play.finished, play.trick) if trick.cards]
    return [_trick(trick, 4 * number, names, marks) for number, trick in enumerate(tricks)]


def _trick(trick: Trick, before: int, names: list[str], marks: Marks) -> TrickRow:
    is_complete = len(trick.cards) == 4
    moves: list[Move | None] = [None] * 4
    for place, card in enumerate(trick.cards):
        seat, mistake = (trick.leader + place) % 4, marks.get(("card", before + place + 1))
        wins = is_complete and seat == trick.winner
        moves[place] = Move(names[seat], cards_shown(card), mistake, wins)
    return TrickRow(moves, trick.points if is_complete else None)
