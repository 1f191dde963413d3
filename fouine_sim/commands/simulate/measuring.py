"""Expressions over a column of hands, as a DataFrame."""

import functools
from collections.abc import Iterable, Mapping, Set

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fouine_sim.commands.simulate import bulk
from fouine_sim.commands.simulate.measures import by_seat, read_measures
from fouine_sim.errors import InputError, located, quoted
from fouine_sim.hands.expressions.interpreter import Hands, values
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import tr
from fouine_sim.options import values as read

CHUNK = 32768
# A hand has three dots at most, and a deal with one hand left out has nine.
DOTS_OF_A_DEAL = 9


def measure(hands: object, expressions: object) -> pd.DataFrame:
    if not (measures := read_measures(read.arguments(expressions))):
        raise InputError(tr('Say what to measure, as in measure(hands, "aces", "longest").'))
    column = _column(hands)
    cards = _cards(_texts(column))
    if cards.ndim == 1:
        found, missing = {name: values(tree, cards) for name, tree in measures.items()}, cards == 0
    else:
        found, missing = by_seat(measures, cards), cards[:, 0] == 0
    if not missing.any():
        return pd.DataFrame(found, index=column.index, copy=False)
    gapped = {name: pd.arrays.IntegerArray(each, missing.copy()) for name, each in found.items()}
    return pd.DataFrame(gapped, index=column.index, copy=False)


def _column(hands: object) -> "pd.Series[str]":
    if isinstance(hands, pd.Series):
        return hands if isinstance(hands.dtype, pd.StringDtype) else hands.astype(object)
    if isinstance(hands, Mapping) or getattr(hands, "ndim", 1) > 1 or isinstance(hands, pa.Table):
        raise InputError(tr("A whole table was given where a list is needed. Give one column."))
    if isinstance(hands, pa.Array | pa.ChunkedArray):
        return _column(hands.to_pandas())
    is_alone = isinstance(hands, str | bytes) or getattr(hands, "ndim", 1) == 0
    if is_alone or isinstance(hands, Set) or not isinstance(hands, Iterable):
        hands = read.members(hands)
    return pd.Series(list(hands), dtype=object)


def _texts(column: "pd.Series[str]") -> pa.LargeStringArray:
    try:
        texts = pa.array(column, pa.large_string(), from_pandas=True)
    except (pa.ArrowException, UnicodeError):
        texts = pa.array(list(map(_text, range(len(column)), column)), pa.large_string())
    return texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts


def _text(position: int, value: object) -> str | None:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if value is None or value is pd.NA or isinstance(value, float | np.floating) and value != value:
        return None
    with located(_place(position)):
        raise InputError(
            tr('{value} is not a hand. Give text, such as "AKT95.A7.Q86.".', value=quoted(value))
        )


def _place(position: int) -> str:
    return tr("At position {position:,}, counting from 0", position=position)


def _cards(texts: pa.LargeStringArray) -> Hands:
    """A set of cards for each hand, or a row of four for each deal. What is missing is 0."""
    filled = pc.greater(pc.binary_length(pc.utf8_trim_whitespace(texts)), 0).fill_null(False)
    is_filled = filled.to_numpy(zero_copy_only=False)
    are_deals = is_filled.any() and _is_deal(texts[int(is_filled.argmax())].as_py())
    in_bulk = bulk.deals_of if are_deals else bulk.hands_of
    starts = range(0, max(len(texts), 1), CHUNK)
    cards = np.concatenate([in_bulk(texts[start : start + CHUNK]) for start in starts])
    left = np.flatnonzero(is_filled & ((cards[:, 0] if are_deals else cards) == 0))
    parse = parse_deal if are_deals else functools.lru_cache(CHUNK)(_one_hand)
    for position, text in zip(left.tolist(), texts.take(left).to_pylist(), strict=True):
        try:
            cards[position] = parse(text)
        except InputError:
            with located(_place(position)):
                raise
    return cards


def _is_deal(text: str) -> bool:
    return text.count(".") >= DOTS_OF_A_DEAL


def _one_hand(text: str) -> int:
    if _is_deal(text):
        raise InputError(tr("this is a whole deal, among single hands. Measure each kind apart."))
    return parse_hand(text)
