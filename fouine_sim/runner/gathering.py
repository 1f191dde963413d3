"""Running a study's jobs, and gathering their rows into its result tables."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fouine_sim.findings import Row
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.study import Study


class RowSource(NamedTuple):
    """A job, and how its tally becomes rows of these tables."""

    job: Job
    deals: int
    tables: Sequence[str]
    labels: Sequence[str]  # they name its rows, should a checkpoint lack them
    read: Callable[[Tally], dict[str, list[Row]]]


def gather_tables(
    study: Study, sources: Sequence[RowSource], precision: float | None = None
) -> dict[str, list[Row]]:
    """With a `precision`, each job stops once it is known that closely.

    What a frozen checkpoint lacks is noted in the study's gaps.
    """
    work = [(source.job, source.deals) for source in sources]
    enough = (lambda job, tally: job.is_known(tally, precision)) if precision else None
    found = list(zip(sources, study.runner.tallies(work, enough), strict=True))
    reached = {name for source, (done, _) in found if done for name in source.tables}
    tables: dict[str, list[Row]] = {}
    for source, (done, tally) in found:
        # A source that needs no deals has rows wherever the rest of its table has some.
        if done or (not source.deals and reached.issuperset(source.tables)):
            for name, rows in source.read(tally).items():
                tables.setdefault(name, []).extend(rows)
        elif source.deals:
            for label in source.labels:
                study.gaps.add(source.tables, label)
    return tables
