"""Cards that need no search, once a like card has failed."""

from fouine_sim.game.bits import bit_length
from fouine_sim.game.cards import DECK, Card, Cards, suit_cards, suit_of
from fouine_sim.jit import compiled
from fouine_sim.solver.proof import TAKES_TRICK, Proof, high_cards
from fouine_sim.solver.state import Solver


@compiled
def no_better(
    solver: Solver, card: Card, choices: Cards, others: Cards, proof: Proof, team: int
) -> tuple[Cards, Cards]:
    """The `choices` that fail as `card` did, and any further card whose rank that relies on.

    `others` are the cards of the other three hands and of the trick.
    """
    # 1. More points could help only if we may take this trick, and fewer only if they may.
    alike = choices & suit_cards(suit_of(card))
    prize, double = card & solver.prizes != 0, card & solver.doubles != 0
    if proof & TAKES_TRICK << team:
        alike &= (DECK if prize else ~solver.prizes) & (DECK if double else ~solver.doubles)
    if proof & TAKES_TRICK << 1 - team:
        alike &= (solver.prizes if prize else DECK) & (solver.doubles if double else DECK)

    # 2. Cards too low to have mattered are as good as each other.
    high = high_cards(proof)
    small = 0 if card & high else alike & ~high

    # 3. So are cards with nobody else's between them. If one of those matters, they all do.
    above = others & -card
    touching = alike & (above & -above) - 1 & -1 << bit_length(others & card - 1)
    return small | touching, touching & -touching if touching & high else 0
