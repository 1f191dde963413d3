"""Playing deals into the records of a log."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from fouine_sim.arrays import BoolArray, Int64Array
from fouine_sim.commands.simulate.measures import Measures, by_seat
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contract, Deals
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.transcript import StringColumn, transcribe
from fouine_sim.formats.logs import log_columns
from fouine_sim.game.auction import LOWEST_BID
from fouine_sim.game.history import NO_CALLS
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import is_made
from fouine_sim.hands.classes import HandClass
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SUIT_LETTERS
from fouine_sim.options.settings import RunRecord
from fouine_sim.runner.jobs import Job, Tally, first_chunk, listing


@dataclass
class LogJob(Job):
    seating: Seating
    rules: Rules
    seed: int
    constants: RunRecord  # the columns that are the same in every record
    north: HandClass | None
    measures: Measures
    all_contracts: bool
    key = "log"
    largest_chunk = batch_size = 8192

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*self.seating.players)

    def batch(self, numbers: Int64Array) -> Tally:
        deals = deal(self.seed, numbers, self.north.sampler if self.north else None)
        columns = self._as_played(deals) | by_seat(self.measures, deals.hands)
        if self.all_contracts:
            columns |= self._every_contract(deals)
        for name, value in self.constants.items():
            columns[name] = pa.repeat(pa.scalar(value, log_columns.KNOWN[name]), len(deals))
        return listing("records", [pa.table(columns, log_columns.schema_of(columns))])

    def _as_played(self, deals: Deals) -> dict[str, object]:
        record = transcribe(deals, self.seating, self.rules)
        bid = record.contracts["bid"].astype(np.int64)
        passed_out = bid == 0
        return {
            "deal": deals.number,
            "dealer": _letters(SEAT_LETTERS, deals.dealer),
            "hands": _strings(record.hands),
            "calls": _strings(record.calls),
            "declarer": _letters(SEAT_LETTERS, record.contracts["declarer"], passed_out),
            "trump": _letters(SUIT_LETTERS, record.contracts["trump"], passed_out),
            "bid": pa.array(bid, mask=passed_out),
            "play": _strings(record.play).take(pa.array(np.arange(len(bid)), mask=passed_out)),
            "points": pa.array(record.points, mask=passed_out),
            "made": pa.array(is_made(bid, record.points), mask=passed_out),
            "ns_score": record.scores[0],
            "ew_score": record.scores[1],
        }

    def _every_contract(self, deals: Deals) -> dict[str, Int64Array]:
        """Each seat declares as North does in evaluate: first to speak, with no auction."""
        contracts = np.zeros((4, len(deals)), Contract.DTYPE)
        contracts["trump"] = np.arange(4)[:, None]
        contracts["bid"], contracts["history"] = LOWEST_BID, NO_CALLS
        columns = {}
        for declarer in range(4):
            contracts["declarer"] = declarer
            seated = replace(deals, dealer=np.full(len(deals), (declarer - 1) % 4, np.int64))
            for trump, taken in enumerate(
                play(seated, contracts, self.seating.players, self.rules)
            ):
                columns[log_columns.points_column(declarer, trump)] = taken
        return columns


def _letters(names: str, places: Int64Array, blank: BoolArray | None = None) -> pa.Array:
    return pa.array(list(names)).take(pa.array(places.astype(np.int64), mask=blank))


def _strings(text: StringColumn) -> pa.Array:
    buffers = map(pa.py_buffer, (text.starts, text.letters))
    return pa.StringArray.from_buffers(len(text.starts) - 1, *buffers)
