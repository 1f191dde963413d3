"""Standard output and error that survive a narrow encoding and a reader who leaves early."""

import codecs
import contextlib
import logging
import os
import sys
import unicodedata

from fouine_sim.errors import RunError

PLAIN = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "±": "+/-", "≥": ">=", "≤": "<=", "≠": "!="}


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = "".join(PLAIN.get(each, each) for each in error.object[error.start : error.end])
    bare = (
        each for each in unicodedata.normalize("NFKD", letters) if not unicodedata.combining(each)
    )
    return "".join(bare).encode("ascii", "replace").decode(), error.end


def prepare() -> None:
    codecs.register_error("fouine-plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="fouine-plain")
    logging.raiseExceptions = False
    notices = logging.getLogger("fouine_sim")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    # With a read-only home, matplotlib finds another folder, and says so at length.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    # Dask's own complaints come with tracebacks, and ours say the same more plainly.
    os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")


def show(text: str) -> None:
    if sys.stdout is None:
        return
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Or Python would try again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise RunError(f"Could not write the output: {error.strerror}.") from None


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, AttributeError):
            stream.flush()
