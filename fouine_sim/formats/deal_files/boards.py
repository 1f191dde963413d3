"""A deal as a file has it, before its cards and seats are read."""

import re
from typing import NamedTuple

NO_TRUMP = r"(?i)n|nt|sa|no[ -]?trumps?|sans[ -]atout"


class Board(NamedTuple):
    """What the file does not say is empty."""

    place: str
    deal: str
    declarer: str = ""
    trump: str = ""
    leader: str = ""
    passed_out: bool = False
    played_first: str = ""  # who led when it was played, perhaps by the rules of bridge
    commas: bool = False  # between its suits, in place of dots
    # What shows its language, beside the deal.
    as_written: str = ""  # its four hands, if they were not in PBN
    french_heading: bool = False  # over its trump


def mentions_a_hand(text: str) -> bool:
    return bool(re.search(r"(?i)[2-9TJQKA]{2}\.[2-9TJQKA.]", text))
