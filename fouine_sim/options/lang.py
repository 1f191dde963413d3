"""Reading --lang, lang= and FOUINE_SIM_LANG."""

import os

from fouine_sim.errors import InputError, located, quoted
from fouine_sim.language import LANGUAGES, VARIABLE, language_of, spoken, tr


def read_language(lang: object) -> str:
    """The language that is named, or with None the one that is spoken already."""
    if lang is not None:
        return _known(str(lang))
    if name := os.environ.get(VARIABLE, "").strip():
        with located(VARIABLE):
            _known(name)
    return spoken()


def _known(name: str) -> str:
    if language := language_of(name):
        return language
    raise InputError(
        tr(
            "There is no language {name}. Choose from: {words}.",
            name=quoted(name),
            words=", ".join(LANGUAGES),
        )
    )
