"""How do these hands score against their bids?"""

from collections.abc import Iterator

from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.commands.evaluate import verdicts
from fouine_sim.commands.evaluate.auction import AuctionJob, may_share_play
from fouine_sim.commands.evaluate.declare import DeclareJob
from fouine_sim.commands.evaluate.settings import EvaluateSettings
from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Findings, Row
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import Study, running


def evaluate(settings: EvaluateSettings) -> Findings:
    question, precision = settings.question, settings.sample.precision
    scenarios, remarks = settings.scenarios()

    def enough(job: ClassJob, tally: Tally) -> bool:
        return job.is_known(tally, precision or 0)

    with running(settings, question.facts(), remarks) as study:
        jobs = [job for scenario in scenarios for job in _jobs(scenario, settings, study)]
        deals = settings.sample.deals
        work = [(job, deals) for job in jobs]
        share = deals if precision else verdicts.deals_for(settings)
        work += [(job, share) for job in verdicts.jobs(settings, scenarios, study)]
        found = study.runner.tallies(work, enough if precision else None)
    tables: dict[str, list[Row]] = {"declare": [], "auction": []}
    for (job, _), (done, tally) in zip(work, found, strict=True):
        for name, rows in job.tables(tally).items() if done else ():
            tables.setdefault(name, []).extend(rows)
        if not done:
            study.gaps.add(job.table_names, job.scenario.north.name)
    return study.findings({name: rows for name, rows in tables.items() if rows})


def _jobs(scenario: Scenario, settings: EvaluateSettings, study: Study) -> Iterator[ClassJob]:
    question, precision = settings.question, settings.sample.precision
    bids = question.bids_for(scenario)
    # A row that stops by itself needs a job of its own.
    for group in [(bid,) for bid in bids] if precision else [bids]:
        declaring = DeclareJob(scenario, study.seed, group) if question.declares(scenario) else None
        shares = question.at_a_table and not precision and may_share_play(scenario, study)
        if declaring and not shares:
            yield declaring
        if question.at_a_table:
            yield AuctionJob(scenario, study.seed, group, declaring=declaring if shares else None)
