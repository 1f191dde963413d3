"""The loop over tables, and how its stand-ins read and write arrays and records."""

from collections.abc import Callable
from typing import Any, ClassVar, get_args, get_type_hints

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fouine_sim.jit.instructions import INT8, INT16, INT32, INT64, call_named
from fouine_sim.jit.lanes.branches import note_a_store
from fouine_sim.jit.lanes.forms import in_lanes
from fouine_sim.jit.lanes.values import (
    LANES,
    SHORTS,
    Lanes,
    Words,
    as_lanes,
    quarters_of,
    repeated,
    shuffled,
    within,
)
from fouine_sim.jit.records import Record

INTS, QUARTERS = ir.VectorType(INT32, LANES), ir.VectorType(INT16, 4 * LANES)


class LanesOnly(Record):
    """A record that only lanes use, so its words can lie in memory as they do in registers."""

    SPLIT: ClassVar[bool] = True


def for_tables(step: Callable[..., Any]) -> Callable[..., Any]:
    """Makes `step(table, ...)` a loop, `step(first, last, ...)`, which adds up what it returns.

    It is for compiled code. It runs on past `last`, to a whole number of registers, so arrays need
    room for that. The table must be an array's last index, and the other indices be the same at all
    tables. Each lane adds in 16 bits.
    """

    _table, *hints, returned = get_type_hints(step).values()
    sums = len(get_args(returned))
    result = types.UniTuple(types.int64, sums) if sums else types.int64

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, last, packed = values
        given = zip(hints, signature.args[2], cgutils.unpack_tuple(builder, packed), strict=True)
        arguments = [_stand_in(context, builder, *each) for each in given]
        totals = [cgutils.alloca_once_value(builder, SHORTS(None)) for _ in range(sums or 1)]
        with cgutils.for_range_slice(builder, first, last, INT64(LANES)) as (start, _):
            table = _Tables(builder, start)
            found = in_lanes(step)(table, *arguments)
            for total, more in zip(totals, found if sums else [found], strict=True):
                if more is not None:
                    counted = (table < _number(builder, last)).choose(more, 0)
                    builder.store((counted + Lanes(builder, builder.load(total))).vector, total)
        added = [_across_lanes(builder, builder.load(total)) for total in totals]
        return context.make_tuple(builder, result, added) if sums else added[0]

    @intrinsic
    def loop(_typing: Any, first: Any, last: Any, *kinds: Any) -> Any:
        return result(types.int64, types.int64, types.StarArgTuple.from_types(kinds)), emit

    return loop


def _across_lanes(builder: Any, shorts: Any) -> Any:
    name = f"llvm.vector.reduce.add.v{LANES}i32"
    return builder.sext(call_named(builder, name, INT32, builder.sext(shorts, INTS)), INT64)


def _stand_in(context: Any, builder: Any, hint: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Record):
        return _Fields(builder, value, hint.DTYPE, getattr(hint, "SPLIT", False))
    if isinstance(kind, types.Array):
        start = context.make_array(kind)(context, builder, value).data
        return _Column(builder, start, np.dtype((str(kind.dtype), (1,))), False)
    value = context.cast(builder, value, kind, types.int64)
    if hint is Words:
        return Words(_number(builder, builder.lshr(value, INT64(n))) for n in (0, 16, 32, 48))
    return _number(builder, value)


def _number(builder: Any, value: Any) -> Lanes:
    return Lanes(builder, repeated(builder, builder.trunc(value, INT16), LANES))


class _Tables(Lanes):
    """The numbers of the tables in the lanes."""

    def __init__(self, builder: Any, first: Any) -> None:
        steps = Lanes(builder, SHORTS(list(range(LANES))))
        super().__init__(builder, (_number(builder, first) + steps).vector)
        self.first = first


def _moved(builder: Any, address: Any, size: Any) -> Any:
    return builder.gep(builder.bitcast(address, INT8.as_pointer()), [size], inbounds=True)


class _Fields:
    def __init__(self, builder: Any, address: Any, dtype: np.dtype[Any], split: bool) -> None:
        self._parts: Any = builder, address, dtype.fields, split

    def __getattr__(self, name: str) -> Any:
        builder, start, fields, split = self._parts
        kind, offset = fields[name][:2]
        address = _moved(builder, start, INT64(offset))
        if kind.shape or kind.names:
            return (_Column if kind.shape else _Fields)(builder, address, kind, split)
        return _number(builder, builder.load(builder.bitcast(address, INT64.as_pointer())))


class _Column:
    """Its 64-bit items are Words. Those of 32 bits are clipped to 16."""

    def __init__(self, builder: Any, address: Any, dtype: np.dtype[Any], split: bool) -> None:
        self.builder, self.start, self.split = builder, address, split
        self.size, self.shape = dtype.base.itemsize, dtype.shape

    def _address(self, index: Any, kind: ir.Type) -> Any:
        builder, (*rows, table) = self.builder, index if isinstance(index, tuple) else (index,)
        place = INT64(0)
        for row, length in zip(rows, self.shape[1:], strict=True):
            number = builder.extract_element(as_lanes(builder, row).vector, INT32(0))
            place = builder.mul(builder.add(place, builder.sext(number, INT64)), INT64(length))
        size = builder.mul(builder.add(place, table.first), INT64(self.size))
        return builder.bitcast(_moved(builder, self.start, size), kind.as_pointer())

    def __getitem__(self, index: Any) -> Lanes | Words:
        builder = self.builder
        if self.size == 2:
            return Lanes(builder, builder.load(self._address(index, SHORTS), align=2))
        if self.size == 4:
            wide = builder.load(self._address(index, INTS), align=4)
            return Lanes(builder, builder.trunc(within(builder, wide, -(2**15), 2**15 - 1), SHORTS))
        if self.split:
            start = self._address(index, SHORTS)
            places = (builder.gep(start, [INT32(n)]) for n in range(4))
            return Words(Lanes(builder, builder.load(each, align=8)) for each in places)
        return _split(builder, builder.load(self._address(index, QUARTERS), align=8))

    def __setitem__(self, index: Any, value: Any) -> None:
        builder = self.builder
        note_a_store()
        if self.size < 8:
            vector = as_lanes(builder, value).vector
            vector = vector if self.size == 2 else builder.sext(vector, INTS)
            builder.store(vector, self._address(index, vector.type), align=self.size)
            return
        quarters = [as_lanes(builder, each).vector for each in quarters_of(value)]
        if self.split:
            for n, quarter in enumerate(quarters):
                builder.store(
                    quarter, builder.gep(self._address(index, SHORTS), [INT32(n)]), align=8
                )
            return
        halves = (shuffled(builder, range(2 * LANES), *quarters[n : n + 2]) for n in (0, 2))
        order = (n * LANES + lane for lane in range(LANES) for n in range(4))
        builder.store(shuffled(builder, order, *halves), self._address(index, QUARTERS), align=8)


def _split(builder: Any, words: Any) -> Words:
    """In steps that each suit one instruction. Asked for at once, it takes three times as many."""
    pairs, fours = ir.VectorType(INT32, LANES // 2), ir.VectorType(INT64, LANES // 4)
    paired = (0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15)
    parts = (shuffled(builder, range(n, n + LANES), words) for n in range(0, 4 * LANES, LANES))
    a, b, c, d = (builder.bitcast(shuffled(builder, paired, each), pairs) for each in parts)
    quarters = []
    for half in ((0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15)):
        both = [builder.bitcast(shuffled(builder, half, *two), fours) for two in ((a, b), (c, d))]
        for places in ((0, 4, 2, 6), (1, 5, 3, 7)):
            mixed = builder.bitcast(shuffled(builder, places, *both), pairs)
            ordered = shuffled(builder, (0, 4, 1, 5, 2, 6, 3, 7), mixed)
            quarters.append(Lanes(builder, builder.bitcast(ordered, SHORTS)))
    return Words(quarters)
