"""Checking a log against the rules, and showing its deals."""

import functools
from collections.abc import Sequence
from typing import Any

from fouine_sim import __version__, limits
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import reading
from fouine_sim.files.reading import PathLike
from fouine_sim.game.auction import PASS
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import ALL_POINTS, HAND_SIZE, Card, Cards, points, suit_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import contract_score, defenders_score, is_made
from fouine_sim.game.tricks import left_of, legal_cards, takes_lead, team_of
from fouine_sim.hands.deals import parse_deal
from fouine_sim.hands.notation import (
    SEAT_LETTERS,
    SEAT_NAMES,
    cards_text,
    parse_card,
    parse_seat,
    parse_suit,
)
from fouine_sim.runner.progress import Progress
from fouine_sim.studies import log_format
from fouine_sim.studies import options as read
from fouine_sim.studies.result import Findings, Row

Trick = tuple[int, list[Card], int, int]  # leader, cards, winner, points
card_named, seat_named, suit_named = map(
    functools.lru_cache(256), (parse_card, parse_seat, parse_suit)
)


def replay(path: PathLike, deal: Any, progress: bool | None = None) -> Findings:
    """With no deal named, check them all and show the first."""
    asked = [] if deal is None else read.items(deal)
    wanted = {read.count(each, "--deal", 2 * limits.DEALS, least=0) for each in asked}
    tables: dict[str, list[Row]] = {"deals": [], "calls": [], "tricks": []}
    bar, checked, total = Progress(progress), 0, 0
    bar.label = "Checking"
    try:
        for total, raw in enumerate(log_format.records(path), 1):
            with located(f"{path}, record {total}"):
                number = _number(_complete(raw), "deal")
            if not asked or number in wanted:
                with located(f"{path}, deal {number}"):
                    record = {name: _plain(raw[name], kind) for name, kind in KINDS.items()}
                    auction, tricks = referee(record)
                if asked or total == 1:
                    _show(record, auction, tricks, tables)
                checked += 1
                wanted.discard(number)
                if asked and not wanted:
                    break
            if total % 4096 == 0:
                bar.count(total)
    finally:
        bar.close()
    if wanted or not total:
        missing = f"no deal {min(wanted)} among its {total:,} records" if total else "no deals"
        raise InputError(f"{path} has {missing}. Deals are numbered from 0, in its deal column.")
    return Findings(
        "replay", {"version": __version__, "log": str(path), "checked": checked}, tables
    )


KINDS = {field.name: str(field.type) for field in log_format.SCHEMA}


def _complete(raw: Any) -> Row:
    if not isinstance(raw, dict) or "schema" not in raw:
        raise InputError("this is not a record of a deal. Name a log that simulate wrote.")
    reading.check_format(_number(raw, "schema"), log_format.FORMAT)
    if missing := KINDS.keys() - raw.keys():
        raise InputError(f"it has no column {', '.join(sorted(missing))}. Keep every column.")
    return raw


def _number(raw: Row, name: str) -> Any:
    return _plain(raw[name], "int64")


def _plain(value: Any, kind: str) -> Any:
    """A value as simulate wrote it, whatever pandas or a spreadsheet has made of it since."""
    if value is None or value == "" or value != value:
        return None
    if kind == "string":
        return str(value).strip()
    if kind == "bool":
        return (
            value
            if type(value) is bool
            else str(value).strip().lower() in ("true", "vrai", "1", "1.0")
        )
    try:
        return value if type(value) is int else int(str(value).strip().removesuffix(".0"))
    except ValueError:
        raise InputError(f"{quoted(value)} should be a whole number. Restore the log.") from None


def referee(record: Row) -> tuple[Auction, list[Trick]]:
    """Follow a deal call by call and card by card, and refuse whatever the rules would not give."""
    house = (record["auction"], bool(record["dealer_must_bid"]), record["defenders_score"])
    auction = _auction(record["calls"] or "", seat_named(record["dealer"]), *house)
    hands = parse_deal(record["hands"] or "")
    due: Row = dict.fromkeys(("declarer", "bid", "points", "made")) | {"ns_score": 0, "ew_score": 0}
    tricks: list[Trick] = []
    if auction.declarer is None:
        due |= {"play": None, "trump": None}
    else:
        cards = [card_named(word) for word in (record["play"] or "").split()]
        tricks = _tricks(list(hands), cards, auction.declarer, suit_named(record["trump"]))
        team, bid = team_of(auction.declarer), auction.high_bid
        taken = sum(worth for _, _, winner, worth in tricks if team_of(winner) == team)
        have_bid = any(call != PASS and team_of(seat) != team for seat, call in auction.calls)
        theirs = defenders_score(auction.rules.defenders_rule, ALL_POINTS - taken, 0, have_bid)
        due |= {"declarer": SEAT_LETTERS[auction.declarer], "bid": bid, "points": taken}
        due |= {"made": is_made(bid, taken)}
        due[("ns_score", "ew_score")[team]] = contract_score(bid, taken)
        due[("ew_score", "ns_score")[team]] = theirs
    for name, value in due.items():
        if record[name] != value:
            raise InputError(
                f"{name} is logged as {record[name]}, but the rules give {value}. "
                "The log has been altered: restore it, or run simulate again."
            )
    return auction, tricks


@functools.lru_cache(maxsize=65536)
def _auction(calls: str, dealer: int, *house: Any) -> Auction:
    auction = Auction.of([read.call(word) for word in calls.split()], dealer, Rules(*house))
    if not auction.is_over:
        raise InputError(f"the calls stop while {SEAT_NAMES[auction.seat]} has still to speak.")
    return auction


def _tricks(hands: list[Cards], cards: Sequence[Card], leader: int, trump: int) -> list[Trick]:
    if len(cards) != 4 * HAND_SIZE:
        raise InputError(f"its play has {len(cards)} of a deal's 40 cards. Restore the log.")
    tricks: list[Trick] = []
    for start in range(0, len(cards), 4):
        trick = list(cards[start : start + 4])
        seat, winner, best, led = leader, leader, trick[0], suit_of(trick[0])
        for card in trick:
            if not card & legal_cards(hands[seat], led):
                reason = "must follow suit" if card & hands[seat] else "does not hold it"
                who = f"{SEAT_NAMES[seat]} plays {cards_text(card)}"
                raise InputError(f"in trick {len(tricks) + 1}, {who}, but {reason}.")
            if takes_lead(card, best, led, trump):
                best, winner = card, seat
            hands[seat] ^= card
            seat = left_of(seat)
        tricks.append((leader, trick, winner, points(sum(trick))))
        leader = winner
    return tricks


def _show(record: Row, auction: Auction, tricks: list[Trick], tables: dict[str, list[Row]]) -> None:
    heading = {"deal": record["deal"]}
    tables["deals"].append({name: value for name, value in record.items() if name != "schema"})
    for seat, call in auction.calls:
        tables["calls"].append(
            heading | {"seat": SEAT_LETTERS[seat], "call": call or call_text(call)}
        )
    for number, (leader, cards, winner, worth) in enumerate(tricks, 1):
        by_seat = {SEAT_NAMES[seat].lower(): cards_text(cards[seat - leader]) for seat in range(4)}
        outcome = {"winner": SEAT_LETTERS[winner], "points": worth}
        row = heading | {"trick": number, "leader": SEAT_LETTERS[leader]}
        tables["tricks"].append(row | by_seat | outcome)
