"""One row of a notebook, read and held to the rules.

A deal needs its rules, its dealer, a call and a hand. Any other cell that is spoiled is named, and
the deal is read without it.
"""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files.reading import PathLike
from fouine_sim.files.sheets import harmless
from fouine_sim.formats.deal_files.deal_tables import SEATS
from fouine_sim.formats.logs import log_columns
from fouine_sim.formats.notebooks import cells
from fouine_sim.formats.notebooks.calls import WrittenCalls, auction_of, written_calls
from fouine_sim.formats.notebooks.columns import word_for_me
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.formats.notebooks.known_hands import (
    KnownHands,
    check_not_by_seat,
    hands_that_follow,
    with_last_hand,
)
from fouine_sim.formats.notebooks.people import ME, SOUTH, People, names_in
from fouine_sim.formats.notebooks.rows import NotedRow
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.cards import Card, Cards, Suit
from fouine_sim.game.rules import DEFAULTS, KINDS, Rules, option_for
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.card_language import CardLanguage
from fouine_sim.hands.notation.cards import SEAT_NAMES, cards_shown, folded
from fouine_sim.hands.notation.play import NotedPlay, before_unreadable, parse_play
from fouine_sim.language import tr
from fouine_sim.options import values as read


class CellNotice(NamedTuple):
    kind: str
    place: str
    message: str


class RowReader:
    """It reads a cell at a time, so that `column` is where to look when it fails."""

    def __init__(self, row: NotedRow, rules: Rules) -> None:
        self.row, self.given = row, rules
        self.column = ""
        self.people = People(seats_win=row.table.is_result)
        self.notices: list[CellNotice] = []
        self.spoiled: dict[str, str] = {}  # the problem with each cell that is left out, by column

    def cell(self, column: str) -> str:
        self.column = column
        return self.row.text(column)

    def noted(self, column: str) -> str:
        """Nothing, for a dash or another word for "not noted"."""
        return "" if cells.is_blank(text := self.cell(column)) else text

    def notice(self, kind: str, message: str) -> None:
        self.notices.append(CellNotice(kind, self.row.place(self.column), message))

    @contextlib.contextmanager
    def or_left_out(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.spoiled.setdefault(self.column, str(error))

    def own_table(self) -> list[str] | None:
        """Who sits where, if the first round of calls names all four and so settles it."""
        with contextlib.suppress(InputError):
            if not self.noted("names"):
                written = written_calls(self.noted("calls"), self.people.knows)
                if any(callers := [each.who for each in written.calls[:4]]) and all(callers[:3]):
                    self.auction(written, self.rules())
                    if all(name or seat == SOUTH for seat, name in enumerate(self.people.names)):
                        return self.people.names
        return None

    def deal(self, number: int, path: PathLike, usual_table: list[str]) -> NotedDeal:
        """`usual_table` has who sits where, for a row with no names of its own."""
        self.row.check_width()
        rules = self.rules()
        listed = []
        with self.or_left_out():
            listed = self.listed_names()
            self.people.names = list(listed or usual_table)
        hands = self.hands()
        written = written_calls(self.noted("calls"), self.people.knows)
        auction = self.auction(written, rules)
        for column in self.row.formats:
            self.column = column
            self.row.check_format(column)
        hands, trump, cards = self.play(hands, auction)
        if not any(hands):
            raise self.no_hand()
        place = tr("{path}, {place}", path=path, place=self.row.written.place)
        calls, score = tuple(call for _, call in auction.calls), self.score(rules)
        names = self.names(bool(listed))
        return NotedDeal(
            number, place, auction.dealer, hands, calls, trump, cards, names, score, rules
        )

    def refusal(self, error: InputError) -> dict[str, str]:
        """By column. Names that cannot be read explain a person who is not known."""
        if "names" in self.spoiled and self.column in ("dealer", "calls"):
            return {"names": self.spoiled["names"], self.column: str(error)}
        return {self.column: str(error)}

    def no_hand(self) -> InputError:
        columns = ("hands", *SEATS)
        if spoiled := next((each for each in self.spoiled if each in (*columns, "play")), None):
            self.column = spoiled
            return InputError(self.spoiled[spoiled])
        self.column = next(filter(self.row.has, columns), "")
        return InputError(tr("no hand is known. Write the ten cards of one seat, or more."))

    def rules(self) -> Rules:
        given, columns = self.given, list(filter(self.row.has, KINDS))
        # What we wrote states all its rules, so what it leaves blank is the default.
        is_whole = self.row.is_ours and "auction" in columns
        own = {name: DEFAULTS[name] for name in (*log_columns.RULES, *columns) if is_whole}
        for name in columns:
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

    def listed_names(self) -> list[str]:
        names = names_in(self.cell("names"))
        if any(names) and word_for_me(heading := self.row.heading("south")):
            if any(folded(name) in ME for seat, name in enumerate(names) if seat != SOUTH):
                raise InputError(
                    tr("you are South, so your name comes third. Write the four from North.")
                )
            if folded(names[SOUTH]) not in ("", *ME):
                said = tr(
                    "{heading} is South's hand, so it is taken for that of the third name, {name}.",
                    heading=quoted(heading),
                    name=quoted(names[SOUTH]),
                )
                self.notice("seats", said)
        return names if any(names) else []

    def hands(self) -> KnownHands:
        hands: list[Cards | None] = [None] * 4
        with self.or_left_out():
            together = [cells.hand(text) for text in cells.four_hands(self.cell("hands"))]
            for seat, hand in enumerate(together):
                _check_apart(hand, seat, together)
            hands = together
        in_doubt = set()
        for seat, column in enumerate(SEATS):
            with self.or_left_out():
                if not (own := cells.hand(self.cell(column))):
                    continue
                earlier, hands[seat] = hands[seat], own
                if earlier not in (None, own):
                    in_doubt.add(seat)
                    raise InputError(
                        tr(
                            "the column {heading} gives {seat} another hand. Keep one of the two.",
                            heading=quoted(self.row.heading("hands")),
                            seat=tr(SEAT_NAMES[seat]),
                        )
                    )
                _check_apart(own, seat, hands)
        # Of two hands that share a card, either may be the wrong one.
        if self.spoiled:
            in_doubt |= {seat for seat in range(4) if _sharers(hands[seat], seat, hands)}
        return with_last_hand(tuple(None if n in in_doubt else hands[n] for n in range(4)))

    def auction(self, written: WrittenCalls, rules: Rules) -> Auction:
        callers, text = [each.who for each in written.calls], self.cell("calls")
        auction = auction_of(written, 0, rules)
        places = list(zip(callers, (seat for seat, _ in auction.calls), strict=False))
        if auction.is_over and auction.declarer is not None:
            with self.or_left_out():
                places.append((self.noted("declarer"), auction.declarer))
        if not (dealer := self.noted("dealer")):
            raise InputError(tr("the seat is missing. Write N, E, S or W."))
        auction = auction_of(written, self.people.dealer(dealer, places), rules)
        self.column = "calls"
        self.people.sit_callers(callers, auction)
        if written.problem:
            self.spoiled["calls"] = str(written.problem)
        elif written.has_dashes or (len(auction.calls) != len(callers) and not written.closed):
            calls = shown.calls(" ".join(call_text(call) for _, call in auction.calls))
            self.notice("calls", tr("{text} is read as: {calls}.", text=quoted(text), calls=calls))
        if auction.is_over and "declarer" not in self.spoiled:
            self.check_declarer(auction.declarer)
        return auction

    def check_declarer(self, declarer: int | None) -> None:
        if not (text := self.noted("declarer")):
            return
        if declarer is None:
            raise _passed_out()
        if self.people.sit(text, declarer):
            return
        if not self.people.knows(text):
            self.spoiled["declarer"] = str(self.people.stranger(text))
            return
        raise InputError(
            tr(
                "the calls make {seat} the declarer, not {text}. Check the dealer and the calls.",
                seat=tr(SEAT_NAMES[declarer]),
                text=quoted(text),
            )
        )

    def play(
        self, hands: KnownHands, auction: Auction
    ) -> tuple[KnownHands, Suit | None, tuple[Card, ...]]:
        """The trump and the cards, and the hands with any that follow from them."""
        trump = None
        if not auction.is_over:
            return hands, trump, ()
        if auction.declarer is None:
            if self.noted("trump") or self.noted("play"):
                raise _passed_out()
            return hands, trump, ()
        language = self.language()
        with self.or_left_out():
            trump = language.suit(text) if (text := self.noted("trump")) else None
        with self.or_left_out():
            cards, notice = self.cards(language)
            if notice:
                self.notice("play", notice)
            if cards and trump is not None:
                return _checked(hands, auction.declarer, trump, cards), trump, tuple(cards)
            if cards and "trump" not in self.spoiled:
                self.notice("trump", tr("the trump is not noted, so the play is left out."))
        return hands, trump, ()

    def cards(self, language: CardLanguage) -> NotedPlay:
        text = self.noted("play")
        with self.or_left_out():
            return parse_play(text, language)
        return parse_play(before_unreadable(text, language), language)

    def language(self) -> CardLanguage:
        if self.row.is_ours:
            return CardLanguage(english=True)
        written = [self.row.as_written(column) for column in ("hands", *SEATS, "play")]
        return CardLanguage.of(
            *(text for text in written if not cells.is_blank(text)),
            trump=self.row.as_written("trump"),
            french_heading=self.row.has_french_heading("trump"),
        )

    def score(self, rules: Rules) -> tuple[int, int]:
        with self.or_left_out():
            totals = [cells.total(self.cell(column)) for column in ("ns_total", "ew_total")]
            self.column = "ns_total" if abs(totals[0]) >= abs(totals[1]) else "ew_total"
            if any(totals):
                return read.score(totals, rules)
        return 0, 0

    def names(self, listed: bool) -> tuple[str, ...]:
        """A seat's name stands in for one that is missing."""
        if strategies := self.strategies():
            return strategies
        people = list(self.people.names)
        people[SOUTH] = people[SOUTH] or word_for_me(self.row.heading("south"))
        names = tuple(name or SEAT_NAMES[seat] for seat, name in enumerate(people))
        self.column = "names"
        if not listed and any(self.people.names):
            seats = ", ".join(f"{tr(s)} {n}" for s, n in zip(SEAT_NAMES, people, strict=True) if n)
            self.notice(
                "seats", tr("the order of the calls gives the seats: {seats}.", seats=seats)
            )
        elif self.row.has("names") and not all(people) and "names" not in self.spoiled:
            self.notice("nameless", tr("where a name is missing, the seat stands for the person."))
        return names

    def strategies(self) -> tuple[str, ...]:
        """Who sat where in a log, if the seats were not all alike."""
        if self.row.has("names") or not self.row.has("schema"):
            return ()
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


def _checked(hands: KnownHands, declarer: int, trump: Suit, cards: Sequence[Card]) -> KnownHands:
    try:
        return hands_that_follow(hands, declarer, trump, cards)
    except InputError:
        check_not_by_seat(hands, cards)
        raise


def _sharers(hand: Cards | None, seat: int, hands: Sequence[Cards | None]) -> list[int]:
    return [other for other in range(4) if other != seat and (hand or 0) & (hands[other] or 0)]


def _check_apart(hand: Cards | None, seat: int, hands: Sequence[Cards | None]) -> None:
    for other in _sharers(hand, seat, hands):
        raise InputError(
            tr(
                "{cards} is dealt twice, to {one} and to {other}. Each card comes once.",
                cards=cards_shown((hand or 0) & (hands[other] or 0)),
                one=tr(SEAT_NAMES[min(seat, other)]),
                other=tr(SEAT_NAMES[max(seat, other)]),
            )
        )


def _passed_out() -> InputError:
    return InputError(tr("all four pass, so there is no declarer, trump or play. Check the calls."))
