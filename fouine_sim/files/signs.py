"""The signs of our notation, in a file that is not Unicode.

Windows-1252 and Mac Roman give the same bytes other characters, so a short file could be either.
Released versions read such a file's ≥, dashes and quotes, and it must keep its figures. So a byte
that is one of our signs in either encoding is that sign in both.
"""

import re

SIGNS = {
    "cp1252": str.maketrans("³²\xadÐÑÕÒÓŽˆƒÏ", "≥≤≠–—’“”éàÉœ"),
    "mac-roman": str.maketrans("†ñóíì´ª‡úåÖ", "\xa0–—’“«»àœŒ…"),
}
# Bytes that French also needs for itself.
SIGNS_IN_CONTEXT = {
    "Ê(?![Tt][ERr]|ME)": "\xa0",
    "(?<=C)Î(?=UR)": "Œ",
    "(?<=[A-Z])»(?=[A-Z])": "È",
    r"(?<![\w.])…(?=[a-z]{2})": "É",
}


def with_signs(text: str, encoding: str) -> str:
    if encoding not in SIGNS:
        return text
    for pattern, sign in SIGNS_IN_CONTEXT.items():
        text = re.sub(pattern, sign, text)
    return text.translate(SIGNS[encoding])
