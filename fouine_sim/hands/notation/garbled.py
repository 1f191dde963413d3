"""Other spellings of our signs and words: how Windows and an old Mac show each other's.

A file with few accents could come from either, and its hands must be the same on both readings.
Each spelling counts only where no ordinary word would have it.
"""

import re

SPELLINGS = {
    r"†|(?<=[^A-Z\s])Ê|Ê(?![TtMPVNCL])": " ",
    r"³(?=\s*\w)": "≥",
    r"²(?=\s*\w)": "≤",
    r"\xad(?=\s*\w)": "≠",
    r"(?<![^\W\d])[ÐÑñó](?![^\W\d])": "–",
    r"(?<!\S)[‡ˆ](?!\S)": "à",
    r"(?i:(?<=\bd)|(?<=jusqu))[íÕ](?=(?i:as|atouts?|une|[aà‡ˆ])(?!\w))": "’",
    "(?<=jusqu’)[‡ˆ]": "à",
    "(?<=[Cc])[Ïú](?=ur)": "œ",
    "(?<=C)[Îå](?=UR)": "Œ",
    r"(?<=[A-Z])»(?=[A-Z])": "È",
    "(?<=[A-Za-z])Ž": "é",
}


def ungarbled(text: str) -> str:
    for garbled, meant in SPELLINGS.items():
        text = re.sub(garbled, meant, text)
    return text
