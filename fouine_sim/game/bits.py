"""Operations on 64-bit words that a CPU does in an instruction or two."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from fouine_sim.jit.cpu import has_fast_pdep
from fouine_sim.jit.instructions import INT64, call_named, primitive
from fouine_sim.jit.lanes.forms import lanes_form_of
from fouine_sim.jit.lanes.values import Lanes, Words

INT128 = ir.IntType(128)
ALL = 2**64 - 1


def signed(value: int) -> int:
    """The int64 that `value` wraps round to."""
    return (value + 2**63 & ALL) - 2**63


def _product(builder: Any, a: Any, b: Any) -> tuple[Any, Any]:
    product = builder.mul(builder.zext(a, INT128), builder.zext(b, INT128))
    return builder.trunc(builder.lshr(product, INT128(64)), INT64), builder.trunc(product, INT64)


def _emit_nth_bit(context: Any, builder: Any, word: Any, n: Any) -> Any:
    if has_fast_pdep(context):
        return call_named(builder, "llvm.x86.bmi.pdep.64", INT64, builder.shl(INT64(1), n), word)
    place = INT64(0)
    for width in (32, 16, 8, 4, 2, 1):
        below = builder.ctpop(builder.and_(builder.lshr(word, place), INT64(2**width - 1)))
        beyond = builder.icmp_signed(">=", n, below)
        n = builder.select(beyond, builder.sub(n, below), n)
        place = builder.select(beyond, builder.add(place, INT64(width)), place)
    return builder.and_(builder.shl(INT64(1), place), word)


def _without_branch(builder: Any, condition: Any, a: Any, b: Any) -> Any:
    choice = builder.select(builder.icmp_signed("!=", condition, INT64(0)), a, b)
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


@primitive(lambda _, builder, word: builder.ctpop(word))
def count(word: int) -> int:
    """How many cards a set holds."""
    return (int(word) & ALL).bit_count()


@lanes_form_of(count)
def _count_in_lanes(word: Words | Lanes) -> int:
    parts = word.quarters if isinstance(word, Words) else (word,)
    return sum(part.named("ctpop") for part in parts)


@primitive(lambda _, builder, word: builder.cttz(word, cgutils.false_bit))
def lowest_index(word: int) -> int:
    """The place of the lowest bit; 64 for none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


@primitive(lambda _, builder, word: builder.sub(INT64(64), builder.ctlz(word, cgutils.false_bit)))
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
    builder.assume(builder.icmp_signed(">=", number, INT64(0)))
    return number


@primitive(_emit_as_index)
def as_index(number: int) -> int:
    """The number itself, with a promise that spares numba its test for a negative index."""
    return number


@primitive(lambda _, builder, a, b: _without_branch(builder, a, a, b))
def either(first: int, second: int) -> int:
    """`first or second`, with no branch for the CPU to guess wrong."""
    return first or second


@primitive(lambda _, builder, condition, word: _without_branch(builder, condition, word, INT64(0)))
def when(condition: int, word: int) -> int:
    """`word` if the condition holds, and else 0, likewise without a branch."""
    return word if condition else 0


@primitive(lambda _, builder, condition, a, b: _without_branch(builder, condition, a, b))
def pick(condition: int, chosen: int, other: int) -> int:
    """`chosen` if the condition holds, and else `other`, likewise."""
    return chosen if condition else other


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
