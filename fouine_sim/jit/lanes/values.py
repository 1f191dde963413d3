"""The stand-ins: a short number, a truth or a 64-bit word at each of sixteen tables."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir

from fouine_sim.jit.instructions import INT16, INT32, call_named
from fouine_sim.jit.lanes import branches

LANES = 16
SHORTS, TRUTHS = ir.VectorType(INT16, LANES), ir.VectorType(ir.IntType(1), LANES)

_StandIn: Any = object  # to a type checker, they go wherever an int does


def shuffled(builder: Any, places: Iterable[int], first: Any, second: Any = None) -> Any:
    """These places of one vector, or of two end to end."""
    mask = ir.VectorType(INT32, len(places := list(places)))(places)
    return builder.shuffle_vector(first, first if second is None else second, mask)


def repeated(builder: Any, value: Any, times: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(ir.Undefined), value, INT32(0))
    return shuffled(builder, [0] * times, single)


def within(builder: Any, vector: Any, least: int, most: int) -> Any:
    kind = vector.type
    for name, bound in (("smax", least), ("smin", most)):
        intrinsic = f"llvm.{name}.v{kind.count}{kind.element}"
        vector = call_named(builder, intrinsic, kind, vector, kind([bound] * kind.count))
    return vector


def _once(builder: Any, instruction: str, *operands: Any) -> "Lanes":
    """A function that branches is run several times, and its repeats would slow compiling."""
    written = vars(builder.block).setdefault("written", {})
    if (key := (instruction, *map(id, operands))) not in written:
        written[key] = getattr(builder, instruction)(*operands)
    return Lanes(builder, written[key])


def _arithmetic(instruction: str, swapped: bool = False) -> Callable[[Any, Any], Any]:
    def apply(self: "Lanes", other: Any) -> Any:
        if isinstance(other, Words):
            return NotImplemented
        logical = instruction in ("and_", "or_", "xor") and _is_truth(self) and _is_truth(other)
        operands = [_vector(self.builder, each, logical) for each in (self, other)]
        return _once(self.builder, instruction, *(reversed(operands) if swapped else operands))

    return apply


def _comparison(sign: str) -> Callable[[Any, Any], Any]:
    def apply(self: "Lanes", other: Any) -> "Lanes":
        operands = (_vector(self.builder, each) for each in (self, other))
        return _once(self.builder, "icmp_signed", sign, *operands)

    return apply


class Lanes(_StandIn):
    """Numbers of 16 bits, or truths, which count as 0 and 1."""

    def __init__(self, builder: Any, vector: Any) -> None:
        self.builder, self.vector = builder, vector

    __add__ = __radd__ = _arithmetic("add")
    __mul__ = __rmul__ = _arithmetic("mul")
    __and__ = __rand__ = _arithmetic("and_")
    __or__ = __ror__ = _arithmetic("or_")
    __xor__ = __rxor__ = _arithmetic("xor")
    __sub__, __rsub__ = _arithmetic("sub"), _arithmetic("sub", swapped=True)
    __lshift__, __rlshift__ = _arithmetic("shl"), _arithmetic("shl", swapped=True)
    __rshift__, __floordiv__ = _arithmetic("ashr"), _arithmetic("udiv")
    __eq__, __ne__ = _comparison("=="), _comparison("!=")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))

    def __neg__(self) -> "Lanes":
        return self.__rsub__(0)

    def __invert__(self) -> "Lanes":
        return self ^ -1

    def __bool__(self) -> bool:
        return branches.decide(self if _is_truth(self) else self != 0)

    def named(self, intrinsic: str, *others: Any) -> "Lanes":
        """What one of LLVM's own functions, such as "smax", gives."""
        operands = (_vector(self.builder, each) for each in (self, *others))
        name = f"llvm.{intrinsic}.v{LANES}i16"
        return Lanes(self.builder, call_named(self.builder, name, SHORTS, *operands))

    def filled_down(self) -> "Lanes":
        """With every bit below the highest set too."""
        return functools.reduce(lambda bits, places: bits | bits >> places, (1, 2, 4, 8), self)

    def choose(self, chosen: Any, other: Any) -> Any:
        """`chosen` at the tables where this is true, and `other` at the rest."""
        if chosen is other:
            return chosen
        if isinstance(chosen, tuple):
            return tuple(map(self.choose, chosen, other))
        if isinstance(chosen, Words) or isinstance(other, Words):
            return Words(map(self.choose, quarters_of(chosen), quarters_of(other)))
        logical = _is_truth(chosen) and _is_truth(other)
        operands = (_vector(self.builder, each, logical) for each in (chosen, other))
        return _once(self.builder, "select", self.vector, *operands)


def _is_truth(value: Any) -> bool:
    return value.vector.type == TRUTHS if isinstance(value, Lanes) else isinstance(value, bool)


def _vector(builder: Any, value: Lanes | int, as_truths: bool = False) -> Any:
    if isinstance(value, Lanes):
        widened = _is_truth(value) and not as_truths
        return builder.zext(value.vector, SHORTS) if widened else value.vector
    if not -(2**15) <= value < 2**15:
        raise OverflowError(f"{value} does not fit in a lane")
    return _constant(int(value), as_truths)


@functools.cache
def _constant(value: int, as_truths: bool) -> Any:
    return (TRUTHS if as_truths else SHORTS)([value] * LANES)


def as_lanes(builder: Any, value: Lanes | int) -> Lanes:
    return Lanes(builder, _vector(builder, value))


def _by_quarters(method: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: Words(
        getattr(own, method)(theirs)
        for own, theirs in zip(self.quarters, quarters_of(other), strict=True)
    )


class Words(_StandIn):
    """A register for each 16 bits of a word, as for each suit of a set of cards.

    Nothing carries from one quarter to the next, and `>` lays a word's quarters over each other.
    So both are right only for words that keep to one quarter, and the same one.
    """

    def __init__(self, quarters: Iterable[Lanes]) -> None:
        self.quarters = tuple(quarters)

    __and__ = __rand__ = _by_quarters("__and__")
    __or__ = __ror__ = _by_quarters("__or__")
    __xor__ = __rxor__ = _by_quarters("__xor__")
    __add__ = __radd__ = _by_quarters("__add__")

    def __neg__(self) -> "Words":
        return Words(-each for each in self.quarters)

    def __invert__(self) -> "Words":
        return Words(~each for each in self.quarters)

    def __mul__(self, times: int) -> "Words":
        return Words(each * times for each in self.quarters)

    def __lshift__(self, places: int) -> "Words":
        return Words(each << places for each in self.quarters)

    def __rshift__(self, places: int) -> "Words":
        return Words(each >> places for each in self.quarters)

    @property
    def overlaid(self) -> Lanes:
        first, second, third, fourth = self.quarters
        return (first | second) | (third | fourth)

    def __eq__(self, other: Any) -> Any:
        return (self ^ other).overlaid == 0

    def __ne__(self, other: Any) -> Any:
        return (self ^ other).overlaid != 0

    def __gt__(self, other: "Words | int") -> Lanes:
        return self.overlaid > (self & 0 | other).overlaid

    def __lt__(self, other: "Words | int") -> Lanes:
        return self.overlaid < (self & 0 | other).overlaid

    def __bool__(self) -> bool:
        return bool(self != 0)


def quarters_of(word: Words | int) -> tuple[Any, ...]:
    if isinstance(word, Words):
        return word.quarters
    return tuple(((word >> shift) + 2**15 & 0xFFFF) - 2**15 for shift in (0, 16, 32, 48))
