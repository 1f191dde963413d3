"""Closing the gaps that played cards leave in a set, and opening them again."""

from typing import Any

from fouine_sim.jit.cpu import has_fast_pdep
from fouine_sim.jit.instructions import INT64, call_named, primitive

STRIDES = (1, 2, 4, 8, 16, 32)


def _movers(builder: Any, among: Any) -> list[Any]:
    """For each stride, the bits that drop by it: those with that digit in their count of gaps."""
    gaps, movers = builder.not_(among), []
    for stride in STRIDES:
        odd = gaps
        for reach in STRIDES:
            odd = builder.xor(odd, builder.shl(odd, INT64(reach)))
        movers.append(builder.and_(among, odd))
        among = _drop(builder, among, movers[-1], stride)
        gaps = builder.and_(gaps, builder.not_(odd))
    return movers


def _drop(builder: Any, word: Any, movers: Any, stride: int) -> Any:
    moving = builder.and_(word, movers)
    return builder.or_(builder.xor(word, moving), builder.lshr(moving, INT64(stride)))


def _emit_packed(context: Any, builder: Any, word: Any, among: Any) -> Any:
    if has_fast_pdep(context):
        return call_named(builder, "llvm.x86.bmi.pext.64", INT64, word, among)
    word = builder.and_(word, among)
    for stride, movers in zip(STRIDES, _movers(builder, among), strict=True):
        word = _drop(builder, word, movers, stride)
    return word


def _emit_unpacked(context: Any, builder: Any, word: Any, among: Any) -> Any:
    if has_fast_pdep(context):
        return call_named(builder, "llvm.x86.bmi.pdep.64", INT64, word, among)
    for stride, movers in zip(STRIDES[::-1], _movers(builder, among)[::-1], strict=True):
        risen = builder.and_(builder.shl(word, INT64(stride)), movers)
        word = builder.or_(builder.and_(word, builder.not_(movers)), risen)
    return builder.and_(word, among)


def _places(among: int) -> list[int]:
    return [place for place in range(64) if among >> place & 1]


@primitive(_emit_packed)
def packed(cards: int, among: int) -> int:
    """A bit for each card of `among`, from the lowest up, set if it is one of `cards`."""
    return sum((cards >> place & 1) << index for index, place in enumerate(_places(among)))


@primitive(_emit_unpacked)
def unpacked(bits: int, among: int) -> int:
    """The cards of `among` that `packed` turned into these bits."""
    return sum((bits >> index & 1) << place for index, place in enumerate(_places(among)))
