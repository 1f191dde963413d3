"""A log with one record a deal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pyarrow as pa

from fouine_sim import limits
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.transcript import Text, transcribe
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import is_made
from fouine_sim.hands.notation import SEAT_LETTERS, SUIT_LETTERS
from fouine_sim.language import tr
from fouine_sim.runner.jobs import Job, Tally, listed, listing
from fouine_sim.runner.runner import Span
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import log_format
from fouine_sim.studies import options as read
from fouine_sim.studies.arrays import Flags, Ints
from fouine_sim.studies.lineup import Lineup
from fouine_sim.studies.log_parts import kept_records
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings
from fouine_sim.studies.settings import Dealing, Machine, Record, Sample, house_rules
from fouine_sim.studies.study import first_chunk, running

DEALS = 100_000


@dataclass(frozen=True, kw_only=True)
class SimulateSettings(Dealing):
    command = "simulate"
    incidental: ClassVar[tuple[str, ...]] = ("out",)

    out: str
    first: int
    lineup: Lineup

    @classmethod
    def read(cls, given: Given) -> "SimulateSettings":
        if (out := read.file(given, "out")) is None:
            raise InputError(tr('Name the log to write, as in simulate("deals.parquet").'))
        return cls(
            out=out,
            first=read.number(given, "first", 0, limits.DEALS, least=0),
            rules=house_rules(given),
            sample=Sample.read(given, DEALS),
            machine=Machine.read(given),
            lineup=Lineup.read(given),
        )

    def options(self) -> Record:
        own: Record = {"out": self.out, "first": self.first}
        return own | super().options() | self.lineup.options()

    def cast(self) -> dict[str, Strategy]:
        return self.lineup.cast()


@dataclass
class LogJob(Job):
    seating: Seating
    rules: Rules
    seed: int
    constants: Record
    key = "log"
    largest_chunk = batch_size = 8192

    def __post_init__(self) -> None:
        self.first_chunk = first_chunk(*self.seating.players)

    def batch(self, numbers: Ints) -> Tally:
        deals = deal(self.seed, numbers)
        record = transcribe(deals, self.seating, self.rules)
        bid = record.contracts["bid"].astype(np.int64)
        passed_out = bid == 0

        def letters(names: str, places: Ints, blank: Flags | None = None) -> pa.Array:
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
        return listing("records", [pa.table(columns, log_format.SCHEMA)])


def _strings(text: Text) -> pa.Array:
    buffers = map(pa.py_buffer, (text.starts, text.letters))
    return pa.StringArray.from_buffers(len(text.starts) - 1, *buffers)


def simulate(settings: SimulateSettings) -> Findings:
    kind, path = log_format.kind_of(settings.out), writing.check_writable(settings.out)
    first, deals, rules = settings.first, settings.sample.deals, settings.rules
    log_format.check_size(path, deals)
    lineup = settings.lineup
    names = {
        "player": lineup.player.name,
        "bidder": lineup.ours.name,
        "opponents": lineup.theirs.name,
    }
    if kind == "csv":
        names = {role: writing.spreadsheet_text(name) for role, name in names.items()}
    with running(settings, {"kind": kind}) as study:
        constants = {"schema": log_format.FORMAT, "seed": study.seed, **names, **rules.record()}
        job, checkpoint = LogJob(lineup.seating, rules, study.seed, constants), study.checkpoint
        if checkpoint.frozen:
            deals = study.options["deals"] = checkpoint.standing(job.key).done
            if deals < settings.sample.deals:
                study.gaps.add_range(["log"], first + deals, first + settings.sample.deals - 1)

        def played(done: int) -> Iterator[pa.Table]:
            for _, _, tally in study.runner.stream([Span(job, first + done, first + deals)]):
                yield pa.concat_tables(listed(tally, "records", pa.Table))

        tables = kept_records(checkpoint, deals, played) if checkpoint.path else played(0)
        with log_format.appending(path) as add:
            for table in tables:
                add(table)
    return study.findings({"log": [{"first": first, "deals": deals}]})
