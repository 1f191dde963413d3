"""One row of a notebook, read and held to the rules."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import harmless
from fouine_sim.formats.deal_files.deal_tables import SEATS
from fouine_sim.formats.logs import log_columns
from fouine_sim.formats.notebooks import cells
from fouine_sim.formats.notebooks.calls import read_auction
from fouine_sim.formats.notebooks.known_hands import KnownHands, hands_that_follow, with_last_hand
from fouine_sim.formats.notebooks.rows import NotedRow
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import Card, Cards, Suit
from fouine_sim.game.rules import DEFAULTS, Rules, option_for
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation import french, shown
from fouine_sim.hands.notation.cards import SEAT_NAMES, cards_shown, folded, parse_suit, tidy
from fouine_sim.language import tr
from fouine_sim.options import values as read


@dataclass(frozen=True)
class NotedDeal:
    """A deal that could have been played, as far as it was written down."""

    number: int  # The row's place among the deals, from 1.
    place: str  # The file and line, for messages.
    dealer: int
    hands: tuple[Cards | None, ...]  # By seat. None where it neither was given nor follows.
    calls: tuple[int, ...]  # The whole auction, with the last passes put back.
    trump: Suit | None
    cards: tuple[Card, ...]  # In the order played. They may stop anywhere.
    names: tuple[str, ...]  # By seat.
    score: tuple[int, int]  # North-South's total before the deal, then East-West's.
    rules: Rules


class CellNotice(NamedTuple):
    kind: str
    place: str
    message: str


class RowReader:
    """It reads a cell at a time, so that `column` is where to look when it fails."""

    def __init__(self, row: NotedRow, rules: Rules, spellings: dict[str, str]) -> None:
        """`spellings` has the first spelling of each name, and is shared with the other rows."""
        self.row, self.given, self.spellings = row, rules, spellings
        self.column = ""
        self.notices: list[CellNotice] = []

    def cell(self, column: str) -> str:
        self.column = column
        return self.row.text(column)

    def notice(self, kind: str, message: str) -> None:
        self.notices.append(CellNotice(kind, self.row.place(self.column), message))

    def deal(self, number: int, path: PathLike) -> NotedDeal:
        self.row.check_width()
        rules, people = self.rules(), cells.names(self.cell("names"))
        dealer = cells.seat(self.cell("dealer"), people)
        for column in self.row.formats:
            self.column = column
            self.row.check_format(column)
        hands = self.hands()
        auction = self.auction(dealer, rules, people)
        trump = self.trump(auction)
        cards = self.cards(auction, trump)
        if cards and auction.declarer is not None and trump is not None:
            hands = hands_that_follow(hands, auction.declarer, trump, cards)
        if not any(hands):
            self.column = next(filter(self.row.has, ("hands", *SEATS)), "")
            raise InputError(tr("no hand is known. Write the ten cards of one seat, or more."))
        score = self.score(rules)
        place = tr("{path}, {place}", path=path, place=self.row.written.place)
        calls = tuple(call for _, call in auction.calls)
        return NotedDeal(
            number, place, dealer, hands, calls, trump, cards, self.names(people), score, rules
        )

    def rules(self) -> Rules:
        given = self.given
        # A log states all the rules of its deals, so what it leaves blank is the default.
        is_log = self.row.has("schema") and self.row.has("auction")
        own = {name: DEFAULTS[name] for name in log_columns.RULES if is_log}
        for name in log_columns.RULES:
            if text := self.cell(name):
                own[name] = _rule(name, text)
        rules = Rules.of(given.record() | own) if own else given
        if overruled := [
            name for name, value in given.unusual().items() if own.get(name, value) != value
        ]:
            self.column = overruled[0]
            self.notice(
                "rules",
                tr(
                    "the file has house rules of its own, which are used instead of {options}.",
                    options=", ".join(map(option_for, overruled)),
                ),
            )
        return rules

    def hands(self) -> KnownHands:
        hands = [cells.hand(text) for text in cells.four_hands(self.cell("hands"))]
        for seat, hand in enumerate(hands):
            _check_apart(hand, seat, hands)
        for seat, column in enumerate(SEATS):
            if own := cells.hand(self.cell(column)):
                if hands[seat] not in (None, own):
                    raise InputError(
                        tr(
                            "the column {heading} gives {seat} another hand. Keep one of the two.",
                            heading=quoted(self.row.heading("hands")),
                            seat=tr(SEAT_NAMES[seat]),
                        )
                    )
                _check_apart(own, seat, hands)
                hands[seat] = own
        return with_last_hand(tuple(hands))

    def auction(self, dealer: int, rules: Rules, people: Sequence[str]) -> Auction:
        text = self.cell("calls")
        auction, differs = read_auction("" if cells.is_blank(text) else text, dealer, rules)
        if differs:
            calls = shown.calls(" ".join(call_text(call) for _, call in auction.calls))
            self.notice("calls", tr("{text} is read as: {calls}.", text=quoted(text), calls=calls))
        text = self.cell("declarer")
        if not cells.is_blank(text) and cells.seat(text, people) != auction.declarer:
            if auction.declarer is None:
                raise _passed_out()
            raise InputError(
                tr(
                    "the calls make {seat} the declarer, not {text}. "
                    "Check the dealer and the calls.",
                    seat=tr(SEAT_NAMES[auction.declarer]),
                    text=quoted(text),
                )
            )
        return auction

    def trump(self, auction: Auction) -> Suit | None:
        is_bare_c = folded(self.cell("trump")) == "c" and self.could_be_french()
        if cells.is_blank(text := self.cell("trump")):
            return None
        if auction.declarer is None:
            raise _passed_out()
        if is_bare_c:
            raise french.ambiguous(text)
        return parse_suit(text)

    def written(self, *columns: str) -> list[str]:
        texts = [self.cell(column) for column in columns]
        return [tidy(text).upper() for text in texts if not cells.is_blank(text)]

    def could_be_french(self) -> bool:
        """By its cards, or by its heading where they would do for either language."""
        texts = [text.partition(":")[2] for text in self.written("hands")]
        texts += self.written(*SEATS, "play")
        if any(re.search("[KQJH]", text) and not french.fits(text) for text in texts):
            return False
        return self.row.has_french_heading("trump") or any(re.search("[RVPO]", t) for t in texts)

    def cards(self, auction: Auction, trump: Suit | None) -> tuple[Card, ...]:
        in_french = any(
            french.fits(text) and french.is_meant(text) for text in self.written(*SEATS)
        )
        cards = cells.cards_played(self.cell("play"), in_french)
        if cards and auction.declarer is None:
            raise _passed_out()
        if cards and trump is None:
            self.notice("trump", tr("the trump is not noted, so the play is left out."))
            return ()
        return tuple(cards)

    def score(self, rules: Rules) -> tuple[int, int]:
        totals = [cells.total(self.cell(column)) for column in ("ns_total", "ew_total")]
        self.column = "ns_total" if abs(totals[0]) >= abs(totals[1]) else "ew_total"
        return read.score(totals, rules) if any(totals) else (0, 0)

    def names(self, people: Sequence[str]) -> tuple[str, ...]:
        """One spelling for each person. A seat's name stands in for one that is missing."""
        if not self.row.has("names"):
            return self.strategies() or SEAT_NAMES
        self.column, names = "names", []
        for seat, name in enumerate(people):
            known = self.spellings.setdefault(folded(name) or name, name)
            if known != name:
                said = tr("{name} is counted as {known}.", name=quoted(name), known=quoted(known))
                self.notice("spelling", said)
            names.append(known or SEAT_NAMES[seat])
        if twice := [name for name in names if names.count(name) > 1]:
            said = tr("{name} has several seats, and counts as one person.", name=quoted(twice[0]))
            self.notice("namesakes", said)
        if not all(people):
            self.notice("nameless", tr("where a name is missing, the seat stands for the person."))
        return tuple(names)

    def strategies(self) -> tuple[str, ...]:
        """Who sat where in a log, if the seats were not all alike."""
        names = []
        for seat, (own_bidder, own_player) in enumerate(
            zip(log_columns.BIDDERS, log_columns.PLAYERS, strict=True)
        ):
            bidder = self.cell(own_bidder) or self.cell(("bidder", "opponents")[team_of(seat)])
            player = self.cell(own_player) or self.cell("player")
            names.append(harmless(f"{bidder}@{player}"))
        return tuple(names) if len(set(names)) > 1 else ()


@functools.lru_cache(maxsize=256)
def _rule(name: str, text: str) -> object:
    return getattr(read.rules({name: text}), name)


def _check_apart(hand: Cards | None, seat: int, hands: Sequence[Cards | None]) -> None:
    for other, held in enumerate(hands):
        if other != seat and (twice := (hand or 0) & (held or 0)):
            raise InputError(
                tr(
                    "{cards} is dealt twice, to {one} and to {other}. Each card comes once.",
                    cards=cards_shown(twice),
                    one=tr(SEAT_NAMES[min(seat, other)]),
                    other=tr(SEAT_NAMES[max(seat, other)]),
                )
            )


def _passed_out() -> InputError:
    return InputError(tr("all four pass, so there is no declarer, trump or play. Check the calls."))
