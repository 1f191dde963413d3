"""The quotes that a word processor puts round a value."""

import re

CURLY = str.maketrans("“”„«»‘’", '"""""\'\'')
# The same quotes after a key or a tag, as Windows and an old Mac show each other's.
GARBLED = re.compile(r"(=\s*|\[\w+ +)(?:[ìÒ´]|ÇÊ?)(.{0,2000})[îÓªÈ]")


def straight_quotes(text: str) -> str:
    return GARBLED.sub(r'\1"\2"', text) if GARBLED.search(text) else text.translate(CURLY)
