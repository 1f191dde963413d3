"""Why a strategy does not compile, in words about its author's own lines."""

import dis
import re
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types

from fouine_sim.errors import InputError, quoted
from fouine_sim.strategy.views import PLAY_VIEW

WORDS = types.Array(types.int64, 1, "C")
NOISE = ("Failed in nopython", "During:")


def check_returns(who: str, function: Any, view: np.dtype[Any]) -> None:
    wanted = "a card" if view == PLAY_VIEW else "a bid or PASS (a suit, when naming trump)"
    for signature in function.nopython_signatures:
        kind = signature.return_type
        if not isinstance(kind.type if isinstance(kind, types.Optional) else kind, types.Integer):
            raise InputError(
                f"{who} returns {kind}, but must return {wanted}, as a whole number, on every "
                "path. Divide with //, not /."
            )


def not_compiled(
    who: str, function: Any, view: np.dtype[Any], takes_data: bool, error: Exception
) -> InputError:
    """Compile the function alone, so that numba's message leaves our wrapping out."""
    try:
        function.compile((numba.from_dtype(view), *[WORDS, WORDS] * takes_data))
    except Exception as own:
        error = own
    check_returns(who, function, view)
    is_field = isinstance(error, KeyError) and bool(error.args)
    cause = [_no_field(function.py_func, error.args[0])] if is_field else _gist(error)
    advice = (
        "A strategy takes one argument, and may use numbers, arrays, @njit helpers and "
        f"these fields of the view: {', '.join(view.names or ())}."
    )
    return InputError("\n".join([f"{who} does not compile.", *cause, advice]))


def _no_field(function: Any, name: str) -> str:
    """numba gives only the name."""
    places = [step.positions for step in dis.get_instructions(function) if step.argval == name]
    file = Path(function.__code__.co_filename).name
    where = f" ({file}, line {places[0].lineno})" if places and places[0] else ""
    return f"Its view has no field {quoted(name)}{where}."


def _gist(error: Exception) -> list[str]:
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    text = re.sub(r"Record\(.*?;\d+;\w+\)", "view", text)
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(NOISE)]
    return lines if len(lines) <= 14 else [*lines[:8], "...", *lines[-5:]]
