"""Standard output and error that survive a narrow encoding and a reader who leaves early."""

import codecs
import contextlib
import errno
import logging
import os
import sys
import unicodedata
from collections.abc import Iterator
from typing import TextIO, cast

from fouine_sim.errors import RunError
from fouine_sim.files.failures import why
from fouine_sim.language import tr

PLAIN = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "±": "+/-", "≥": ">=", "≤": "<=", "≠": "!="}
PLAIN |= {"−": "-", "–": "-", "—": "-", "“": '"', "”": '"', "‘": "'", "’": "'", "œ": "oe"}
PLAIN |= {"«": '"', "»": '"', "Œ": "OE"}
STAND_INS = "fouine-plain"  # the name of our handler for errors of encoding
# Standard output, while a command runs and `sys.stdout` leads to standard error.
_RESULTS: list[TextIO] = []


class _GuardedStream:
    """A stream that goes quiet once it cannot be written. If `must_work`, it first says why."""

    def __init__(self, stream: TextIO, must_work: bool) -> None:
        self.stream, self.must_work = stream, must_work

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        with self._failing_once():
            self.stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._failing_once():
            self.stream.flush()

    @contextlib.contextmanager
    def _failing_once(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Or Python would try again on its way out, and complain.
            with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self.stream.fileno())
            # A reader may leave early. Windows tells of that with EINVAL.
            if self.must_work and error.errno not in (errno.EPIPE, errno.EINVAL):
                cause = why(error)
                raise RunError(tr("Could not write the output: {cause}.", cause=cause)) from None


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = "".join(PLAIN.get(each, each) for each in error.object[error.start : error.end])
    bare = (
        each for each in unicodedata.normalize("NFKD", letters) if not unicodedata.combining(each)
    )
    return "".join(bare).encode("ascii", "replace").decode(), error.end


codecs.register_error(STAND_INS, _stand_ins)


def _guarded(stream: TextIO | None, must_work: bool) -> TextIO:
    # This also takes the closed stream's descriptor, which a file of results would get otherwise.
    stream = stream or open(os.devnull, "w", encoding="utf-8")
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(errors=STAND_INS)
    return cast(TextIO, _GuardedStream(stream, must_work))


def prepare() -> None:
    sys.stdout = _guarded(sys.stdout, must_work=True)
    sys.stderr = _guarded(sys.stderr, must_work=False)
    logging.raiseExceptions = False
    notices = logging.getLogger("fouine_sim")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    # With a read-only home, matplotlib finds another folder, and says so at length.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    # Dask's own complaints come with tracebacks, and ours say the same more plainly.
    os.environ.setdefault("DASK_LOGGING__DISTRIBUTED", "critical")


@contextlib.contextmanager
def results_only() -> Iterator[None]:
    """Keep standard output for `show`. What a plug-in prints goes to standard error."""
    _RESULTS.append(sys.stdout)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        _RESULTS.pop()


def end_results() -> None:
    """Registered last, this runs first at exit: a plug-in's parting words follow no result."""
    if isinstance(sys.stdout, _GuardedStream):
        flush()
        sys.stdout = sys.stderr


def _output() -> TextIO:
    return _RESULTS[-1] if _RESULTS else sys.stdout


def spelled(text: str) -> str:
    """Text as `show` writes it, with a plain stand-in for whatever the encoding lacks."""
    encoding = _output().encoding or "utf-8"
    return text.encode(encoding, STAND_INS).decode(encoding)


def show(text: str) -> None:
    _output().write(spelled(text))
    _output().flush()


def flush() -> None:
    for stream in (*_RESULTS, sys.stdout, sys.stderr):
        with contextlib.suppress(RunError):
            stream.flush()
