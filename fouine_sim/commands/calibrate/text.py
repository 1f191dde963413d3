"""The findings of calibrate, in words."""

from fouine_sim.commands.evaluate import length_text
from fouine_sim.commands.evaluate.text import closing_blocks, verdict_blocks, verdict_table
from fouine_sim.findings import Findings
from fouine_sim.language import tr
from fouine_sim.report import words
from fouine_sim.report.layout import Block


def calibration(found: Findings) -> list[Block]:
    if found.rows.get("verdicts"):
        return [*verdict_blocks(found), *closing_blocks(found)]
    ceilings = length_text.ceilings_table(found)
    untested = tr(words.UNTESTED) if any(map(words.is_untested, words.fights(found))) else ""
    blocks: list[Block] = [ceilings, untested] if ceilings.rows else []
    return [verdict_table(found), *blocks, *closing_blocks(found)]
