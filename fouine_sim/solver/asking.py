"""How Python and compiled code share one compiled search.

numba would copy it into every compiled caller, and optimise it again each time. So they call it
by the address in their solver.
"""

from typing import TypeAlias

from numba import types
from numba.extending import overload

from fouine_sim.game.cards import Card, Cards, Suit
from fouine_sim.jit.pointers import call_at, code_address
from fouine_sim.solver.proof import Proof
from fouine_sim.solver.search import search
from fouine_sim.solver.state import Solver

# The cards in all hands, the seat on play, the trick so far, the suit led and the card winning.
SearchPosition: TypeAlias = tuple[Cards, int, Cards, Suit, Card]

SOLVER = Solver.compiled_type()


def search_address() -> int:
    return code_address(search, (SOLVER, *[types.int64] * 7))


def ask(solver: Solver, position: SearchPosition, choices: Cards, need: int) -> Proof:
    return search(solver, *position, choices, need)


def _ask_compiled(solver: Solver, position: SearchPosition, choices: Cards, need: int) -> Proof:
    left, seat, trick, led, best = position
    return call_at(solver.search_address, (solver, left, seat, trick, led, best, choices, need))


overload(ask, strict=False, jit_options={"forceinline": True})(lambda *_types: _ask_compiled)
