"""The command's `main`, run inside the test's process, with all that it changes put back."""

import contextlib
import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
from unittest import mock

from fouine_sim.cli import main

SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK", "SIGPIPE")
    if hasattr(signal, name)
]


def run_here(words):
    with contextlib.ExitStack() as stack:
        out, notices = (
            stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8")) for _ in range(2)
        )
        with _kept_settings(), _into(out, "stdout", 1), _into(notices, "stderr", 2):
            status = _status(words)
        out.seek(0)
        notices.seek(0)
        return subprocess.CompletedProcess(words, status, out.read(), notices.read())


def _status(words):
    with mock.patch("sys.argv", ["fouine-sim", *words]), mock.patch("os._exit", sys.exit):
        try:
            main()
        except SystemExit as leaving:
            return leaving.code or 0


@contextlib.contextmanager
def _into(file, name, number):
    """Compiled code writes to the descriptor, so that is redirected as well as Python's stream."""
    was = os.dup(number)
    os.dup2(file.fileno(), number)
    try:
        with (
            open(number, "w", buffering=1, encoding="utf-8", closefd=False) as stream,
            mock.patch.multiple(sys, **{name: stream, f"__{name}__": stream}),
        ):
            yield
    finally:
        os.dup2(was, number)
        os.close(was)


@contextlib.contextmanager
def _kept_settings():
    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ))
        for owner, name in ((sys, "unraisablehook"), (logging, "raiseExceptions")):
            stack.callback(setattr, owner, name, getattr(owner, name))
        for number in SIGNALS:
            stack.callback(signal.signal, number, signal.getsignal(number) or signal.SIG_DFL)
        for logger in map(logging.getLogger, ("fouine_sim", "matplotlib")):
            stack.callback(logger.setLevel, logger.level)
            lists = {"handlers": logger.handlers[:], "filters": logger.filters[:]}
            stack.enter_context(mock.patch.multiple(logger, propagate=logger.propagate, **lists))
        yield


if __name__ == "__main__":
    json.dump([vars(run_here(words)) for words in json.load(sys.stdin)], sys.stdout)
