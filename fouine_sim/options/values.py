"""Reading the value of one option, as typed or as a program passes it. None means its default."""

import itertools
import logging
import math
import os
import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from pathlib import Path

import numpy as np

from fouine_sim.errors import InputError, located, quoted, shortened, suggestion, with_likely_word
from fouine_sim.files import run_files
from fouine_sim.game.auction import PASS
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import KINDS, OneOf, Rules, Switch, option_for
from fouine_sim.game.scoring import NOBODY, match_winner
from fouine_sim.hands.classes import parse_bid
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import folded, tidy
from fouine_sim.language import tr
from fouine_sim.options.french_choices import in_english

log = logging.getLogger("fouine_sim")

SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "b": 10**9}
FLAG_WORDS = dict.fromkeys(("true", "yes", "on", "1", "1.0", "vrai", "oui"), True)
FLAG_WORDS |= dict.fromkeys(("false", "no", "off", "0", "0.0", "faux", "non", ""), False)
PASS_WORDS = ("pass", "passe")
MOST_ITEMS = 1_000_000


def count(value: object, option: str, most: int, least: int = 1) -> int:
    """A whole number, also as 2M, 500k, 1e6, 1_000_000 or 1,000,000."""
    text = re.sub(r"[_ ]", "", tidy(str(value)).lower())
    text = text.replace(",", "") if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", text) else text
    match = re.fullmatch(r"(-?[0-9]{1,30}(?:\.[0-9]{1,30})?(?:e\+?[0-9]{1,2})?)([kmgb]?)", text)
    number = Decimal(match[1]) * SUFFIXES[match[2]] if match else None
    # 1.000 is a thousand to some and one to others.
    if number is None or number != int(number) or re.fullmatch(r"[0-9]+\.[0-9]{3}", text):
        raise InputError(
            tr(
                "{option} takes a whole number, not {value}. Write 5000 or 5k.",
                option=option,
                value=quoted(value),
            )
        )
    if not least <= number <= most:
        raise InputError(
            tr(
                "{option} cannot be {value}. Give a number from {least} to {most:,}.",
                option=option,
                value=value,
                least=least,
                most=most,
            )
        )
    return int(number)


def number(value: object, option: str, usual: int, most: int, least: int = 1) -> int:
    return usual if value is None else count(value, option, most, least)


def flag(value: object, name: str) -> bool:
    if value is None or isinstance(value, int):
        return bool(value)
    if (word := str(value).strip().lower()) not in FLAG_WORDS:
        raise InputError(
            tr("{option} must be True or False, not {value}.", option=name, value=quoted(value))
        )
    return FLAG_WORDS[word]


def choice(value: object, name: str, words: Iterable[str]) -> str:
    if (word := in_english(str(value)).strip().lower()) not in words:
        cause = tr("{option} cannot be {value}.", option=name, value=quoted(value))
        raise InputError(f"{cause} {suggestion(word, words)}")
    return word


def file(value: object, name: str) -> str | None:
    if value is not None and not isinstance(value, str | os.PathLike):
        raise InputError(
            tr(
                "{option} takes the name of a file, not a {kind}. Save it first.",
                option=name,
                kind=type(value).__name__,
            )
        )
    return None if value is None else str(os.fsdecode(value))


def out(value: object, *, may_be_card: bool = False) -> str | None:
    """Where a command writes. A card may replace the one that it improves, which is kept."""
    if (path := file(value, "out")) is not None:
        run_files.will_write(path, may_be_read=may_be_card and path.lower().endswith(".toml"))
    return path


def card_out(value: object) -> str | None:
    path = out(value, may_be_card=True)
    if path is not None and Path(path).suffix.lower() != ".toml":
        raise InputError(
            tr("{path} is not named as a bidding card. End its name in .toml.", path=path)
        )
    return path


def rule(value: object, name: str) -> object:
    kind = KINDS[name]
    if isinstance(kind, OneOf):
        return choice(value, name, kind.meanings)
    if isinstance(kind, Switch):
        return flag(value, name)
    return count(value, option_for(name), kind.most, kind.least)


def rules(named: Mapping[str, object]) -> Rules:
    return Rules.of({name: rule(value, name) for name, value in named.items() if value is not None})


def precision(value: object) -> float:
    try:
        points = float(str(value).replace(",", ".").lstrip("±"))
    except ValueError:
        points = math.nan
    if not 0 < points < math.inf:
        raise InputError(
            tr("--precision takes points above 0, such as 0.5, not {value}.", value=quoted(value))
        )
    return points


def members(value: object) -> list[object]:
    """What a list, Series, array or generator holds. Anything else stands alone."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return [value.item()]
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return [value]
    if getattr(value, "ndim", 1) > 1:
        raise InputError(tr("A whole table was given where a list is needed. Give one column."))
    found = list(itertools.islice(value, MOST_ITEMS + 1))
    if len(found) > MOST_ITEMS:
        raise InputError(tr("A list may hold {most:,} items. Give fewer.", most=MOST_ITEMS))
    # A set's order changes from one run to the next.
    return sorted(found, key=str) if isinstance(value, Set) else found


def arguments(value: object, *, dicts: bool = False) -> list[object]:
    """A command's arguments, whether they came one by one or in lists."""
    things = members(value)
    if not dicts and any(isinstance(thing, Mapping) for thing in things):
        raise InputError(tr("A dict was given where a list is needed. Give its keys or values."))
    lists = ([thing] if isinstance(thing, Mapping) else members(thing) for thing in things)
    return [each for things in lists for each in things]


def items(value: object) -> list[object]:
    """The words of a text such as 50,55, or the members of a list."""
    if isinstance(value, str):
        return [word for word in re.split(r"[,;\s]+", tidy(value)) if word]
    return members(value)


def bids(value: object) -> tuple[int, ...]:
    with located("--bid"):
        if not (words := items(value)):
            raise InputError(tr("give one or more bids, as in 50,55,60."))
        return tuple(dict.fromkeys(map(parse_bid, words)))


def calls(value: object, rules: Rules, *, may_be_over: bool = False) -> tuple[int, ...]:
    """The calls so far, from the dealer's left."""
    written = [tidy(str(each)) for each in items(value)]
    typed = tidy(value) if isinstance(value, str) else ",".join(written)
    with located(f"--after {shortened(typed, 60)}"):
        if is_none(" ".join(written)):
            return ()
        found = tuple(call(folded(word)) for each in written for word in _undashed(each))
        if Auction.of(found, 0, rules).is_over and not may_be_over:
            raise InputError(tr("the auction is over. Give only the calls made before your turn."))
    if found and not re.fullmatch(r"[^\W_]+( ?[,; ] ?[^\W_]+)*[,;]?", typed):
        log.warning(
            tr(
                "--after {written} is read as {calls}.",
                written=quoted(typed),
                calls=shown.calls(",".join(map(call_text, found))),
            )
        )
    return found


def is_none(text: str) -> bool:
    """Whether it says that there is no call, or no card, so far."""
    return folded(text) in ("none", "aucune", "aucun", "rien")


def _undashed(text: str) -> list[str]:
    """Slashes and dashes part calls. A dash with no call beside it is a pass: 50--55, -50."""
    words = []
    for part in filter(None, text.split("/")):
        slots = part.removesuffix("-") if part.endswith("--") else part
        words += [slot or "pass" for slot in slots.split("-")] if part.strip("-") else ["pass"]
    return words


def call(word: str) -> int:
    if word.lower() in ("p", *PASS_WORDS):
        return PASS
    if not word.isdecimal():
        raise not_a_call(word)
    return parse_bid(word)


def not_a_call(word: str) -> InputError:
    cause = tr("{word} is not a call. Write pass or a bid, as in 50,pass.", word=quoted(word))
    return InputError(with_likely_word(cause, word.lower(), PASS_WORDS))


def score(value: object, rules: Rules) -> tuple[int, int]:
    totals = [str(each) for each in items(value)]
    if len(totals) == 3 and folded(totals[1]) in ("to", "a", "contre"):
        del totals[1]
    if len(totals) != 2 or not all(re.fullmatch(r"[-+]?[0-9]{1,5}", each) for each in totals):
        raise InputError(
            tr(
                "--score takes our total and theirs, as in 250,180, not {value}.",
                value=quoted(value),
            )
        )
    ours, theirs = map(int, totals)
    if match_winner(house_of(rules), ours, theirs, 0) != NOBODY:
        endings = [option_for(name) for name, kind in KINDS.items() if kind.only_in_matches]
        raise InputError(
            tr(
                "At {ours} to {theirs} the match is over, under these rules: {rules}. "
                "Give the totals from before its end, or set one of these: {options}.",
                ours=ours,
                theirs=theirs,
                rules=rules,
                options=", ".join(endings),
            )
        )
    return ours, theirs


def calls_record(calls: tuple[int, ...] | None) -> str | None:
    return None if calls is None else ",".join(map(call_text, calls)) or "none"
