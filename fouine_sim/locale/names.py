"""What languages are called, and which ones the user has asked the system for."""

import os
import re
import sys
from pathlib import Path

SPELLED_OUT = {"english": "en", "anglais": "en", "french": "fr", "français": "fr", "francais": "fr"}
NO_LOCALE = ("c", "posix")
WINDOWS_FRENCH = 0x0C  # the low ten bits of a language's number, whatever the country


def code_of(name: str) -> str:
    """The fr of fr_CA.UTF-8, fr-CA or French."""
    first = re.split(r"[-_.@]", name.strip().lower())[0]
    return SPELLED_OUT.get(first, first)


def preferred() -> list[str]:
    """The user's languages, best first. The variables rank as they do for gettext."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if code_of(named) in NO_LOCALE:
        return []
    listed = [*os.environ.get("LANGUAGE", "").split(":"), named]
    return list(filter(None, listed)) or _of_the_desktop()


def _of_the_desktop() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return ["fr"] if number & 0x3FF == WINDOWS_FRENCH else []
    return _of_a_mac() if sys.platform == "darwin" else []


def _of_a_mac() -> list[str]:
    import plistlib

    try:
        settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(map(str, plistlib.loads(settings)["AppleLanguages"]))
    except Exception:  # whatever is wrong with that file, English will do
        return []
