"""Writing files so that a failure loses nothing."""

import contextlib
import itertools
import os
import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from fouine_sim import limits
from fouine_sim.errors import InputError, RunError
from fouine_sim.files.reading import PathLike, named, read_bytes


def check_writable(path: PathLike) -> Path:
    """Refuse a file that cannot be written, before any work is done for it."""
    target = named(path)
    try:
        if target.is_dir():
            raise InputError(f"{target} is a folder. Name a file.")
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {target}: there is no folder {target.parent}. Make it.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {target}: it is read-only. Choose another name.")
        draft = _draft(target.resolve())
        draft.touch()
        draft.unlink()
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write {target}: {cause}. Choose another place.") from None
    return target


def _draft(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only once it is whole."""
    target = Path(path).expanduser().resolve()
    draft = _draft(target)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise RunError(
            f"Could not write {path}: {error.strerror or error}. Any earlier file is unchanged. "
            "Free some space, or choose another place."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write(path: PathLike, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def back_up(path: Path) -> Path:
    """A copy under the first name that is free, or that holds the same already."""
    content = read_bytes(path, limits.FILE_BYTES)
    copies = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    copy = next(each for each in copies if not each.exists() or each.read_bytes() == content)
    write(copy, content)
    return copy


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def check_apart(out: PathLike, inputs: Iterable[Any]) -> None:
    """Refuse to write a result over a file that the same command reads."""
    for other in inputs:
        if isinstance(other, str) and os.path.realpath(other) == os.path.realpath(out):
            raise InputError(
                f"--out would overwrite {other}, which this command uses. Name another."
            )
