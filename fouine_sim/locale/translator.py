"""Messages and figures in a language other than English."""

import functools
import gettext
import numbers
import string
from collections.abc import Mapping
from pathlib import Path

from babel import Locale
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

# Whose way of writing numbers each language follows.
REGIONS = {"fr": "fr_CA"}


class Translator(string.Formatter):
    """A message that the catalog lacks stays English."""

    def __init__(self, locale: Locale, messages: gettext.NullTranslations) -> None:
        self.messages = messages
        # Python rounds and Babel gives the signs, so that no digit depends on the language.
        signs = {".": get_decimal_symbol(locale), ",": get_group_symbol(locale)}
        self.signs = str.maketrans(signs | {"%": format_percent(0, locale=locale).lstrip("0")})

    def singular(self, message: str, context: str | None = None) -> str:
        if context:
            return self.messages.pgettext(context, message)
        # For an empty message, gettext would give the catalog's header.
        return self.messages.gettext(message) if message else ""

    def plural(self, one: str, many: str, n: int) -> str:
        return self.messages.ngettext(one, many, abs(int(n)))

    def say(self, message: str, context: str | None, blanks: Mapping[str, object]) -> str:
        return self.vformat(self.singular(message, context), (), blanks)

    def say_n(self, one: str, many: str, n: int, blanks: Mapping[str, object]) -> str:
        return self.vformat(self.plural(one, many, n), (), {"n": n, **blanks})

    def numerals(self, figures: str) -> str:
        return figures.translate(self.signs)

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return self.numerals(text) if isinstance(value, numbers.Real) else text


@functools.cache
def translator(language: str) -> Translator:
    """From the .mo file, which `make messages` compiles: to read the .po would take 70 ms."""
    messages = gettext.translation("fouine_sim", Path(__file__).parent, [language])
    return Translator(Locale.parse(REGIONS[language]), messages)
