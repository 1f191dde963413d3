"""What simulate finds when it writes no log."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from fouine_sim.studies.result import Findings

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass
class DealTable(Findings):
    """Its one table may have millions of rows, so it is kept in Arrow, and `rows` is empty."""

    deals: "pa.Table"
