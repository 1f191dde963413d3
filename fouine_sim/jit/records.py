"""Records that Python and compiled code share. Each is declared once, as typed fields."""

import ctypes
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, get_type_hints

import numba
import numpy as np

from fouine_sim.arrays import (
    FloatArray,
    Int16Array,
    Int32Array,
    Int64Array,
    RecordArray,
    UInt8Array,
)

Address: TypeAlias = int
_ITEMS = {
    Int64Array: np.int64,
    Int32Array: np.int32,
    Int16Array: np.int16,
    UInt8Array: np.uint8,
    FloatArray: np.float64,
}

if TYPE_CHECKING:
    Scalar = object
else:
    Scalar = np.void


class Record(Scalar):
    """A field is an `int`, which is 64 bits, or another record, or one of these:

    Annotated[int, np.int8]               a narrower number
    Annotated[Int64Array, 4, 64]          an array of that shape
    Annotated[RecordArray, Other, 100]    an array of records
    """

    DTYPE: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = {name: _dtype(hint) for name, hint in hints.items() if not name.isupper()}
        cls.DTYPE = np.dtype((cls, np.dtype(list(fields.items()), align=True)))
        for name, kind in fields.items():
            setattr(cls, name, _field(name, is_number=kind.kind in "iu"))

    if TYPE_CHECKING:

        def __getitem__(self, name: str) -> Any: ...
        def __setitem__(self, name: str, value: Any) -> None: ...

    @classmethod
    def many(cls, size: int) -> RecordArray:
        return np.ndarray(size, cls.DTYPE, aligned_bytes(size * cls.DTYPE.itemsize))

    @classmethod
    def new(cls, **values: object) -> Self:
        """Fields that are not given are zero."""
        record = cls.many(1)[0]
        for name, value in values.items():
            record[name] = value
        return record

    @classmethod
    def compiled_type(cls) -> Any:
        return numba.from_dtype(cls.DTYPE)

    def copy(self) -> Self:
        return np.array([self], self.DTYPE)[0]


def _dtype(hint: Any) -> np.dtype[Any]:
    if not hasattr(hint, "__metadata__"):
        return np.dtype(np.int64) if hint is int else hint.DTYPE
    kind, more = hint.__origin__, hint.__metadata__
    if kind is int:
        return np.dtype(more[0])
    if kind == RecordArray:
        return np.dtype((more[0].DTYPE, more[1:]))
    return np.dtype((_ITEMS[kind], more))


def _field(name: str, is_number: bool) -> property:
    def get(record: Record) -> object:
        return int(record[name]) if is_number else record[name]

    def put(record: Record, value: object) -> None:
        record[name] = value

    return property(get, put)


def aligned_bytes(size: int) -> UInt8Array:
    """Zeros that start on a cache line, as vector loads prefer."""
    spare = np.zeros(size + 64, np.uint8)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(spare.data)) % 64
    return spare[start : start + size]


def address_of(record: Record) -> Address:
    return np.frombuffer(record, np.uint8).ctypes.data  # type: ignore[call-overload]
