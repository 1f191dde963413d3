"""Turning a file's bytes into text."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from fouine_sim.errors import InputError
from fouine_sim.files import notices
from fouine_sim.language import tr

ZIP, PARQUET = b"PK\x03\x04", b"PAR1"
DOCUMENTS = (ZIP, b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
NOT_UNICODE = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
# chardet takes a short text with one control code, such as DOS's end of file, for binary.
CONTROLS = bytes([*range(1, 9), 11, 12, *range(14, 32), 127])
BLANK_CONTROLS = bytes.maketrans(CONTROLS, b" " * len(CONTROLS))
END_OF_FILE = "\x1a"
ODD_SPACES = dict.fromkeys(map(ord, "\xa0\u202f\u2009\u2007\u3000"), " ") | {0xFEFF: None}
SAMPLE_BYTES = 65536


def decoded(content: bytes) -> str:
    """A file's text as it was saved."""
    if content.startswith(DOCUMENTS):
        raise InputError(tr("it is a workbook or a document. Save it as CSV or as plain text."))
    if "\0" in (text := content.decode(_encoding_of(content), "replace")):
        raise _not_text()
    return text.rstrip(END_OF_FILE)


def plain_text(content: bytes) -> str:
    """A file's text with plain line endings and spaces."""
    return re.sub(r"\r\r?\n|\r", "\n", decoded(content)).translate(ODD_SPACES)


def plain_lines(file: BinaryIO, longest: int) -> Iterator[str]:
    """The same for a file too large to read at once, in the encoding of its start."""
    encoding = _encoding_of(file.read(SAMPLE_BYTES))
    file.seek(0)
    with io.TextIOWrapper(file, encoding, "replace") as text:
        while line := text.readline(longest):
            yield line if line.isascii() else line.translate(ODD_SPACES)


def _encoding_of(content: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        content.translate(BLANK_CONTROLS),
        include_encodings=[*UNICODE, *NOT_UNICODE],
        max_bytes=len(content) + 1,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise _not_text()
    if encoding in NOT_UNICODE:
        notices.notice(
            tr(
                "it is read as {encoding}. If its accents look wrong, save it as UTF-8.",
                encoding=NOT_UNICODE[encoding],
            )
        )
    # What starts in ASCII may go on in UTF-8.
    return "utf-8" if encoding == "ascii" else encoding


def _not_text() -> InputError:
    return InputError(tr("it is not text that can be read. Save it as UTF-8."))
