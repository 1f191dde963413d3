"""One record a deal, in a log or in memory."""

from collections.abc import Iterator

import pyarrow as pa

from fouine_sim import limits
from fouine_sim.commands.simulate.log_job import LogJob
from fouine_sim.commands.simulate.log_parts import kept_records
from fouine_sim.commands.simulate.settings import SimulateSettings
from fouine_sim.errors import InputError
from fouine_sim.files import writing
from fouine_sim.files.sheets import harmless
from fouine_sim.findings import DealTable, Findings
from fouine_sim.formats.logs import log_columns, log_writing
from fouine_sim.formats.old_releases import logs as old_logs
from fouine_sim.language import tr
from fouine_sim.options.settings import RunRecord, command_words
from fouine_sim.runner.jobs import Span, listed
from fouine_sim.runner.study import Study, running
from fouine_sim.strategy.kinds import Strategy


def simulate(settings: SimulateSettings) -> Findings:
    kind, constants = settings.kind, _constants(settings)
    if settings.out is None:
        _check_room(settings, constants)
    else:
        log_writing.check_size(writing.check_writable(settings.out), settings.sample.deals)
    with running(settings, {"kind": kind}) as study:
        deals, tables = _records(settings, study, constants | {"seed": study.seed})
        if settings.out is None:
            table = pa.concat_tables(tables)
        else:
            log_writing.write(writing.check_writable(settings.out), tables)
    found = study.findings({"log": [{"first": settings.first, "deals": deals}]})
    found.run["repeat"] = _repeat(settings, study.options)
    return DealTable(found.command, found.run, {}, table) if settings.out is None else found


def _constants(settings: SimulateSettings) -> RunRecord:
    """The columns that are the same in every record, but for the seed."""
    lineup, seating = settings.lineup, settings.lineup.seating
    name_of = lineup.names
    names = {
        "player": name_of[lineup.player],
        "bidder": lineup.ours.name,
        "opponents": lineup.theirs.name,
    }
    partners_differ = seating.bidders[:2] != seating.bidders[2:]
    newer_rules = (settings.rules.unusual().keys() & log_columns.RULES) - {*old_logs.FIRST_RULES}
    # A reader of format 1 would take such a table for an ordinary one.
    is_unusual = partners_differ or set(seating.players) != {lineup.player} or bool(newer_rules)
    if is_unusual:
        seated: tuple[Strategy, ...] = (*seating.bidders, *seating.players)
        columns = log_columns.BIDDERS + log_columns.PLAYERS
        names |= {column: name_of[each] for column, each in zip(columns, seated, strict=True)}
    if settings.north:
        names[log_columns.NORTH_CLASS] = harmless(settings.north.hand)
    if settings.kind == "csv":
        names = {column: writing.spreadsheet_text(name) for column, name in names.items()}
    rules = {name: getattr(settings.rules, name) for name in log_columns.RULES}
    return {"schema": 2 if is_unusual else 1, **names, **rules}


def _check_room(settings: SimulateSettings, constants: RunRecord) -> None:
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
    settings: SimulateSettings, study: Study, constants: RunRecord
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


def _repeat(settings: SimulateSettings, options: RunRecord) -> list[str]:
    """The command needs --out."""
    usual = {name: value for name, value in options.items() if name not in ("hand", "measure")}
    usual |= {"out": settings.out or "deals.parquet"}
    usual |= {"hand": settings.north and settings.north.hand, "measure": list(settings.measures)}
    return command_words(settings.command, usual)
