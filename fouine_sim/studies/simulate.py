"""One record a deal, in a log or in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import pyarrow as pa

from fouine_sim import limits
from fouine_sim.errors import InputError, located
from fouine_sim.files import notices, writing
from fouine_sim.files.sheets import harmless
from fouine_sim.hands.classes import HandClass, parse_class, possible
from fouine_sim.hands.measures import Measures, read_measures
from fouine_sim.language import tr
from fouine_sim.runner.jobs import listed
from fouine_sim.runner.runner import Span
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import log_columns, log_format
from fouine_sim.studies import options as read
from fouine_sim.studies.deal_table import DealTable
from fouine_sim.studies.lineup import Lineup
from fouine_sim.studies.log_job import LogJob
from fouine_sim.studies.log_parts import kept_records
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings
from fouine_sim.studies.settings import (
    Dealing,
    Machine,
    Record,
    Sample,
    command_words,
    house_rules,
)
from fouine_sim.studies.study import Study, running

DEALS = 100_000


@dataclass(frozen=True, kw_only=True)
class SimulateSettings(Dealing):
    command = "simulate"
    incidental: ClassVar[tuple[str, ...]] = ("out",)

    out: str | None
    first: int
    lineup: Lineup
    north: HandClass | None
    measures: Measures
    all_contracts: bool

    @classmethod
    def read(cls, given: Given) -> "SimulateSettings":
        hand, measure = given.get("hand"), given.get("measure")
        with located("--measure"):
            measures = read_measures([] if measure is None else read.arguments(measure))
        return cls(
            out=read.file(given, "out"),
            first=read.number(given, "first", 0, limits.DEALS, least=0),
            north=None if hand is None else _north(hand),
            measures=measures,
            all_contracts=read.flag(given, "all_contracts"),
            rules=house_rules(given),
            sample=Sample.read(given, DEALS),
            machine=Machine.read(given),
            lineup=Lineup.read(given),
        )

    def options(self) -> Record:
        own: Record = {"out": self.out, "first": self.first}
        extras: Record = {
            "hand": self.north and self.north.hand,
            "measure": list(self.measures),
            "all_contracts": self.all_contracts,
        }
        # Only those in use, so that a checkpoint from before them asks the same question.
        own |= {name: value for name, value in extras.items() if value}
        return own | super().options() | self.lineup.options()

    def cast(self) -> dict[str, Strategy]:
        return self.lineup.cast()

    @property
    def kind(self) -> str:
        """In memory the records are as in Parquet, so one checkpoint serves for both."""
        return "parquet" if self.out is None else log_format.kind_of(self.out)


def _north(hand: object) -> HandClass:
    with located("--hand"):
        if not isinstance(hand, str):
            raise InputError(tr('give one hand, as text, such as "one-ace".'))
        found = possible(parse_class(hand))
    if found.raising:
        notices.notice(
            tr("Here {name} stands for its cards alone, whatever partner has bid.", name=found.name)
        )
    return found


def simulate(settings: SimulateSettings) -> Findings:
    kind, constants = settings.kind, _constants(settings)
    if settings.out is None:
        _check_room(settings, constants)
    else:
        log_format.check_size(writing.check_writable(settings.out), settings.sample.deals)
    with running(settings, {"kind": kind}) as study:
        deals, tables = _records(settings, study, constants | {"seed": study.seed})
        if settings.out is None:
            table = pa.concat_tables(tables)
        else:
            log_format.write(writing.check_writable(settings.out), tables)
    found = study.findings({"log": [{"first": settings.first, "deals": deals}]})
    found.run["repeat"] = _repeat(settings, study.options)
    return DealTable(found.command, found.run, {}, table) if settings.out is None else found


def _constants(settings: SimulateSettings) -> Record:
    """The columns that are the same in every record, but for the seed."""
    lineup, seating = settings.lineup, settings.lineup.seating
    names = {
        "player": lineup.player.name,
        "bidder": lineup.ours.name,
        "opponents": lineup.theirs.name,
    }
    partners_differ = seating.bidders[:2] != seating.bidders[2:]
    newer_rules = (settings.rules.unusual().keys() & log_columns.RULES) - {*log_columns.FIRST_RULES}
    # A reader of format 1 would take such a table for an ordinary one.
    is_unusual = partners_differ or set(seating.players) != {lineup.player} or bool(newer_rules)
    if is_unusual:
        seated: tuple[Strategy, ...] = (*seating.bidders, *seating.players)
        columns = log_columns.BIDDERS + log_columns.PLAYERS
        names |= {column: each.name for column, each in zip(columns, seated, strict=True)}
    if settings.north:
        names[log_columns.NORTH_CLASS] = harmless(settings.north.hand)
    if settings.kind == "csv":
        names = {column: writing.spreadsheet_text(name) for column, name in names.items()}
    rules = {name: getattr(settings.rules, name) for name in log_columns.RULES}
    return {"schema": 2 if is_unusual else 1, **names, **rules}


def _check_room(settings: SimulateSettings, constants: Record) -> None:
    columns = len(log_columns.BASE | constants)
    columns += 4 * len(settings.measures) + 16 * settings.all_contracts
    if settings.sample.deals * columns > limits.FRAME_VALUES:
        raise InputError(
            tr(
                "{deals:,} deals of {columns} columns are too many to keep in memory. Ask for "
                '{most:,} at most, or write them to a log, as in simulate("deals.parquet").',
                deals=settings.sample.deals,
                columns=columns,
                most=limits.FRAME_VALUES // columns,
            )
        )


def _records(
    settings: SimulateSettings, study: Study, constants: Record
) -> tuple[int, Iterator[pa.Table]]:
    """How many there will be, and the records in order."""
    first, deals, checkpoint = settings.first, settings.sample.deals, study.checkpoint
    job = LogJob(
        settings.lineup.seating,
        settings.rules,
        study.seed,
        constants,
        settings.north,
        settings.measures,
        settings.all_contracts,
    )
    if checkpoint.frozen:
        deals = study.options["deals"] = checkpoint.standing(job.key).done
        if deals < settings.sample.deals:
            study.gaps.add_range(["log"], first + deals, first + settings.sample.deals - 1)

    def played(done: int) -> Iterator[pa.Table]:
        for _, _, tally in study.runner.stream([Span(job, first + done, first + deals)]):
            yield pa.concat_tables(listed(tally, "records", pa.Table))

    return deals, kept_records(checkpoint, deals, played) if checkpoint.path else played(0)


def _repeat(settings: SimulateSettings, options: Record) -> list[str]:
    """Here the hand is an option, --measure is given once for each, and --out is needed."""
    usual = {name: value for name, value in options.items() if name not in ("hand", "measure")}
    words = command_words(settings.command, usual | {"out": settings.out or "deals.parquet"})
    words += ["--hand", settings.north.hand] if settings.north else []
    return words + [word for name in settings.measures for word in ("--measure", name)]
