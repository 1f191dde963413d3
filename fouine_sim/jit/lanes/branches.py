"""An `if` that tables answer differently: its function is run each way, and each table picks.

All that follows the `if` in that function is then worked out twice, so keep such an `if` last.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass
class _Run:
    answers: list[bool]  # to the first conditions that it meets. Later ones are taken to hold.
    later: list[Any] = field(default_factory=list)
    stores: bool = False


_runs: list[_Run] = []  # numba compiles on one thread at a time


def decide(condition: Any) -> bool:
    run = _runs[-1]
    if run.answers:
        return run.answers.pop(0)
    run.later.append(condition)
    return True


def note_a_store() -> None:
    for run in _runs:
        run.stores = True


def every_way(
    function: Callable[..., Any], arguments: Sequence[Any], answers: tuple[bool, ...] = ()
) -> Any:
    _runs.append(run := _Run(list(answers)))
    try:
        result = function(*arguments)
    finally:
        _runs.pop()
    if run.stores and (answers or run.later):
        raise TypeError(f"{function.__name__} stores, so it may not branch. Use `pick`.")
    for held, condition in reversed(list(enumerate(run.later))):
        other = every_way(function, arguments, (*answers, *[True] * held, False))
        result = condition.choose(result, other)
    return result
