"""Each command's findings, in a card player's words."""

from fouine_sim.commands.advise import card_text
from fouine_sim.commands.advise import text as advice
from fouine_sim.commands.audit import text as audit
from fouine_sim.commands.calibrate.text import calibration
from fouine_sim.commands.coach.text import coaching
from fouine_sim.commands.compare import text as comparison
from fouine_sim.commands.evaluate.text import evaluation
from fouine_sim.commands.optimize.text import optimization
from fouine_sim.commands.replay.text import replay
from fouine_sim.commands.review import text as review
from fouine_sim.commands.simulate.text import simulation
from fouine_sim.commands.solve.text import solutions
from fouine_sim.commands.strategies import text as strategies
from fouine_sim.findings import Findings
from fouine_sim.report.blocks import Block

WRITERS = {
    "evaluate": evaluation,
    "calibrate": calibration,
    "compare": comparison.comparison,
    "advise": advice.advice,
    "coach": coaching,
    "optimize": optimization,
    "audit": audit.audit,
    "strategies": strategies.strategies,
    "solve": solutions,
    "simulate": simulation,
    "replay": replay,
    "review": review.review,
}


def blocks(found: Findings) -> list[Block]:
    if found.command == "advise" and "cards" in found.rows:
        return card_text.card_advice(found)
    return WRITERS[found.command](found)
