"""How do the others at this table bid?"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fouine_sim import catalog, limits
from fouine_sim.analysis import stats
from fouine_sim.analysis.foretelling import ForetellingJob, agreement, foretold
from fouine_sim.commands.fit import prior
from fouine_sim.commands.fit.card import Numbers, written
from fouine_sim.commands.fit.habits import habits
from fouine_sim.commands.fit.likelihood import Evidence
from fouine_sim.commands.fit.search import SearchJob, Walked, joined
from fouine_sim.commands.fit.settings import FitSettings
from fouine_sim.commands.fit.text import card_text
from fouine_sim.files import writing
from fouine_sim.findings import Findings, Row
from fouine_sim.language import ENGLISH, tr
from fouine_sim.runner.jobs import listed
from fouine_sim.runner.study import Study, running

UNNAMED = "fitted"


def fit(settings: FitSettings) -> Findings:
    heard, name = settings.heard, _name(settings.out)
    with running(settings) as study:
        study.runner.progress.stage(tr("Learning how the table bids"))
        job = SearchJob(Evidence.of(heard, study.seed), study.seed)
        *folds, whole = joined(listed(study.runner.whole_tally(job, job.WALKS), "walks", Walked))
        study.runner.progress.stage(tr("Testing it on calls that it did not learn from"))
        tables = _agreements(study, settings, name, [fold.best for fold in folds])
    card, seen = written(whole.best, name), list(map(habits, whole.samples))
    numbers = [
        {"name": key} | _estimate(value, [getattr(each, key) for each in whole.samples])
        for key, value in card.numbers
    ]
    own = [
        {"name": key}
        | _estimate(value, [each[key] for each in seen])
        | {"custom": habits(prior.CUSTOM)[key]}
        for key, value in habits(whole.best).items()
    ]
    found = study.findings(
        {
            "numbers": numbers,
            "tables": tables,
            "habits": own,
            "refused": settings.refused_in[ENGLISH],
        },
        refused_in={name: rows for name, rows in settings.refused_in.items() if name != ENGLISH},
        name=name,
        noted_deals=len(heard),
        all_seats=all(len(each.seats) == len(each.deal.hands) for each in heard),
        leans_on=prior.nearest(whole.best),
    )
    found.run["card"] = text = card_text(card, found)
    if settings.out is not None:
        writing.write(settings.out, text, keep_old=True)
    return found


def _name(out: str | None) -> str:
    """After its file, unless a report would then take it for a built-in."""
    stem = Path(out or UNNAMED).stem[: limits.NAME_LENGTH]
    return UNNAMED if stem in catalog.BIDDERS else stem


def _estimate(value: int, samples: Sequence[int]) -> Row:
    low, high = np.quantile(samples, (0.025, 0.975), method="nearest").tolist()
    return dict(stats.Estimate(value, min(low, value), max(high, value)).columns("value"))


def _agreements(study: Study, settings: FitSettings, name: str, folds: list[Numbers]) -> list[Row]:
    """Each deal is foretold by the card that was learned without it."""
    bidders = {table: [catalog.built_in_bidder(table)] for table in catalog.TABLES}
    bidders[name] = [written(card, name).bidder() for card in folds]
    jobs = [ForetellingJob(key, settings.heard, own, study.seed) for key, own in bidders.items()]
    rows = []
    for job, deals in zip(jobs, foretold(study.runner, jobs), strict=True):
        row: Row = {"name": job.name, "calls": sum(map(len, deals))}
        rows.append(row | agreement(deals).columns("agreement"))
    return sorted(rows, key=lambda row: -row["agreement"])
