"""Reading files as people save them."""

import contextlib
import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TypeAlias

from fouine_sim import limits
from fouine_sim.errors import InputError
from fouine_sim.files import decoding, notices, run_files
from fouine_sim.files.failures import why
from fouine_sim.language import tr

PathLike: TypeAlias = str | os.PathLike[str]


def named(path: object) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise InputError(
            tr(
                'Give the name of a file, such as "mine.csv", not a {kind}.',
                kind=type(path).__name__,
            )
        )
    return Path(os.path.expanduser(name))


@contextlib.contextmanager
def opened(path: PathLike) -> Iterator[BinaryIO]:
    """Every file of the user's is opened here. The system's refusal is put into words."""
    source = named(path)
    run_files.will_read(os.fspath(path))
    try:
        with source.open("rb") as file:
            yield file
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = why(error)
        raise InputError(
            tr("Cannot read {path}: {cause}. Check the name and folder.", path=path, cause=cause)
        ) from None


def read_bytes(path: PathLike, most: int) -> bytes:
    with opened(path) as file:
        content = file.read(most + 1)
    if len(content) > most:
        raise InputError(
            tr(
                "{path} is over {size} MB, the limit. Split it, or trim it.",
                path=path,
                size=most // 10**6,
            )
        )
    return content


def too_large_unpacked(most: int) -> InputError:
    return InputError(
        tr("unpacked, it is over {size} MB, the limit. Split it, or trim it.", size=most // 10**6)
    )


def read_text(path: PathLike) -> str:
    content = read_bytes(path, limits.FILE_BYTES)
    with notices.at(path):
        return decoding.plain_text(content)


def check_format(found: object, newest: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError(tr("its format must be a whole number, such as {newest}.", newest=newest))
    if found > newest:
        raise InputError(
            tr(
                "it has format {found}, and this version reads up to {newest}. Upgrade fouine-sim.",
                found=found,
                newest=newest,
            )
        )


@functools.lru_cache(maxsize=1024)
def whole_number(text: str) -> int | None:
    """A whole number as a spreadsheet may write it: 65, +65, 65.0, 65,00 or 6.5E+01."""
    match = re.fullmatch(r"([+-]?[0-9]{1,30})(?:[.,]([0-9]{0,30}))?(?:[eE]\+?([0-9]{1,2}))?", text)
    if not match:
        return None
    decimals = match[2] or ""
    number, left = divmod(int(match[1] + decimals) * 10 ** int(match[3] or 0), 10 ** len(decimals))
    # With an exponent, a long number has lost its last digits.
    return None if left or (match[3] and abs(number) >= 10**11) else number
