"""Messages for the reader. Each is a whole sentence with named blanks, so it can be translated."""

import gettext

_CATALOG = gettext.NullTranslations()


def tr(message: str, /, **blanks: object) -> str:
    """As in tr("It has {deals:,} deals.", deals=1000). Write a brace itself as {{ or }}."""
    return _CATALOG.gettext(message).format(**blanks)


def tr_n(one: str, many: str, n: int, /, **blanks: object) -> str:
    """The message that suits a number, which fills the blank {n}."""
    return _CATALOG.ngettext(one, many, n).format(n=n, **blanks)


def marked(message: str) -> str:
    """A message kept in a constant, to be passed to `tr` when it is shown."""
    return message
