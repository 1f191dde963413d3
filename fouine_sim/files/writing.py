"""Writing files so that a failure loses nothing."""

import contextlib
import filecmp
import itertools
import logging
import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from fouine_sim import limits
from fouine_sim.errors import InputError, RunError
from fouine_sim.files import exits
from fouine_sim.files.failures import why
from fouine_sim.files.reading import PathLike, named, read_bytes
from fouine_sim.language import tr

log = logging.getLogger("fouine_sim")
WINDOWS = os.name == "nt"
# Where the draft went for each file that could not be replaced. A checkpoint tries every second.
_SET_ASIDE: dict[Path, Path] = {}


def check_writable(path: PathLike) -> Path:
    """Refuse a file that cannot be written, before any work is done for it."""
    target = named(path)
    try:
        if target.is_dir():
            raise InputError(tr("{path} is a folder. Name a file.", path=target))
        if not target.parent.is_dir():
            message = tr(
                "Cannot write {path}: there is no folder {folder}. Make it.",
                path=target,
                folder=target.parent,
            )
            raise InputError(message)
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(
                tr("Cannot write {path}: it is read-only. Choose another name.", path=target)
            )
        draft = _draft(target.resolve())
        draft.touch()
        draft.unlink()
        check_not_held(target)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            tr("Cannot write {path}: {cause}. Choose another place.", path=target, cause=why(error))
        ) from None
    return target


def check_not_held(path: Path) -> None:
    """Windows cannot replace a file that a program has open. Nor can it rename one, to itself."""
    if not WINDOWS or not path.is_file():
        return
    try:
        _rename(path, path)
    except PermissionError:
        message = tr(
            "Cannot write {path}: it is open in another program, such as Excel. "
            "Close it, or choose another name.",
            path=path,
        )
        raise InputError(message) from None


def _draft(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")


def _rename(source: Path, target: Path) -> None:
    """On Windows, a virus scanner may hold a new file for a moment."""
    for _ in range(4 if WINDOWS else 0):
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(0.05)
    os.replace(source, target)


@contextlib.contextmanager
def replacing(path: PathLike, keep_old: bool = False) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only once it is whole.

    With `keep_old`, an earlier file that differs from it is renamed to a numbered .bak.
    """
    target = Path(path).expanduser().resolve()
    draft, whole = _draft(target), False
    try:
        with exits.if_cut_short(draft.unlink):
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
        whole = True
        if target.exists():
            # Some file systems have no modes to keep.
            with contextlib.suppress(OSError):
                draft.chmod(target.stat().st_mode)
        if keep_old and target.is_file() and target.stat().st_size and not _same(target, draft):
            kept = _trade(draft, target)
            log.info(tr("The earlier {path} is kept as {kept}.", path=path, kept=kept.name))
        else:
            _rename(draft, target)
    except OSError as error:
        if whole and draft.exists():
            message = tr(
                "Could not replace {path}: {cause}. It may be open in another program, and is "
                "unchanged. The new file is kept as {kept}.",
                path=path,
                cause=why(error),
                kept=_set_aside(draft, target, reuse=not keep_old),
            )
        else:
            whole = False
            message = tr(
                "Could not write {path}: {cause}. Any earlier file is unchanged. "
                "Free some space, or choose another place.",
                path=path,
                cause=why(error),
            )
        raise RunError(message) from None
    except BaseException:
        whole = False
        raise
    finally:
        if not whole:
            with contextlib.suppress(OSError):
                draft.unlink()


def _trade(draft: Path, target: Path) -> Path:
    """Put the draft in the place of the target, and give the target's new name."""
    kept = _backup_name(target)
    try:
        _rename(target, kept)
        _rename(draft, target)
    except BaseException:
        if not target.exists():
            _rename(kept, target)
        raise
    return kept


def _set_aside(draft: Path, target: Path, reuse: bool) -> Path:
    """Give a finished draft a name that its owner can see, and open."""
    names = (target.with_stem(f"{target.stem}.new-{number}") for number in itertools.count(1))
    try:
        free = next(name for name in names if not os.path.lexists(name))
        kept = _SET_ASIDE.setdefault(target, free) if reuse else free
        _rename(draft, kept)
    except OSError:
        return draft
    return kept


def write(path: PathLike, content: str | bytes, keep_old: bool = False) -> None:
    with replacing(path, keep_old) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def _same(one: Path, other: Path) -> bool:
    # Its cache goes by sizes and times, which two quick writes can share.
    filecmp.clear_cache()
    return other.is_file() and filecmp.cmp(one, other, shallow=False)


def _backup_name(path: Path) -> Path:
    """The first that is free, or that holds the same already."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name) or _same(path, name))


def back_up(path: Path) -> Path:
    """Copy a small file to a numbered .bak."""
    content = read_bytes(path, limits.FILE_BYTES)
    copy = _backup_name(path)
    write(copy, content)
    return copy


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
