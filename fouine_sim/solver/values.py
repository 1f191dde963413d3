"""Exact values and best cards, from a few yes-or-no searches."""

from fouine_sim.game.cards import Card, Cards, cheapest
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.solver.asking import SearchPosition, ask
from fouine_sim.solver.proof import margin_of, victor
from fouine_sim.solver.state import Solver, worth


@compiled
def value_of(solver: Solver, position: SearchPosition, choices: Cards) -> int:
    """The worth that the team on play takes from here, with the best of these choices."""
    left, seat, trick, _, _ = position
    least, most = 0, worth(solver, left | trick)
    while least < most:
        need = least + most + 1 >> 1
        proof = ask(solver, position, choices, need)
        if victor(proof) == team_of(seat):
            least = need + margin_of(proof)
        else:
            most = need - 1 - margin_of(proof)
    return least


@compiled
def best_card(solver: Solver, position: SearchPosition, legal: Cards) -> Card:
    """The cheapest of the cards that take the most."""
    value = value_of(solver, position, legal) if legal & legal - 1 else 0
    while True:
        card = cheapest(legal)
        if value == 0 or card == legal:
            return card
        if victor(ask(solver, position, card, value)) == team_of(position[1]):
            return card
        legal ^= card
