"""An auction as a notebook has it: "pass 55 60", "50-55-p", "Est passe, Sud 55"."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files.reading import whole_number
from fouine_sim.game.auction import PASS, seat_to_call
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import SEAT_NAMES, is_seat, parse_seat, tidy
from fouine_sim.language import tr
from fouine_sim.options import values as read

ALL_PASS = r"\b(all[ -]pass(ed)?|passed[ -]out|tous passent|tout le monde passe)$"
DASH = "-"


class Call(NamedTuple):
    call: int
    seat: int | None  # if it is written


def read_auction(text: str, dealer: int, rules: Rules) -> tuple[Auction, bool]:
    """The finished auction, and whether its calls are other than those written."""
    text, closed = re.subn(ALL_PASS, "", tidy(text).lower().rstrip("."))
    words = _words(text)
    calls, auction = _calls(words), Auction(dealer, rules)
    if not calls and not closed:
        raise InputError(
            tr("the calls are missing. Write them from the dealer's left, as in: pass 55 60.")
        )
    for number, (call, seat) in enumerate(calls, 1):
        if auction.is_over and _only_closes(calls, auction):
            break
        if seat not in (None, auction.seat) and not auction.is_over:
            raise InputError(
                tr(
                    "call {number} is out of turn, as {due} is to speak. The dealer's left calls "
                    "first, and a pass is final. Check the dealer, and write each pass.",
                    number=number,
                    due=tr(SEAT_NAMES[auction.seat]),
                )
            )
        auction.add(call)
    while not auction.is_over:
        auction.add(PASS)
    return auction, DASH in words or (len(auction.calls) != len(calls) and not closed)


def _words(text: str) -> list[str]:
    """With a dash for each pass that is written as one."""
    if (number := whole_number(text)) is not None and text[0].isdecimal():
        return [str(number)]  # as a spreadsheet saved it
    text = re.sub(r"(?<=\w)-(?=\w)|->|[→>]|(?<![0-9])\.|\.(?![0-9])", " ", text)
    words = re.findall(r"-|[^\W\d_]+|[^\s,;:=/|()a-z-]+", text)
    if DASH not in words:
        return words
    # In "pass - 55 - 60" the dashes are gaps, and in "- 55 - 60" passes. "55 - 60" may be either.
    has_pass = any(word.startswith("p") for word in words)
    doubled = any(one == other == DASH for one, other in itertools.pairwise(words))
    are_gaps = DASH not in (words[0], words[-1]) and not doubled
    if has_pass and are_gaps and set(words[1::2]) == {DASH}:
        return words[::2]
    if has_pass or "--" in text or (are_gaps and set(words[1::2]) == {DASH}):
        raise InputError(
            tr(
                "in {text}, a dash could be a pass or only a gap. Write each pass as pass or p, "
                "with spaces between the calls.",
                text=quoted(text),
            )
        )
    return words


def _calls(words: Sequence[str]) -> list[Call]:
    calls, seat = [], None
    for number, word in enumerate(words, 1):
        if seat is None and number < len(words) and is_seat(word):
            seat = parse_seat(word)
        else:
            is_pass = word in (DASH, "passes", "passed", "passé")
            calls.append(Call(PASS if is_pass else read.call(word), seat))
            seat = None
    return calls


def _only_closes(calls: Sequence[Call], auction: Auction) -> bool:
    """Whether the calls left are just the three passes with which bridge players end an auction.

    They also write a pass again for a seat that is out. Where that changes who bid, it is refused.
    """
    bids = [(number, seat) for number, (seat, call) in enumerate(auction.calls) if call != PASS]
    if not bids or any(each.call != PASS for each in calls[len(auction.calls) :]):
        return False
    in_turn = all(
        calls[number].seat is not None or seat == seat_to_call(auction.dealer, number)
        for number, seat in bids
    )
    return in_turn and len(calls) <= bids[-1][0] + 4
