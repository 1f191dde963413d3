"""What a search has proved, in one word: a set of cards, with the rest in its spare bits.

One team takes what it needs, with some margin to spare. The set has the cards that won by their
rank, so the proof holds however the cards below them are exchanged within their suits.
"""

from typing import TypeAlias

from fouine_sim.game.cards import DECK, FIVES, HOLDING, Cards
from fouine_sim.jit import compiled

Proof: TypeAlias = int

UNKNOWN = -1
TEAM_PLACE, MARGIN_PLACE = 10, 58
# Shifted by a team: it takes the trick in progress, in at least one line of the proof.
TAKES_TRICK = 1 << 11
WITHOUT_MARGIN = (1 << MARGIN_PLACE) - 1
# A success that adds nothing when joined with another.
NO_DOUBT = 31 << MARGIN_PLACE


@compiled
def success(team: int, margin: int, ranks: Cards) -> Proof:
    return margin << MARGIN_PLACE | team << TEAM_PLACE | ranks


@compiled
def victor(proof: Proof) -> int:
    return proof >> TEAM_PLACE & 1


@compiled
def margin_of(proof: Proof) -> int:
    return proof >> MARGIN_PLACE


@compiled
def joined(one: Proof, other: Proof) -> Proof:
    """One team's success in both of two lines: both proofs, and the smaller margin."""
    return min(one, other) | (one | other) & WITHOUT_MARGIN


@compiled
def high_cards(proof: Proof) -> Cards:
    """In each suit, every rank from the lowest that mattered up to the ace."""
    fenced = proof & DECK | FIVES * (HOLDING + 1)
    return (fenced | ~(fenced - FIVES)) & DECK
