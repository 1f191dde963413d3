"""A folder for each command. Its command.py runs it, and holds the record that is found here."""

import importlib
import pkgutil
from collections.abc import Set

from fouine_sim.errors import InputError, quoted
from fouine_sim.files.reading import PathLike
from fouine_sim.findings import Findings
from fouine_sim.formats.results.loading import read_result
from fouine_sim.language import tr
from fouine_sim.report.blocks import Block
from fouine_sim.report.command import Command
from fouine_sim.report.result import Result


def names() -> list[str]:
    return [each.name for each in pkgutil.iter_modules(__path__)]


def named(name: str) -> Command:
    """A later version may have saved the result of one that we lack. Its tables still open."""
    if name not in names():
        return Command(name, (), _no_report)
    return importlib.import_module(f"{__name__}.{name}.command").COMMAND


def _no_report(found: Findings) -> list[Block]:
    message = tr(
        "This version has no command {name}. Upgrade fouine-sim.", name=quoted(found.command)
    )
    raise InputError(message)


def load(path: PathLike) -> Result:
    found = read_result(path, _maker_of)
    command = named(found.command)
    for name in command.may_be_empty:
        found.rows.setdefault(name, [])  # a CSV has no trace of an empty table
    return Result(found, command)


def _maker_of(tables: Set[str]) -> str | None:
    """The command that these tables fit best, for a file that does not name it."""

    def fit(command: Command) -> tuple[int, bool, int]:
        return len(tables & set(command.tables)), command.tables[0] in tables, -len(command.tables)

    best = max(map(named, names()), key=fit)
    return best.name if tables & set(best.tables) else None
