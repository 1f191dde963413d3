"""The record by which a command is known. Each is in commands/NAME/command.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fouine_sim.findings import Findings
from fouine_sim.report.blocks import Block

if TYPE_CHECKING:
    from fouine_sim.report.charts.drawing import Chart

PICTURES, PAGE, CARD = (".png", ".svg"), ".html", ".toml"


@dataclass(frozen=True)
class Command:
    """How its findings are shown and saved, whether they are new or come from a file.

    `charts` and `page` import what they need when called, since matplotlib is slow to load.
    """

    name: str
    # Every table that it can make, the main one first. A CSV's command is told from them.
    tables: tuple[str, ...]
    text: Callable[[Findings], list[Block]]
    charts: Callable[[Findings], Mapping[str, "Chart"]] | None = None
    page: Callable[[Findings], str] | None = None
    # Beside text and data: PICTURES if it has one chart, PAGE, or CARD if its run holds one.
    saves_as: tuple[str, ...] = ()
    # The columns of each table that may have no rows.
    may_be_empty: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
