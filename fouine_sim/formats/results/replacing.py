"""Writing a result where a file is already. Only an earlier result is replaced without a copy."""

from pathlib import Path

from fouine_sim.errors import InputError
from fouine_sim.files import notices, reading, run_files, writing
from fouine_sim.files.reading import PathLike
from fouine_sim.formats.results.loading import read_result

MAKER = "fouine-sim"
# Near the start of each page and chart of ours. A report in plain text has no such mark.
MARKS = {
    ".html": (
        b"content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'",
        b"content=\"default-src 'none'; img-src data: 'self'; style-src 'unsafe-inline'; "
        b"script-src 'sha256-",  # the coach's web app
    ),
    **dict.fromkeys((".png", ".svg", ".js", ".webmanifest"), (MAKER.encode(),)),
}
MARK_WITHIN = 2000


def write_result(path: PathLike, content: str | bytes) -> None:
    target = reading.named(path)
    writing.write(target, content, keep_old=target.exists() and not _is_ours(target))


def _is_ours(path: Path) -> bool:
    with run_files.one_run(apart=True), notices.held_back():
        try:
            if marks := MARKS.get(path.suffix.lower()):
                with reading.opened(path) as file:
                    start = file.read(MARK_WITHIN)
                return any(mark in start for mark in marks)
            read_result(path, lambda tables: "any")
        except InputError:
            return False
    return True
