"""A record type whose short arrays are read without an address, so that they stay in registers.

`view.void_in[seat]` would otherwise force the whole view into memory, and a loop over tables out of
vector lanes.
"""

import operator
from collections.abc import Collection
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model
from numba.np.arrayobj import fix_integer_index

from fouine_sim.jit.records import Record

LONGEST = 4


class ShortArray(types.NestedArray):
    def __init__(self, dtype: Any, shape: tuple[int, ...]) -> None:
        super().__init__(dtype, shape)
        self.name = f"short array({dtype}, {shape})"


register_model(ShortArray)(models.NestedArrayModel)


@lower_builtin(operator.getitem, ShortArray, types.Integer)
def _item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, index_kind = signature.args
    index, size = context.cast(builder, values[1], index_kind, types.intp), kind.shape[0]
    index = fix_integer_index(context, builder, index_kind, index, index.type(size))
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, index.type(size))
    start = context.make_array(kind)(context, builder, values[0]).data
    items = [builder.load(builder.gep(start, [ir.IntType(32)(place)])) for place in range(size)]
    found = items[0]
    for place in range(1, size):
        found = builder.select(
            builder.icmp_signed("==", index, index.type(place)), items[place], found
        )
    return found


def type_for_registers(record: type[Record], without: Collection[str] = ()) -> types.Record:
    """The record's compiled type, without some fields."""
    fields, offset = [], 0
    for name, kind in record.compiled_type().members:
        if name in without:
            continue
        if isinstance(kind, types.NestedArray) and kind.nitems <= LONGEST:
            kind = ShortArray(kind.dtype, kind.shape)
        fields.append((name, {"type": kind, "offset": offset}))
        offset += record.DTYPE[name].itemsize
    return types.Record(fields, offset, aligned=True)
