"""Each command's findings, in a card player's words."""

from fouine_sim.report.layout import Block
from fouine_sim.report.text import (
    advice,
    audit,
    cards,
    coach,
    comparison,
    deals,
    hands,
    review,
    strategies,
)
from fouine_sim.studies.result import Findings

WRITERS = {
    "evaluate": hands.evaluation,
    "calibrate": hands.calibration,
    "compare": comparison.comparison,
    "advise": advice.advice,
    "coach": coach.coaching,
    "optimize": strategies.optimization,
    "audit": audit.audit,
    "strategies": strategies.strategies,
    "solve": deals.solutions,
    "simulate": deals.simulation,
    "replay": deals.replay,
    "review": review.review,
}


def blocks(found: Findings) -> list[Block]:
    if found.command == "advise" and "cards" in found.rows:
        return cards.card_advice(found)
    return WRITERS[found.command](found)
