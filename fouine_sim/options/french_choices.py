"""The French for the words that options choose from. `--help` reads this file: keep it light."""

import re

ENGLISH = {
    **{"jamais": "never", "toujours": "always", "(sous|moins-de)-100": "under-100"},
    **{"(plusieurs-)?tours": "rounds", "une-fois|un-(seul-)?tour": "once"},
    **{"annonces": "calls", "cartes": "cards"},
    **{"jouer": "declare", "ench[eè]res?": "auction", "les-deux": "both"},
}


def in_english(text: str) -> str:
    """Any other text stays as it is."""
    word = "-".join(text.lower().split())
    return next((ENGLISH[each] for each in ENGLISH if re.fullmatch(each, word)), text)
