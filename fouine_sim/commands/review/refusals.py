"""The rows of a notebook that cannot be reviewed, in words."""

from collections.abc import Sequence

from fouine_sim.findings import Row
from fouine_sim.language import tr, tr_n

REFUSALS_SHOWN = 20


def refusal(row: Row) -> str:
    return tr("Deal {deal}, {cell}: {problem}", **row)


def refusals_in_words(refused: Sequence[Row]) -> list[str]:
    lines = list(map(refusal, refused[:REFUSALS_SHOWN]))
    if more := len(refused) - len(lines):
        lines.append(tr_n("{n:,} more row is left out.", "{n:,} more rows are left out.", more))
    return lines
