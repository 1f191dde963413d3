"""Why a strategy does not compile, in words about its author's own lines."""

import dis
import re
from pathlib import Path
from typing import Any

import numba
from numba import types

from fouine_sim.errors import InputError, quoted
from fouine_sim.language import tr
from fouine_sim.strategy.kinds import Decision, Player, Strategy

NOISE = ("Failed in nopython", "During:")


def check_returns(strategy: Strategy, function: Any) -> None:
    for signature in function.nopython_signatures:
        kind = signature.return_type
        if isinstance(kind.type if isinstance(kind, types.Optional) else kind, types.Integer):
            continue
        if isinstance(strategy, Player):
            cause = tr(
                "The player {name} returns {type}, but must return a card, as a whole number, on "
                "every path.",
                name=strategy.name,
                type=kind,
            )
        else:
            cause = tr(
                "The bidder {name} returns {type}, but must return a bid or PASS (a suit, when "
                "naming trump), as a whole number, on every path.",
                name=strategy.name,
                type=kind,
            )
        raise InputError(" ".join([cause, tr("Divide with //, not /.")]))


def not_compiled(strategy: Strategy, function: Any, error: Exception) -> InputError:
    """Compile the function alone, so that numba's message leaves our wrapping out."""
    try:
        more = map(numba.typeof, strategy.arguments())
        function.compile((strategy.view.compiled_type(), *more))
    except Exception as own:
        error = own
    check_returns(strategy, function)
    is_field = isinstance(error, KeyError) and bool(error.args)
    cause = [_missing_field(function.py_func, error.args[0])] if is_field else _shortened(error)
    heading = tr("The {kind} {name} does not compile.", kind=strategy.kind, name=strategy.name)
    advice = tr(
        "A strategy takes one argument, the view, and then its data= if it has any. It may use "
        "numbers, arrays that it only reads, @njit helpers, other strategies, and these fields of "
        "the view: {fields}. For anything else, add compile=False.",
        fields=", ".join(strategy.view.DTYPE.names or ()),
    )
    return InputError("\n".join([heading, *cause, advice]))


def _missing_field(function: Decision, name: str) -> str:
    """numba gives only the name."""
    places = [step.positions for step in dis.get_instructions(function) if step.argval == name]
    if not places or not places[0]:
        return tr("Its view has no field {name}.", name=quoted(name))
    return tr(
        "Its view has no field {name} ({file}, line {line}).",
        name=quoted(name),
        file=Path(function.__code__.co_filename).name,
        line=places[0].lineno,
    )


def _shortened(error: Exception) -> list[str]:
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    text = re.sub(r"Record\(.*?;\d+;\w+\)", "view", text)
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(NOISE)]
    return lines if len(lines) <= 14 else [*lines[:8], "...", *lines[-5:]]
