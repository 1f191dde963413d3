"""Reading the options that every command shares."""

import math
import re
from decimal import Decimal
from typing import Any

from fouine_sim.errors import InputError, located, quoted
from fouine_sim.game.auction import PASS
from fouine_sim.game.calls import Auction
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import parse_bid
from fouine_sim.hands.notation import folded, tidy

SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "b": 10**9}


def count(value: Any, option: str, most: int, least: int = 1) -> int:
    """A whole number, also as 2M, 500k, 1e6, 1_000_000 or 1,000,000."""
    text = re.sub(r"[_ ]", "", tidy(str(value)).lower())
    text = text.replace(",", "") if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", text) else text
    match = re.fullmatch(r"(-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e\+?[0-9]{1,2})?)([kmgb]?)", text)
    number = Decimal(match[1]) * SUFFIXES[match[2]] if match else None
    # 1.000 is a thousand to some and one to others.
    if number is None or number != int(number) or re.fullmatch(r"[0-9]+\.[0-9]{3}", text):
        raise InputError(f"{option} takes a whole number, not {quoted(value)}. Write 5000 or 5k.")
    if not least <= number <= most:
        raise InputError(f"{option} cannot be {value}. Give a number from {least} to {most:,}.")
    return int(number)


def precision(value: Any) -> float:
    try:
        points = float(str(value).replace(",", ".").lstrip("±"))
    except ValueError:
        points = math.nan
    if not 0 < points < math.inf:
        raise InputError(f"--precision takes points above 0, such as 0.5, not {quoted(value)}.")
    return points


def items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [word for word in re.split(r"[,;\s]+", tidy(value)) if word]
    return list(value) if hasattr(value, "__iter__") else [value]


def bids(value: Any) -> tuple[int, ...]:
    with located("--bid"):
        if not items(value):
            raise InputError("give one or more bids, as in 50,55,60.")
        return tuple(dict.fromkeys(parse_bid(each) for each in items(value)))


def calls(value: Any, rules: Rules) -> tuple[int, ...]:
    """The calls so far, from the dealer's left. Someone must still be due to call."""
    words = [folded(str(each)) for each in items(value)]
    with located(f"--after {','.join(words)[:60]}"):
        if words == ["none"]:
            return ()
        found = tuple(call(word) for word in words)
        if Auction.of(found, 0, rules).is_over:
            raise InputError("the auction is over. Give only the calls made before your turn.")
    return found


def call(word: str) -> int:
    if word.lower() in ("pass", "p", "passe"):
        return PASS
    if not word.isdecimal():
        raise InputError(f"{quoted(word)} is not a call. Write pass or a bid, as in 50,pass.")
    return parse_bid(word)


def score(value: Any, rules: Rules) -> tuple[int, int]:
    totals = [str(each) for each in items(value)]
    if len(totals) != 2 or not all(re.fullmatch(r"[-+]?[0-9]{1,5}", each) for each in totals):
        raise InputError(f"--score takes our total and theirs, as in 250,180, not {quoted(value)}.")
    ours, theirs = map(int, totals)
    if max(ours, theirs) >= rules.target:
        raise InputError(
            f"At {ours} to {theirs} the match is over. Give totals under {rules.target}, "
            "or raise --target."
        )
    return ours, theirs
