"""A deal file with a deal to a line: DEAL DECLARER TRUMP LEADER."""

import re

from fouine_sim.errors import InputError, quoted
from fouine_sim.formats.deal_files.boards import Board
from fouine_sim.hands.notation.cards import is_seat, tidy
from fouine_sim.hands.notation.deals import words_of
from fouine_sim.language import tr

_HAND = r"(?:[0-9TJQKA-]*,){3}[0-9TJQKA-]*"
WITH_COMMAS = re.compile(rf"(?i)\W*[NESWO] ?: ?{_HAND}(?: {_HAND}){{3}}")


def board(place: str, text: str) -> Board | None:
    """None for a line that is blank, or only a remark."""
    line = tidy(text.partition("#")[0])
    if commas := WITH_COMMAS.match(line):
        line = commas[0].replace(",", ".") + line[commas.end() :]
    words = words_of(re.sub(r" ?: ?", ":", line))
    if not words:
        return None
    hands = (n for n, word in enumerate(words[:5]) if "." in word or (n < 4 and word == "-"))
    cut = 1 + max(hands, default=3)
    rest = words[cut:]
    # Numbers at the end are earlier answers.
    while len(rest) > 2 and rest[-1].isdecimal():
        rest.pop()
    if len(rest) > 3 or (len(rest) == 3 and not is_seat(rest[2])):
        raise InputError(
            tr(
                "unexpected {text}. After the trump, only the leader may come. "
                "Put # before a remark.",
                text=quoted(" ".join(rest[2:])),
            )
        )
    if len(rest) == 1 and len(words[:cut]) == 4:
        raise InputError(tr("write the declarer and the trump after the deal, as in: N S"))
    declarer, trump, leader = [*rest, "", "", ""][:3]
    return Board(place, " ".join(words[:cut]), declarer, trump, leader, commas=bool(commas))
