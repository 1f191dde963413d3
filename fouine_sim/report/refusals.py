"""The rows of a notebook that cannot be read, or not in full, in words."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from fouine_sim.errors import InputError
from fouine_sim.files import notices
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.rules import Rules
from fouine_sim.language import LANGUAGES, speaking, spoken, tr, tr_n

REFUSALS_SHOWN = 20


class LeftOut(NamedTuple):
    rows: list[Row]
    cells: list[Row]  # of rows that are reviewed without them

    def by_heading(self) -> dict[str, list[Row]]:
        parts = {tr("Rows left out"): self.rows, tr("Cells left out of a deal"): self.cells}
        return {heading: refused for heading, refused in parts.items() if refused}


def as_spoken(found: Findings) -> list[Row]:
    """The table `refused`, in the reader's language."""
    return list(found.run.get("refused_in", {}).get(spoken(), found.rows.get("refused", [])))


def left_out(found: Findings) -> LeftOut:
    refused = as_spoken(found)
    reviewed = {row["deal"] for row in found.rows.get("deals", ())}
    return LeftOut(
        rows=[row for row in refused if row["deal"] not in reviewed],
        cells=[row for row in refused if row["deal"] in reviewed],
    )


def refusal(row: Row) -> str:
    return tr("Deal {deal}, {cell}: {problem}", **row)


def refusals_in_words(refused: Sequence[Row]) -> list[str]:
    lines = list(map(refusal, refused[:REFUSALS_SHOWN]))
    if more := len(refused) - len(lines):
        lines.append(tr_n("{n:,} more is left out.", "{n:,} more are left out.", more))
    return lines


def nothing_readable(path: str, refused: Sequence[Row]) -> InputError:
    if not refused:
        return InputError(tr("{path} has no deals. Write each on a row of its own.", path=path))
    cause = tr("No row of {path} can be read.", path=path)
    return InputError("\n".join([cause, *refusals_in_words(refused)]))


def in_each_language(refused: list[Row], path: str, rules: Rules) -> dict[str, list[Row]]:
    """A refusal is worded as its row is read, so the file is read again for another language."""
    found = dict.fromkeys(LANGUAGES, refused)
    if refused and os.path.isfile(path):
        for language in set(LANGUAGES) - {spoken()}:
            with speaking(language), notices.held_back():
                found[language] = read_notebook(path, rules).refused
    return found
