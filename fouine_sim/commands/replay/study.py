"""Checking a log against the rules, and showing its deals."""

import contextlib
import functools

from fouine_sim import limits
from fouine_sim.engine.deal_state import DealState
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.files import notices, reading
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.logs import log_columns, log_reading
from fouine_sim.formats.old_releases import logs as old_logs
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.game.rules import KINDS, Rules, Switch
from fouine_sim.hands.notation.cards import (
    SEAT_LETTERS,
    SEAT_NAMES,
    cards_text,
    parse_card,
    parse_seat,
    parse_suit,
)
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import tr, tr_n
from fouine_sim.options import values as read
from fouine_sim.runner.progress import Progress
from fouine_sim.version import __version__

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
        contextlib.closing(log_reading.records(path)) as records,
    ):
        bar.label = tr("Checking")
        for total, (place, raw) in enumerate(records, 1):
            with located(path), located(place):
                number = _plain(_complete(raw)["deal"], "deal")
                if not asked or number in wanted:
                    with located(tr("deal {number}", number=number)):
                        record: Row = {
                            name: _plain(raw[name], name) for name in TYPES if name in raw
                        }
                        followed = referee(record)
                    if asked or total == 1:
                        _show(record, followed, tables)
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


TYPES = {name: str(kind) for name, kind in log_columns.KNOWN.items()}
TRUTHS = dict.fromkeys(("true", "vrai", "yes", "oui", "t", "y", "1", "1.0", "1,0"), True)
TRUTHS |= dict.fromkeys(("false", "faux", "no", "non", "f", "n", "0", "0.0", "0,0"), False)


def _complete(raw: dict[str, object]) -> dict[str, object]:
    if "schema" not in raw:
        raise log_reading.not_a_log()
    format = _plain(raw["schema"], "schema")
    reading.check_format(format, log_columns.NEWEST_FORMAT)
    if missing := log_columns.required(int(format or 0)) - raw.keys():
        raise InputError(
            tr("it has no column {names}. Keep every column.", names=", ".join(sorted(missing)))
        )
    return raw


def _notice_unused(path: PathLike, raw: dict[str, object]) -> None:
    for name in raw:
        if name and name not in TYPES and not log_columns.is_for_modelling(name):
            notices.notice(tr("the column {heading} is not used.", heading=quoted(name)), str(path))


def _plain(value: object, column: str) -> str | int | None:
    """A value as simulate wrote it, whatever pandas or a spreadsheet has made of it since."""
    kind = TYPES[column]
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


def referee(record: Row) -> DealState:
    """Follow a deal call by call and card by card, and refuse whatever the rules would not give."""
    rules = _rules(*map(record.get, log_columns.RULES))
    deal = DealState(parse_deal(record["hands"] or ""), seat_named(record["dealer"]), rules)
    deal.auction = _auction(record["calls"] or "", deal.dealer, rules)
    due: Row = {"play": None, "trump": None}
    if deal.stage == "trump":
        cards, due = [card_named(word) for word in (record["play"] or "").split()], {}
        if len(cards) != 4 * HAND_SIZE:
            raise InputError(
                tr("its play has {cards} of a deal's 40 cards. Restore the log.", cards=len(cards))
            )
        for move in (suit_named(record["trump"]), *cards):
            deal.move(move)
    result = deal.result
    assert result
    due["declarer"] = None if result.declarer is None else SEAT_LETTERS[result.declarer]
    due |= {"bid": result.bid, "points": result.points, "made": result.made}
    due["ns_score"], due["ew_score"] = result.scores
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
    return deal


@functools.lru_cache(maxsize=256)
def _rules(*cells: object) -> Rules:
    """A blank is a switch left off, or the default of a rule that is newer than the record."""
    return Rules.of(
        {
            name: cell
            for name, cell in zip(log_columns.RULES, cells, strict=True)
            if cell is not None
            or (name in old_logs.FIRST_RULES and not isinstance(KINDS[name], Switch))
        }
    )


@functools.lru_cache(maxsize=65536)
def _auction(calls: str, dealer: int, rules: Rules) -> Auction:
    auction = Auction.of([read.call(word) for word in calls.split()], dealer, rules)
    if not auction.is_over:
        raise InputError(
            tr("the calls stop while {seat} has still to speak.", seat=tr(SEAT_NAMES[auction.seat]))
        )
    return auction


def _show(record: Row, deal: DealState, tables: dict[str, list[Row]]) -> None:
    heading = {"deal": record["deal"]}
    tables["deals"].append({name: value for name, value in record.items() if name != "schema"})
    for seat, call in deal.auction.calls:
        tables["calls"].append(
            heading | {"seat": SEAT_LETTERS[seat], "call": call or call_text(call)}
        )
    for number, trick in enumerate(deal.play.finished if deal.play else (), 1):
        cards = [cards_text(trick.cards[seat - trick.leader]) for seat in range(4)]
        by_seat = {name.lower(): card for name, card in zip(SEAT_NAMES, cards, strict=True)}
        outcome = {"winner": SEAT_LETTERS[trick.winner], "points": trick.points}
        row = heading | {"trick": number, "leader": SEAT_LETTERS[trick.leader]}
        in_order = {"cards": " ".join(map(cards_text, trick.cards))}
        tables["tricks"].append(row | by_seat | outcome | in_order)
