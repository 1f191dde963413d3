"""Closing the gaps that played cards leave in a set, and opening them again."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from fouine_sim.game.bits import WORD
from fouine_sim.jit import primitive
from fouine_sim.jit.cpu import has_fast_pdep

STRIDES = (1, 2, 4, 8, 16, 32)


def _instruction(context: Any, builder: Any, name: str) -> Any:
    if not has_fast_pdep(context):
        return None
    kind = ir.FunctionType(WORD, [WORD, WORD])
    return cgutils.get_or_insert_function(builder.module, kind, f"llvm.x86.bmi.{name}.64")


def _movers(builder: Any, among: Any) -> list[Any]:
    """For each stride, the bits that drop by it: those with that digit in their count of gaps."""
    gaps, movers = builder.not_(among), []
    for stride in STRIDES:
        odd = gaps
        for reach in STRIDES:
            odd = builder.xor(odd, builder.shl(odd, WORD(reach)))
        movers.append(builder.and_(among, odd))
        among = _drop(builder, among, movers[-1], stride)
        gaps = builder.and_(gaps, builder.not_(odd))
    return movers


def _drop(builder: Any, word: Any, movers: Any, stride: int) -> Any:
    moving = builder.and_(word, movers)
    return builder.or_(builder.xor(word, moving), builder.lshr(moving, WORD(stride)))


def _emit_packed(context: Any, builder: Any, word: Any, among: Any) -> Any:
    if pext := _instruction(context, builder, "pext"):
        return builder.call(pext, [word, among])
    word = builder.and_(word, among)
    for stride, movers in zip(STRIDES, _movers(builder, among), strict=True):
        word = _drop(builder, word, movers, stride)
    return word


def _emit_unpacked(context: Any, builder: Any, word: Any, among: Any) -> Any:
    if pdep := _instruction(context, builder, "pdep"):
        return builder.call(pdep, [word, among])
    for stride, movers in zip(STRIDES[::-1], _movers(builder, among)[::-1], strict=True):
        risen = builder.and_(builder.shl(word, WORD(stride)), movers)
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
