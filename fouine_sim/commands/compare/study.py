"""Which bidder, or which player, is better, and by how much?"""

import itertools

from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import DuplicateJob, PairJob
from fouine_sim.commands.compare.examples import ExamplesJob
from fouine_sim.commands.compare.matches import MatchJob
from fouine_sim.commands.compare.ranking import ranking, verdict_columns
from fouine_sim.commands.compare.settings import CompareSettings, reads_the_score
from fouine_sim.commands.compare.sweep import SweepJob
from fouine_sim.findings import Findings
from fouine_sim.runner.gathering import gather_tables
from fouine_sim.runner.jobs import listed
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
    with running(settings) as study:
        duplicates, progress = _jobs(settings, study.seed), study.runner.progress
        # A checkpoint that is shown as it was saved has its own matches, whatever is asked now.
        pairs = settings.meetings if study.options["matches"] else []
        match_jobs = [MatchJob(a, b, settings.rules, study.seed) for a, b in pairs]
        for each in (*duplicates, *match_jobs):
            if isinstance(each, PairJob):
                each.find_in(study.checkpoint)
        progress.more_follows = bool(match_jobs)
        sources = [job.source(sample.deals) for job in duplicates]
        tables = gather_tables(study, sources, sample.precision)
        progress.shortened_by, progress.more_follows = "--matches", False
        ends = study.runner.tallies([(job, (settings.matches + 1) // 2) for job in match_jobs])
        (job, *others), pair = duplicates, tables.get("pairs")
        if isinstance(job, DuplicateJob) and pair and not others:
            examples = ExamplesJob(job, tables["parts"], pair[0]["deals"])
            ((done, tally),) = study.runner.tallies([(examples, 1)])
            if done:  # which it is not in an earlier release's checkpoint
                tables["examples"] = listed(tally, "examples", dict)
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
        if len(shown) == len(duplicates):
            tables["ranking"] = ranking([side.name for side in sides], tables["pairs"])
        else:
            study.gaps.add(["ranking"])
    return study.findings(tables, reads_score=readers)
