"""How Python and compiled code share one compiled search.

numba would copy it into every compiled caller, and optimise it again each time. So they call it
by the address in their solver.
"""

from typing import Any, TypeAlias

from numba import types
from numba.extending import intrinsic, overload

from fouine_sim.game.cards import Card, Cards, Suit
from fouine_sim.jit.pointers import code_address
from fouine_sim.solver.search import search
from fouine_sim.solver.state import Solver
from fouine_sim.solver.verdict import Verdict

# The cards in all hands, the seat on play, the trick so far, the suit led and the card winning.
SearchPosition: TypeAlias = tuple[Cards, int, Cards, Suit, Card]

SOLVER = Solver.compiled_type()
ARGUMENTS = (SOLVER, *[types.int64] * 7)


def search_address() -> int:
    return code_address(search, ARGUMENTS)


def ask(solver: Solver, position: SearchPosition, choices: Cards, need: int) -> Verdict:
    return search(solver, *position, choices, need)


@intrinsic
def _search_at(_typing: Any, address: Any, arguments: Any) -> Any:
    def codegen(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        kind = context.call_conv.get_function_type(types.int64, ARGUMENTS)
        function = builder.inttoptr(values[0], kind.as_pointer())
        each = [builder.extract_value(values[1], place) for place in range(len(ARGUMENTS))]
        return context.call_conv.call_function(builder, function, types.int64, ARGUMENTS, each)[1]

    return types.int64(types.int64, types.Tuple(ARGUMENTS)), codegen


def _ask_compiled(solver: Solver, position: SearchPosition, choices: Cards, need: int) -> Verdict:
    left, seat, trick, led, best = position
    return _search_at(solver.search_address, (solver, left, seat, trick, led, best, choices, need))


overload(ask, strict=False, jit_options={"forceinline": True})(lambda *_types: _ask_compiled)
