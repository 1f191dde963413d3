"""The keys of a bidding card or of a file of classes, which may be written in French."""

import difflib

from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.files import toml
from fouine_sim.hands.notation.cards import folded
from fouine_sim.language import tr

# The first of each is the one that we suggest.
FRENCH = {
    "name": "nom",
    "count": "compte",
    "numbers": "nombres",
    "rule": "règle",
    "when": "quand si",
    "bid": "annonce annoncer mise enchère",
    "up_to": "jusqu'à jusqua",
    "class": "classe",
    "hand": "main",
}
# As we write them: strict TOML takes no accent or apostrophe in a bare key.
WRITTEN = {key: names.split()[0] for key, names in FRENCH.items()} | {
    "rule": "regle",
    "up_to": "jusqu_a",
}
ENGLISH = {folded(name): key for key, names in FRENCH.items() for name in names.split()}


def known_keys(table: object, keys: tuple[str, ...]) -> dict[str, object]:
    """A TOML table with its keys in standard English. Any other key is refused."""
    if not isinstance(table, dict):
        return toml.known_keys(table, keys)
    french = [FRENCH[key].split()[0] for key in keys if key in FRENCH]
    found: dict[str, str] = {}
    for written in table:
        word = folded(written)
        key = ENGLISH[word] if ENGLISH.get(word) in keys else written
        if key in found:
            raise InputError(
                tr(
                    "{one} and {other} are the same key. Write it in one way throughout.",
                    one=quoted(found[key]),
                    other=quoted(written),
                )
            )
        nearest = difflib.get_close_matches(word[:80], [*keys, *french], 1)
        if key not in keys and nearest and nearest[0] in french:
            unknown = tr("unknown key {key}.", key=quoted(written))
            raise InputError(f"{unknown} {suggestion(word, nearest)}")
        found[key] = written
    return toml.known_keys({key: table[written] for key, written in found.items()}, keys)
