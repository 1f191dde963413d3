"""Commands for the reader to type."""

import os
import re
import shlex
from collections.abc import Iterable

from fouine_sim.findings import Findings
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.language import ENGLISH, spoken
from fouine_sim.options.settings import command_words


def repeat_command(found: Findings) -> str:
    run = found.run
    words = run.get("repeat") or command_words(
        found.command, old_results.options_of(run), *old_results.ARGUMENTS
    )
    end = words.index("--") if "--" in words else len(words)
    # It is shown in the reader's language, whichever the run was made in.
    asked = words[: end - 2] if words[end - 2] == "--lang" else words[:end]
    asked += [] if spoken() == ENGLISH else ["--lang", spoken()]
    asked += ["--out", "report"] if found.command == "calibrate" else []
    return command_line([*asked, *words[end:]])


def command_line(words: Iterable[object]) -> str:
    """To paste into sh, cmd.exe or PowerShell. Double quotes are the ones that all three read."""
    return " ".join(_shell_word(str(word)) for word in words)


def _shell_word(word: str) -> str:
    if re.fullmatch(r"[\w.,:/=+-]+", word):
        return word
    # sh acts on these even between double quotes, so there they need its single ones.
    if os.name != "nt" and re.search(r'["$`]|!(?!=)|\\(\\|$)', word):
        return shlex.quote(word)
    escaped = re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + found[2] * 2, word)
    return f'"{escaped}"'
