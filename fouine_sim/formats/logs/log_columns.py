"""The columns of a deal log. docs/formats.md says what each one means."""

import re
from collections.abc import Iterable

import pyarrow as pa

from fouine_sim.formats.old_releases import logs as old_logs
from fouine_sim.game.rules import KINDS, Number, OneOf, Switch
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SEAT_NAMES, SUIT_LETTERS

NEWEST_FORMAT = 2
TEXT, WHOLE, TRUTH = pa.string(), pa.int64(), pa.bool_()

BASE = {
    **dict.fromkeys(("schema", "deal"), WHOLE),
    **dict.fromkeys(("dealer", "hands", "calls", "declarer", "trump"), TEXT),
    **{"bid": WHOLE, "play": TEXT, "points": WHOLE, "made": TRUTH},
    **dict.fromkeys(("ns_score", "ew_score", "seed"), WHOLE),
    **dict.fromkeys(("player", "bidder", "opponents"), TEXT),
}
# Whole numbers and truths that are missing when all four pass.
OF_THE_CONTRACT = ("bid", "points", "made")
BIDDERS, PLAYERS = (
    tuple(f"{seat.lower()}_{role}" for seat in SEAT_NAMES) for role in ("bidder", "player")
)
NORTH_CLASS = "north_class"
RULES = {
    name: {OneOf: TEXT, Switch: TRUTH, Number: WHOLE}[type(kind)]
    for name, kind in KINDS.items()
    if not kind.only_in_matches
}
KNOWN = BASE | dict.fromkeys((*BIDDERS, *PLAYERS, NORTH_CLASS), TEXT) | RULES


def points_column(declarer: int, trump: int) -> str:
    return f"points_{SEAT_LETTERS[declarer]}_{SUIT_LETTERS[trump]}"


def is_for_modelling(name: str) -> bool:
    """Whether --measure or --all-contracts made this column."""
    return bool(re.match(r"(?i)[NESW]:|points_[NESW]_[SHDC]$", name))


def schema_of(names: Iterable[str]) -> pa.Schema:
    """These columns in a log's order. Those for modelling come last, and are whole numbers."""
    asked = dict.fromkeys(names, WHOLE)
    known = {name: kind for name, kind in KNOWN.items() if name in asked}
    return pa.schema(known | {name: WHOLE for name in asked if name not in known})


def required(format: int) -> set[str]:
    return {*BASE, *old_logs.FIRST_RULES, *(BIDDERS + PLAYERS if format > 1 else ())}
