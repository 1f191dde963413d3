"""Messages and figures in a language other than English."""

import functools
import numbers
import string
from collections.abc import Mapping
from pathlib import Path

from babel import Locale
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from fouine_sim.locale.po import Key, translations

# Whose way of writing numbers each language follows.
REGIONS = {"fr": "fr_CA"}


class Translator(string.Formatter):
    """A message that the catalog lacks stays English."""

    def __init__(self, locale: Locale, messages: Mapping[Key, list[str]]) -> None:
        self.locale, self.messages = locale, messages
        # Python rounds and Babel gives the signs, so that no digit depends on the language.
        signs = {".": get_decimal_symbol(locale), ",": get_group_symbol(locale)}
        self.signs = str.maketrans(signs | {"%": format_percent(0, locale=locale).lstrip("0")})

    def forms(self, message: str, context: str | None = None) -> list[str] | None:
        return self.messages.get((context, message))

    def plural(self, one: str, many: str, n: int) -> str:
        singular = self.locale.plural_form(int(n)) == "one"
        return (self.forms(one) or [one, many])[0 if singular else -1]

    def say(self, message: str, context: str | None, blanks: Mapping[str, object]) -> str:
        return self.vformat((self.forms(message, context) or [message])[0], (), blanks)

    def say_n(self, one: str, many: str, n: int, blanks: Mapping[str, object]) -> str:
        return self.vformat(self.plural(one, many, n), (), {"n": n, **blanks})

    def numerals(self, figures: str) -> str:
        return figures.translate(self.signs)

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return self.numerals(text) if isinstance(value, numbers.Real) else text


def catalog(language: str) -> Path:
    return Path(__file__).parent / language / "LC_MESSAGES" / "fouine_sim.po"


@functools.cache
def translator(language: str) -> Translator:
    po = catalog(language).read_text(encoding="utf-8")
    return Translator(Locale.parse(REGIONS[language]), translations(po))
