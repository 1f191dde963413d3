"""Reading a gettext catalog as it is written, so that nobody has to compile one.

Babel's own reader would add a fifth to a short run. A test holds this one to it.
"""

import json
import re
from typing import TypeAlias

# A message's context, if any, and its English.
Key: TypeAlias = tuple[str | None, str]

FIELD = re.compile(r'(?m)^(msg\w+)(?:\[\d\])? "(.*)"$')
FUZZY = re.compile(r"(?m)^#,.*\bfuzzy\b")


def translations(po: str) -> dict[Key, list[str]]:
    """The forms of each message that is translated: one, or a singular and a plural."""
    found = {}
    for entry in po.replace('"\n"', "").split("\n\n"):
        fields = [(name, _unescaped(text)) for name, text in FIELD.findall(entry)]
        named, forms = dict(fields), [text for name, text in fields if name == "msgstr"]
        if named.get("msgid") and all(forms) and not FUZZY.search(entry):
            found[named.get("msgctxt"), named["msgid"]] = forms
    return found


def _unescaped(text: str) -> str:
    return json.loads(f'"{text}"', strict=False) if "\\" in text else text
