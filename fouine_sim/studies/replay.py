"""Checking a log against the rules, and showing its deals."""

import contextlib
import functools
from collections.abc import Sequence

from fouine_sim import __version__, limits
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import notices, reading
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import harmless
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
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.runner.progress import Progress
from fouine_sim.studies import log_format, log_records
from fouine_sim.studies import options as read
from fouine_sim.studies.result import Findings, Row

RENEGE = marked("in trick {trick}, {seat} plays {card}, but must follow suit.")
NOT_HELD = marked("in trick {trick}, {seat} plays {card}, but does not hold it.")
Trick = tuple[int, list[Card], int, int]  # leader, cards, winner, points
card_named, seat_named, suit_named = map(
    functools.lru_cache(256), (parse_card, parse_seat, parse_suit)
)


def replay(path: PathLike, deal: object, progress: bool | None = None) -> Findings:
    """With no deal named, check them all and show the first."""
    asked = [] if deal is None else read.items(deal)
    wanted = {read.count(each, "--deal", 2 * limits.DEALS, least=0) for each in asked}
    tables: dict[str, list[Row]] = {"deals": [], "calls": [], "tricks": []}
    checked, total = 0, 0
    with (
        contextlib.closing(Progress(progress)) as bar,
        contextlib.closing(log_records.records(path)) as records,
    ):
        bar.label = tr("Checking")
        for total, (place, raw) in enumerate(records, 1):
            with located(path), located(place):
                number = _plain(_complete(raw)["deal"], "deal")
                if not asked or number in wanted:
                    with located(tr("deal {number}", number=number)):
                        record: Row = {name: _plain(raw[name], name) for name in KINDS}
                        auction, tricks = referee(record)
                    if asked or total == 1:
                        _show(record, auction, tricks, tables)
                    checked += 1
                    wanted.discard(record["deal"])
            if total == 1:
                _notice_unused(path, raw)
            if asked and not wanted:
                break
            if total % 4096 == 0:
                bar.count(total)
    if not total:
        raise InputError(tr("{path} has no deals. Name a log that simulate wrote.", path=path))
    if wanted:
        missing = tr_n(
            "{path} has no deal {deal} in its {n:,} record.",
            "{path} has no deal {deal} among its {n:,} records.",
            total,
            path=path,
            deal=min(wanted),
        )
        advice = tr("Deals are numbered from 0, in its deal column.")
        raise InputError(f"{missing} {advice}")
    return Findings(
        "replay", {"version": __version__, "log": str(path), "checked": checked}, tables
    )


KINDS = {field.name: str(field.type) for field in log_format.SCHEMA}
TRUTHS = dict.fromkeys(("true", "vrai", "yes", "oui", "t", "y", "1", "1.0", "1,0"), True)
TRUTHS |= dict.fromkeys(("false", "faux", "no", "non", "f", "n", "0", "0.0", "0,0"), False)


def _complete(raw: dict[str, object]) -> dict[str, object]:
    if "schema" not in raw:
        raise log_records.not_a_log()
    reading.check_format(_plain(raw["schema"], "schema"), log_format.FORMAT)
    if missing := KINDS.keys() - raw.keys():
        raise InputError(
            tr("it has no column {names}. Keep every column.", names=", ".join(sorted(missing)))
        )
    return raw


def _notice_unused(path: PathLike, raw: dict[str, object]) -> None:
    for name in raw:
        if name and name not in KINDS:
            notices.notice(tr("the column {heading} is not used.", heading=quoted(name)), str(path))


def _plain(value: object, column: str) -> str | int | None:
    """A value as simulate wrote it, whatever pandas or a spreadsheet has made of it since."""
    kind = KINDS[column]
    if type(value) is int and kind == "int64":
        return value
    if value is None or value != value or not (text := str(value).strip()):
        return None
    if kind == "string":
        return text
    found = TRUTHS.get(text.lower()) if kind == "bool" else reading.whole_number(text)
    if found is not None:
        return found
    if kind == "bool":
        message = tr(
            "{column} is {value}, not true or false. Restore the log.",
            column=column,
            value=quoted(text),
        )
    else:
        message = tr(
            "{column} is {value}, not a whole number with all its digits. Restore the log.",
            column=column,
            value=quoted(text),
        )
    raise InputError(message)


def referee(record: Row) -> tuple[Auction, list[Trick]]:
    """Follow a deal call by call and card by card, and refuse whatever the rules would not give."""
    rules = Rules(record["auction"], bool(record["dealer_must_bid"]), record["defenders_score"])
    auction = _auction(record["calls"] or "", seat_named(record["dealer"]), rules)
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
                tr(
                    "{column} is logged as {logged}, but the rules give {due}. "
                    "The log has been altered: restore it, or run simulate again.",
                    column=name,
                    logged=harmless(str(record[name])),
                    due=value,
                )
            )
    return auction, tricks


@functools.lru_cache(maxsize=65536)
def _auction(calls: str, dealer: int, rules: Rules) -> Auction:
    auction = Auction.of([read.call(word) for word in calls.split()], dealer, rules)
    if not auction.is_over:
        raise InputError(
            tr("the calls stop while {seat} has still to speak.", seat=SEAT_NAMES[auction.seat])
        )
    return auction


def _tricks(hands: list[Cards], cards: Sequence[Card], leader: int, trump: int) -> list[Trick]:
    if len(cards) != 4 * HAND_SIZE:
        raise InputError(
            tr("its play has {cards} of a deal's 40 cards. Restore the log.", cards=len(cards))
        )
    tricks: list[Trick] = []
    for start in range(0, len(cards), 4):
        trick = list(cards[start : start + 4])
        seat, winner, best, led = leader, leader, trick[0], suit_of(trick[0])
        for card in trick:
            if not card & legal_cards(hands[seat], led):
                fault = RENEGE if card & hands[seat] else NOT_HELD
                raise InputError(
                    tr(fault, trick=len(tricks) + 1, seat=SEAT_NAMES[seat], card=cards_text(card))
                )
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
