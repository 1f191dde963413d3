"""Printing a command's result, and saving it."""

import contextlib
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fouine_sim.cli import streams
from fouine_sim.errors import FouineError
from fouine_sim.files import run_files
from fouine_sim.language import tr

if TYPE_CHECKING:
    from fouine_sim.report.result import Result


def check_save(path: str | None, command: str) -> None:
    """Refuse, before any work, a file in which the result could not be saved."""
    from fouine_sim import commands
    from fouine_sim.report.result import check_out

    if path is not None:
        check_out(path, commands.named(command))
        run_files.will_write(path)


def show(result: "Result", format: str | None, save: str | None = None) -> None:
    from fouine_sim.report.result import printed

    if save is not None:
        with shown_if_unsaved(format):
            result.save(save)
        announce(save)
    streams.show(printed(result, format or "table", streams.spelled))


@contextlib.contextmanager
def shown_if_unsaved(format: str | None) -> Iterator[None]:
    """Even if its file fails, the answer is not lost."""
    from fouine_sim.report.result import Result

    try:
        yield
    except FouineError as error:
        if isinstance(error.unsaved, Result):
            show(error.unsaved, format)
        raise


def announce(path: str | None) -> None:
    # A mended card says so itself.
    if path is not None and not path.lower().endswith(".toml"):
        logging.getLogger("fouine_sim").info(tr("Wrote {path}.", path=path))
