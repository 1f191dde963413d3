"""The messages of the program, as scripts/messages.py finds them."""

import runpy

from support import TESTS

SCRIPT = runpy.run_path(str(TESTS.parent / "scripts" / "messages.py"))


def forms(wording):
    return [wording] if isinstance(wording, str) else list(wording)
