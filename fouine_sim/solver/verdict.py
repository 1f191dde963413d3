"""What a search has proved, in one word: a set of cards, with the rest in its spare bits.

One team takes what it needs, with some margin to spare. The set has the cards that won by their
rank, so the proof holds however the cards below them are exchanged within their suits.
"""

from typing import TypeAlias

from fouine_sim.game.cards import DECK, FIVES, HOLDING, Cards
from fouine_sim.jit import compiled

Verdict: TypeAlias = int

UNKNOWN = -1
TEAM_PLACE, MARGIN_PLACE = 10, 58
# Shifted by a team: it takes the trick in progress, in at least one line of the proof.
TAKES_TRICK = 1 << 11
PROOF = (1 << MARGIN_PLACE) - 1
# A success that adds nothing when joined with another.
NO_DOUBT = 31 << MARGIN_PLACE


@compiled
def success(team: int, margin: int, ranks: Cards) -> Verdict:
    return margin << MARGIN_PLACE | team << TEAM_PLACE | ranks


@compiled
def victor(verdict: Verdict) -> int:
    return verdict >> TEAM_PLACE & 1


@compiled
def margin_of(verdict: Verdict) -> int:
    return verdict >> MARGIN_PLACE


@compiled
def joined(one: Verdict, other: Verdict) -> Verdict:
    """One team's success in both of two lines: both proofs, and the smaller margin."""
    return min(one, other) | (one | other) & PROOF


@compiled
def high_cards(verdict: Verdict) -> Cards:
    """In each suit, every rank from the lowest that mattered up to the ace."""
    fenced = verdict & DECK | FIVES * (HOLDING + 1)
    return (fenced | ~(fenced - FIVES)) & DECK
