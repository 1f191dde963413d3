"""A log with one record a deal."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from fouine_sim import limits
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.transcript import Text, transcribe
from fouine_sim.files import writing
from fouine_sim.files.reading import PathLike
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import is_made
from fouine_sim.hands.notation import SEAT_LETTERS, SUIT_LETTERS
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.runner import Span
from fouine_sim.strategy.kinds import Bidder, Player
from fouine_sim.studies import log_format
from fouine_sim.studies import options as read
from fouine_sim.studies.log_parts import kept_records
from fouine_sim.studies.result import Findings
from fouine_sim.studies.study import PLAYING, Study, first_chunk

OPTIONS = (*PLAYING, "bidder", "opponents", "checkpoint")


@dataclass
class LogJob(Job):
    bidders: list[Bidder]
    player: Player
    rules: Rules
    seed: int
    constants: dict[str, Any]
    key = "log"
    largest_chunk = batch_size = 8192

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(self.player)

    def batch(self, numbers: np.ndarray) -> Tally:
        deals = deal(self.seed, numbers)
        record = transcribe(deals, self.bidders, [self.player] * 2, self.rules)
        bid = record.contracts["bid"].astype(np.int64)
        passed_out = bid == 0

        def letters(names: str, places: np.ndarray, blank: Any = None) -> pa.Array:
            return pa.array(list(names)).take(pa.array(places.astype(np.int64), mask=blank))

        columns = {
            "deal": numbers,
            "dealer": letters(SEAT_LETTERS, deals.dealer),
            "hands": _strings(record.hands),
            "calls": _strings(record.calls),
            "declarer": letters(SEAT_LETTERS, record.contracts["declarer"], passed_out),
            "trump": letters(SUIT_LETTERS, record.contracts["trump"], passed_out),
            "bid": pa.array(bid, mask=passed_out),
            "play": _strings(record.play).take(pa.array(np.arange(len(bid)), mask=passed_out)),
            "points": pa.array(record.points, mask=passed_out),
            "made": pa.array(is_made(bid, record.points), mask=passed_out),
            "ns_score": record.scores[0],
            "ew_score": record.scores[1],
        }
        columns |= {name: pa.repeat(value, len(bid)) for name, value in self.constants.items()}
        return {"records": [pa.table(columns, log_format.SCHEMA)]}


def _strings(text: Text) -> pa.Array:
    buffers = map(pa.py_buffer, (text.starts, text.letters))
    return pa.StringArray.from_buffers(len(text.starts) - 1, *buffers)


def simulate(out: PathLike, first: Any, options: Mapping[str, Any]) -> Findings:
    study = Study("simulate", options, OPTIONS, deals=100_000)
    kind, path = log_format.kind_of(out), writing.check_writable(out)
    first = read.count(first, "--first", limits.DEALS, least=0)
    player, ours = study.player(), study.bidder("bidder")
    theirs = study.bidder("opponents", ours)
    names = {"player": player.name, "bidder": ours.name, "opponents": theirs.name}
    if kind == "csv":
        names = {role: writing.spreadsheet_text(name) for role, name in names.items()}
    constants = {"schema": log_format.FORMAT, "seed": study.seed} | names | asdict(study.rules)
    job = LogJob([ours, theirs] * 2, player, study.rules, study.seed, constants)
    with study.running({"first": first, "kind": kind}, deals=study.deals) as runner:

        def played(done: int) -> Iterator[pa.Table]:
            for _, _, tally in runner.stream([Span(job, first + done, first + study.deals)]):
                yield pa.concat_tables(tally["records"])

        saving = study.checkpoint.path is not None
        tables = kept_records(study.checkpoint, study.deals, played) if saving else played(0)
        with log_format.appending(path) as add:
            for table in tables:
                add(table)
    study.run["out"] = str(out)
    return study.findings(log=[{"first": first, "deals": study.deals}])
