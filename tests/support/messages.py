"""The messages of the program, as scripts/messages.py finds them."""

import gettext
import io
import runpy

from support import TESTS

SCRIPT = runpy.run_path(str(TESTS.parent / "scripts" / "messages.py"))


def forms(wording):
    return [wording] if isinstance(wording, str) else list(wording)


def translations(catalog):
    """Babel's messages, compiled and read as the French ones are."""
    return gettext.GNUTranslations(io.BytesIO(SCRIPT["compiled"](catalog)))
