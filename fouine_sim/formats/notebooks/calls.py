"""An auction as a notebook has it: "pass 55 60", "50-55-p", "Est passe, Sud 55", "moi 55"."""

import difflib
import itertools
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError, quoted
from fouine_sim.files import sheets
from fouine_sim.files.reading import whole_number
from fouine_sim.formats.notebooks.deal import CUT_SHORT
from fouine_sim.formats.notebooks.people import could_be_a_name
from fouine_sim.game.auction import PASS, seat_to_call
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import SUIT_WORDS, folded, tidy
from fouine_sim.language import tr
from fouine_sim.options import values as read

ALL_PASS = r"(?i)\b(all[ -]pass(ed)?|passed[ -]out|tous passent|tout le monde passe)$"
DASH = "-"
PASSES = ("p", *read.PASS_WORDS, "passes", "passed", "passé")
# What a spreadsheet makes of 50,55 or 50,100 or 55-60 or 50:55.
NOT_AS_TYPED = r"\d+\.\d+|-?\d{4,}|-1[1-9]\d|\d{4}-\d\d-\d\d.*|\d+ days?, .*|\d\d:\d\d:00"


class Call(NamedTuple):
    call: int
    who: str  # a seat or a name, if one is written


class WrittenCalls(NamedTuple):
    calls: list[Call]
    closed: bool  # by words such as "all pass"
    has_dashes: bool
    problem: InputError | None  # with the word at which the calls stop making sense


def written_calls(text: str, is_known: Callable[[str], bool]) -> WrittenCalls:
    """A word before a call is its caller if `is_known`, or if the calls all have one."""
    text, closed = re.subn(ALL_PASS, "", tidy(text).rstrip("."))
    pairs = _with_callers(words := _words(text))
    named = sum(bool(who) for who, _ in pairs)
    all_named = named > 1 and all(who for who, _ in pairs[:named])
    calls, problem = [], None
    for who, word in pairs:
        try:
            if who and not is_known(who) and not (all_named and _is_a_caller(who)):
                raise _unknown_word(who)
            if word == CUT_SHORT:
                raise InputError(tr("the calls stop at the ?. Fill in the rest, if you know it."))
            calls.append(Call(PASS if word.lower() in (DASH, *PASSES) else read.call(word), who))
        except InputError as error:
            # A number that is no bid, or a slip at the very start, leaves nothing to trust.
            if not calls or (word.isdecimal() and not who):
                raise
            problem = error
            break
    if not calls and not closed:
        raise InputError(
            tr("the calls are missing. Write them from the dealer's left, as in: pass 55 60.")
        )
    return WrittenCalls(calls, bool(closed), DASH in words, problem)


def auction_of(written: WrittenCalls, dealer: int, rules: Rules) -> Auction:
    """With the last passes put back, unless the calls stop at a problem."""
    auction = Auction(dealer, rules)
    for call, _ in written.calls:
        if auction.is_over and _only_closes(written.calls, auction):
            break
        auction.add(call)
    while not auction.is_over and not written.problem:
        auction.add(PASS)
    return auction


def _words(text: str) -> list[str]:
    """With a dash for each pass that is written as one."""
    number = whole_number(text)
    if number is not None and text[0].isdecimal() and number <= 100:
        return [str(number)]  # as a spreadsheet saved it
    if re.fullmatch(NOT_AS_TYPED, text):
        raise InputError(sheets.altered(text))
    text = re.sub(r"\b\w+(?:-\w+)+", lambda word: _unhyphenated(word[0]), text.replace(".-", "-"))
    text = re.sub(r"->|[→>]|(?<![0-9])\.|\.(?![0-9])", " ", text)
    words = re.findall(r"-|[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\s,;:=/|()a-zA-Z-]+", text)
    if DASH not in words:
        return words
    # In "pass - 55 - 60" the dashes are gaps, and in "- 55 - 60" passes. "55 - 60" may be either.
    has_pass = any(word.lower() in PASSES for word in words)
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


def _unhyphenated(word: str) -> str:
    """Hyphens part the calls of p-55-60, but not a name such as Jean-Guy."""
    parts = word.split("-")
    is_name = all(part.isalpha() and part.lower() not in PASSES for part in parts)
    return word if is_name else " ".join(parts)


def _with_callers(words: Sequence[str]) -> list[tuple[str, str]]:
    """Each word that should be a call, with the words before it."""
    pairs, before = [], list[str]()
    for word in words:
        if word[0].isalpha() and word.lower() not in PASSES:
            before.append(word)
        else:
            pairs.append((" ".join(before), word))
            before = []
    return [*pairs, ("", before[0])] if before else pairs


def _is_a_caller(who: str) -> bool:
    return could_be_a_name(who) and not _misplaced(who)


def _misplaced(who: str) -> list[str]:
    """Its words that are a slip for "passe", or the suit of a bid. One letter is an initial."""
    return [
        word
        for word in who.split()
        if _is_like_pass(word) or (len(word) > 1 and folded(word) in SUIT_WORDS)
    ]


def _is_like_pass(word: str) -> bool:
    return bool(difflib.get_close_matches(word.lower()[:20], read.PASS_WORDS, cutoff=0.75))


def _unknown_word(who: str) -> InputError:
    if words := _misplaced(who):
        return read.not_a_call(words[0])
    return InputError(
        tr(
            "{word} is not a call, a seat or a known name. Put a name before every call, or "
            "before none, or list the four in a column of names.",
            word=quoted(who),
        )
    )


def _only_closes(calls: Sequence[Call], auction: Auction) -> bool:
    """Whether the calls left are just the three passes with which bridge players end an auction.

    They also write a pass again for a seat that is out. Where that changes who bid, it is refused.
    """
    bids = [(number, seat) for number, (seat, call) in enumerate(auction.calls) if call != PASS]
    if not bids or any(each.call != PASS for each in calls[len(auction.calls) :]):
        return False
    in_turn = all(
        calls[number].who or seat == seat_to_call(auction.dealer, number) for number, seat in bids
    )
    return in_turn and len(calls) <= bids[-1][0] + 4
