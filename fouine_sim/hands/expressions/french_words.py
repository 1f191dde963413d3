"""The French words of an expression, put into English before it is read, and back for a notice."""

import re
from collections.abc import Collection

from fouine_sim import language
from fouine_sim.hands.expressions.words import CLASS_NAMES, HAND_NAMES, TOKEN
from fouine_sim.hands.notation.cards import card_code, folded, parse_card
from fouine_sim.hands.notation.shown import FRENCH_RANKS, FRENCH_SUITS

# The first of each is the one that we show.
FRENCH = {
    "aces": "as",
    "kings": "rois roi",
    "queens": "dames dame",
    "jacks": "valets valet",
    "tens": "dix",
    "fives": "cinq cinqs",
    "spades": "piques pique",
    "hearts": "cœurs cœur",
    "diamonds": "carreaux carreau",
    "clubs": "trèfles trèfle",
    "longest": "plus_longue longue",
    "second_longest": "deuxième_longue deuxième_plus_longue seconde_longue",
    "shortest": "plus_courte courte",
    "voids": "absences absence chicanes chicane",
    "trumps": "atouts atout",
    "high_bid": "plus_haute_annonce annonce_haute haute_annonce",
    "my_bid": "mon_annonce",
    "partner_bid": "annonce_partenaire annonce_du_partenaire",
    "partner_first_bid": "première_annonce_partenaire première_annonce_du_partenaire",
    "left_bid": "annonce_gauche annonce_de_gauche",
    "right_bid": "annonce_droite annonce_de_droite",
    "turn": "tour position",
    "partner_passed": "partenaire_a_passé partenaire_passé",
    "left_passed": "gauche_a_passé gauche_passé",
    "right_passed": "droite_a_passé droite_passé",
    "our_score": "notre_pointage notre_score",
    "their_score": "leur_pointage leur_score",
    "chance": "hasard",
    "count": "compte",
    "has": "contient",
    "trump_has": "atout_contient",
    "not": "non pas",
}
SHOWN = {word: names.split()[0] for word, names in FRENCH.items()} | {"and": "et", "or": "ou"}
ENGLISH = {folded(name): word for word, names in FRENCH.items() for name in names.split()}
# These have always been read, and alone they leave an expression as it is written.
JOINING = {"et": "and", "ou": "or", "non": "not"}
NUMBERS = "zero un deux trois quatre cinq six sept huit neuf dix".split()

_UNACCENTED = str.maketrans("àâçéèêîôûÀÂÇÉÈÊÎÔÛ’", "aaceeeiouAACEEEIOU'")
_COUNTED = [name for name, word in ENGLISH.items() if word in HAND_NAMES and "-" not in name]
_THING = rf"(?:{'|'.join(_COUNTED)}|singletons?|points?)\b"
_NUMBER = rf"(?:[0-9]+|une|{'|'.join(NUMBERS)})"
_CLASS = "|".join(
    re.escape(name).replace(r"\-", "[ _'-]+")
    for name in sorted(CLASS_NAMES, key=len, reverse=True)
    if not name[0].isdecimal()
)
_PART = re.compile(
    rf"(?ai)(?P<kept>(?:trump_)?has ?\([^()]*\)|(?:{_CLASS})(?!(?u:\w)))"
    r"|(?P<function>(?:atout_)?contient) ?\((?P<card>[^()]*)\)"
    r"|(?P<void>une (?:absence|chicane)\b(?! ou (?:plus|moins)\b))"
    rf"|(?:sans |aucune? |pas de |pas d')(?P<lacking>{_THING})"
    rf"|(?:au (?P<bound>moins|plus) (?={_NUMBER} {_THING}))?"
    rf"(?P<amounts>{_NUMBER}(?:(?:,| ou| a) {_NUMBER}){{0,10}}) (?P<thing>{_THING})"
    r"|(?P<up_to>(?<=[0-9] )a(?= [0-9]))"
    r"|(?u:\w+)"
)


def meaning(word: str, defined: Collection[str] = ()) -> str | None:
    """The English of a French word. A card's own name keeps its meaning, whatever its accents."""
    english = ENGLISH.get(folded(word)) if word.strip("_") == word else None
    if english is None or folded(word) in map(folded, defined):
        return None
    # `count` has a meaning only if the card defines it, and `chance` only if it does not.
    return english if (english in defined) == (english == "count") else None


def in_english(text: str, defined: Collection[str] = ()) -> str:
    """`text` is tidy. It comes back as it is unless it has a word that only French has."""
    own, plain = set(map(folded, defined)), text.translate(_UNACCENTED)
    pieces, place, is_french = [], 0, False
    for part in _PART.finditer(plain):
        written = text[part.start() : part.end()]
        is_phrase = part.lastgroup and not own & set(map(folded, re.findall(r"\w+", written)))
        if part["kept"]:
            english = written
        elif is_phrase or part["function"]:
            english = _phrase(part)
        else:
            english = re.sub(r"\w+", lambda word: meaning(word[0], defined) or word[0], written)
        is_french |= english != written and written.lower() not in JOINING
        pieces += [text[place : part.start()], JOINING.get(english.lower(), english)]
        place = part.end()
    return "".join(pieces) + text[place:] if is_french else text


def _phrase(part: re.Match[str]) -> str:
    """As the English shorthand has it, so that the reading is echoed."""
    if part["function"]:
        if meaning(part["function"]) == "trump_has":
            return f"trump_has({part['card']})"
        return f"has({card_code(parse_card(part['card'], french_first=True))})"
    if part["void"]:
        return "1 or more voids"  # as in the written rules' "five of a suit and a void"
    if part["up_to"]:
        return "to"
    if part["lacking"]:
        return f"0 {meaning(part['lacking']) or part['lacking']}"
    words = {"une": "1", "ou": "or", "a": "to"} | {name: str(n) for n, name in enumerate(NUMBERS)}
    amounts = re.sub("[a-z]+", lambda word: words[word[0]], part["amounts"].lower())
    bound = {"moins": " or more", "plus": " or less"}.get((part["bound"] or "").lower(), "")
    return f"{amounts}{bound} {meaning(part['thing']) or part['thing']}"


def in_french(text: str, defined: Collection[str] = ()) -> str:
    """An English expression in the words of someone who wrote it in French."""

    def shown(token: re.Match[str]) -> str:
        word = SHOWN.get(token[0], token[0])
        if held := re.fullmatch(r"(has|trump_has)\(([AKQJT5-9])([SHDC]?)\)", word):
            card = held[2].translate(FRENCH_RANKS) + FRENCH_SUITS.get(held[3], "")
            return f"{SHOWN[held[1]]}({card})"
        return token[0] if folded(word) in map(folded, defined) else word

    return TOKEN.sub(shown, text)


def as_spoken(text: str) -> str:
    """An English expression in the reader's language."""
    return in_french(text) if language.spoken() == language.FRENCH else text
