"""Which bidder, or which player, is better, and by how much?"""

import itertools

from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import TABLES, DuplicateJob, PairJob
from fouine_sim.commands.compare.matches import MatchJob
from fouine_sim.commands.compare.ranking import ranking, verdict_columns
from fouine_sim.commands.compare.settings import CompareSettings, reads_the_score
from fouine_sim.commands.compare.sweep import SweepJob
from fouine_sim.findings import Findings, Row
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import running


def _jobs(settings: CompareSettings, seed: int) -> list[DuplicateJob | SweepJob]:
    """Their pairs, in order, are the run's meetings."""
    if not settings.sweep:
        return [DuplicateJob(a, b, settings.rules, seed) for a, b in settings.meetings]
    groups = [list(own) for _, own in itertools.groupby(settings.meetings, lambda m: m[1].role)]
    return [
        SweepJob([side for side, _ in own], settings.sweep.values, own[0][1], settings.rules, seed)
        for own in groups
    ]


def compare(settings: CompareSettings) -> Findings:
    sides, sample = settings.sides, settings.sample

    def enough(job: DuplicateJob | SweepJob, tally: Tally) -> bool:
        return job.is_known(tally, sample.precision or 0)

    with running(settings) as study:
        duplicates = _jobs(settings, study.seed)
        # A checkpoint that is shown as it was saved has its own matches, whatever is asked now.
        pairs = settings.meetings if study.options["matches"] else []
        match_jobs = [MatchJob(a, b, settings.rules, study.seed) for a, b in pairs]
        for each in (*duplicates, *match_jobs):
            if isinstance(each, PairJob):
                study.checkpoint.also_known_as(each.key, each.key_by_name)
        work = [(job, sample.deals) for job in duplicates]
        study.runner.progress.more_follows = bool(match_jobs)
        found = study.runner.tallies(work, enough if sample.precision else None)
        study.runner.progress.shortened_by = "--matches"
        study.runner.progress.more_follows = False
        ends = study.runner.tallies([(job, (settings.matches + 1) // 2) for job in match_jobs])
    tables: dict[str, list[Row]] = {}
    for job, (done, tally) in zip(duplicates, found, strict=True):
        if done:
            for name, rows in job.tables(tally).items():
                tables.setdefault(name, []).extend(rows)
        else:
            for a, b in job.pairs:
                study.gaps.add(["pairs"] if settings.sweep else TABLES, f"{a.name} / {b.name}")
    shown = {(row["a"], row["b"]): row for row in tables.get("pairs", ())}
    for match, (done, tally) in zip(match_jobs, ends, strict=True):
        row = shown.get((match.a.name, match.b.name))
        if row and done:
            row |= match.columns(tally)
        elif row:
            study.gaps.add(["pairs"], f"{match.a.name} / {match.b.name} (--matches)")
    met = (side for pair in settings.meetings for side in pair)
    readers = list(dict.fromkeys(side.name for side in met if reads_the_score(side)))
    for names, row in shown.items():
        row |= verdict_columns(row, settings.rules.reads_score or bool({*names} & {*readers}))
        if "matches" not in row:
            row |= stats.Estimate().columns("deals_a_match")
    if len(sides) > 2 and not (settings.against or settings.sweep):
        if all(done for done, _ in found):
            tables["ranking"] = ranking([side.name for side in sides], tables["pairs"])
        else:
            study.gaps.add(["ranking"])
    return study.findings(tables, reads_score=readers)
