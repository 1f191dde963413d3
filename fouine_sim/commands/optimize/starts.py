"""Where searches begin. Good cards come in kinds that lie too far apart for a local search."""

from fouine_sim.catalog.cards import WrittenCard, WrittenRule
from fouine_sim.catalog.phrases import NOT_PARTNERS
from fouine_sim.commands.optimize.edits import FIRST_COUNT, LAST_HOPE, OVERCALL, RAISE

COUNT = "48 + 4*trumps + 2*trump_has(A) + 7*voids + 2*singletons"
FIGHT, OUTBID, STEP_IN = (
    WrittenRule(situation, "up_to", "count") for situation in (NOT_PARTNERS, OVERCALL, LAST_HOPE)
)
TAKE_OVER = WrittenRule(RAISE, "up_to", "count - 5")
JUMPS = tuple(
    WrittenRule(f"({NOT_PARTNERS}) and count >= {bid + 4}", "bid", str(bid)) for bid in (65, 60)
)

# One creeps up. One jumps with a good hand. One also shuts out a low bid with any hand, and
# otherwise waits for partner.
CREEPER = WrittenCard((FIGHT,), FIRST_COUNT)
JUMPER = WrittenCard((*JUMPS, WrittenRule(NOT_PARTNERS, "bid", "55"), FIGHT, TAKE_OVER), COUNT)
BLOCKER = WrittenCard(
    (*JUMPS, WrittenRule(OVERCALL, "bid", "60"), OUTBID, TAKE_OVER, STEP_IN), COUNT
)
