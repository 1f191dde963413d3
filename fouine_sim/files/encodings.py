"""Which encoding a text was saved in."""

import codecs
import contextlib
import re

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
MAC = "mac-roman"
# What people write outside ASCII, each in the place where they write it.
LIKELY = re.compile(
    r"[à-öø-ÿœ\xa0–—°»]|(?<!\w)[ÀÂÇÉÈÊÎÔŒ](?=\w)|(?<=[A-Z])[ÀÂÇÉÈÊÎÔŒ](?![a-z])|(?<!\w)À"
    r"|(?<=\w)’|(?<!\w)[“‘«]|[”…](?!\w)|[≥≤≠](?=\s*\w)"
)


def encoding_of(start: bytes, *, whole: bool) -> str:
    """The likeliest encoding of a text. Unless it is whole, it may stop in mid-character."""
    for mark, encoding in MARKS:
        if start.startswith(mark):
            return encoding
    # In UTF-16, every other byte of plain text is zero.
    if abs(lean := start[1::2].count(0) - start[::2].count(0)) > len(start) // 8:
        return "utf-16-le" if lean > 0 else "utf-16-be"
    with contextlib.suppress(UnicodeError):
        codecs.getincrementaldecoder("utf-8")().decode(start, whole)
        return "utf-8"
    return _legacy_encoding_of(start)


def _legacy_encoding_of(content: bytes) -> str:
    """Windows and an old Mac give the same bytes other letters. Take those that make words."""

    def sense(encoding: str) -> int:
        try:
            return len(LIKELY.findall(content.decode(encoding)))
        except UnicodeError:
            return -1

    return max(("cp1252", MAC), key=sense)
