"""The fouine-sim command. Nothing here imports numba or pandas until a command runs."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
from typing import NoReturn

import click

from fouine_sim.cli import languages, shared, streams
from fouine_sim.cli.listing import COMMANDS, Grouped
from fouine_sim.cli.translated import Option
from fouine_sim.errors import FouineError, InputError
from fouine_sim.files import exits
from fouine_sim.language import marked, tr
from fouine_sim.version import __version__

log = logging.getLogger("fouine_sim")
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


@click.group(
    cls=Grouped,
    commands=COMMANDS,
    help=marked("""Deal and play millions of hands of La Fouine, to find out how to bid.

Start with: fouine-sim evaluate
"""),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    __version__,
    prog_name="fouine-sim",
    cls=Option,
    help=marked("Show the version and exit."),
)
@shared.lang
def cli() -> None:
    pass


def main() -> NoReturn:
    # Our own threads fill the cores, and a linear algebra pool would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing, compiling and drawing make millions of objects, and hardly any garbage.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    streams.prepare()
    sys.unraisablehook = _unraisable
    _stop_on_signals()
    with languages.as_asked(sys.argv[1:]):
        _run()


def _run() -> NoReturn:
    try:
        languages.check(sys.argv[1:])
        status = cli.main(prog_name="fouine-sim", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        _stopped()
    except FouineError as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            _stopped()
        log.error(tr("Error: {cause}", cause=error))
        status = BAD_INPUT if isinstance(error, InputError) else FAILED
    except MemoryError:
        log.error(tr("Error: out of memory. Use fewer --threads."))
        status = FAILED
    if status:
        _leave(status)
    atexit.register(streams.end_results)
    sys.exit(0)


def _stop_on_signals() -> None:
    """Being told to end, or losing the terminal, is as Ctrl-C. What nohup ignores stays ignored."""
    if threading.current_thread() is not threading.main_thread():
        return
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _interrupt)


def _interrupt(_number: int, _frame: object) -> None:
    # These signals often come twice, and the second must not cut the saving short.
    if not isinstance(sys.exception(), KeyboardInterrupt | click.Abort):
        raise KeyboardInterrupt


def _unraisable(problem: "sys.UnraisableHookArgs") -> None:
    """Ctrl-C may land in one of the compiler's callbacks, which cannot pass it on."""
    if isinstance(problem.exc_value, KeyboardInterrupt):
        _stopped()
    sys.__unraisablehook__(problem)


def _stopped() -> NoReturn:
    log.warning(tr("Stopped."))
    _leave(INTERRUPTED)


def _leave(status: int) -> NoReturn:
    """At once: threads may still be inside compiled code that an orderly exit would unload."""
    exits.tidy()
    streams.flush()
    os._exit(status)
