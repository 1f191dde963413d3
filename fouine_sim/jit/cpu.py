"""What the CPU that code is being compiled for can do."""

from typing import Any

# These have pdep and pext, but take hundreds of cycles over them.
SLOW_PDEP = ("bdver4", "znver1", "znver2")


def has(context: Any, feature: str) -> bool:
    """`feature` is as LLVM names it, such as "avx2"."""
    return f"+{feature}" in context.codegen().magic_tuple()[2].split(",")


def has_fast_pdep(context: Any) -> bool:
    return has(context, "bmi2") and context.codegen().magic_tuple()[1] not in SLOW_PDEP
