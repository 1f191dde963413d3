"""The findings of calibrate, in words."""

from fouine_sim.commands.calibrate.bid_text import ceilings_table, fights
from fouine_sim.commands.evaluate.text import (
    UNTESTED,
    closing_blocks,
    is_untested,
    verdict_blocks,
    verdict_table,
)
from fouine_sim.findings import Findings
from fouine_sim.language import tr
from fouine_sim.report.blocks import Block


def calibration(found: Findings) -> list[Block]:
    if found.rows.get("verdicts"):
        return [*verdict_blocks(found), *closing_blocks(found)]
    ceilings = ceilings_table(found)
    untested = tr(UNTESTED) if any(map(is_untested, fights(found))) else ""
    blocks: list[Block] = [ceilings, untested] if ceilings.rows else []
    return [verdict_table(found), *blocks, *closing_blocks(found)]
