"""Operations on 64-bit words that a CPU does in an instruction or two."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from fouine_sim.jit import primitive
from fouine_sim.jit.cpu import has_fast_pdep

WORD, DOUBLE = ir.IntType(64), ir.IntType(128)
ALL = 2**64 - 1


def signed(value: int) -> int:
    """The int64 that `value` wraps round to."""
    return (value + 2**63 & ALL) - 2**63


def _product(builder: Any, a: Any, b: Any) -> tuple[Any, Any]:
    product = builder.mul(builder.zext(a, DOUBLE), builder.zext(b, DOUBLE))
    return builder.trunc(builder.lshr(product, DOUBLE(64)), WORD), builder.trunc(product, WORD)


def _emit_nth_bit(context: Any, builder: Any, word: Any, n: Any) -> Any:
    if has_fast_pdep(context):
        kind = ir.FunctionType(WORD, [WORD, WORD])
        pdep = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        return builder.call(pdep, [builder.shl(WORD(1), n), word])
    place = WORD(0)
    for width in (32, 16, 8, 4, 2, 1):
        below = builder.ctpop(builder.and_(builder.lshr(word, place), WORD(2**width - 1)))
        beyond = builder.icmp_signed(">=", n, below)
        n = builder.select(beyond, builder.sub(n, below), n)
        place = builder.select(beyond, builder.add(place, WORD(width)), place)
    return builder.and_(builder.shl(WORD(1), place), word)


def _unguessed(builder: Any, condition: Any, a: Any, b: Any) -> Any:
    choice = builder.select(builder.icmp_signed("!=", condition, WORD(0)), a, b)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


@primitive(lambda _, builder, word: builder.ctpop(word))
def count(word: int) -> int:
    """How many cards a set holds."""
    return (int(word) & ALL).bit_count()


@primitive(lambda _, builder, word: builder.cttz(word, cgutils.false_bit))
def lowest_index(word: int) -> int:
    """The place of the lowest bit; 64 for none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


@primitive(lambda _, builder, word: builder.sub(WORD(64), builder.ctlz(word, cgutils.false_bit)))
def bit_length(word: int) -> int:
    """One more than the place of the highest bit; 0 for none."""
    return (int(word) & ALL).bit_length()


@primitive(_emit_nth_bit)
def nth_bit(word: int, n: int) -> int:
    """The bit that has `n` others below it."""
    for _ in range(n):
        word &= word - 1
    return word & -word


def _emit_as_index(_context: Any, builder: Any, number: Any) -> Any:
    builder.assume(builder.icmp_signed(">=", number, WORD(0)))
    return number


@primitive(_emit_as_index)
def as_index(number: int) -> int:
    """The number itself, with a promise that spares numba its test for a negative index."""
    return number


@primitive(lambda _, builder, a, b: _unguessed(builder, a, a, b))
def either(first: int, second: int) -> int:
    """`first or second`, with no branch for the CPU to guess wrong."""
    return first or second


@primitive(lambda _, builder, condition, word: _unguessed(builder, condition, word, WORD(0)))
def when(condition: int, word: int) -> int:
    """`word` if the condition holds, and else 0, likewise without a branch."""
    return word if condition else 0


@primitive(lambda _, builder, a, b: builder.add(a, b))
def wrapping_sum(a: int, b: int) -> int:
    return signed(int(a) + int(b))


@primitive(lambda _, builder, a, b: builder.mul(a, b))
def low_product(a: int, b: int) -> int:
    return signed(int(a) * int(b))


@primitive(lambda _, builder, a, b: _product(builder, a, b)[0])
def high_product(a: int, b: int) -> int:
    """The upper half of the unsigned product: with a random `a`, a number below `b`."""
    return signed((int(a) & ALL) * (int(b) & ALL) >> 64)


@primitive(lambda _, builder, a, b: builder.xor(*_product(builder, a, b)))
def folded_product(a: int, b: int) -> int:
    return high_product(a, b) ^ low_product(a, b)
