"""How do these hands score against their bids?"""

from collections.abc import Iterator

from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.commands.evaluate import against_card, verdicts
from fouine_sim.commands.evaluate.auction import AuctionJob
from fouine_sim.commands.evaluate.declare import DeclareJob
from fouine_sim.commands.evaluate.settings import EvaluateSettings
from fouine_sim.engine.scenario import Scenario
from fouine_sim.findings import Findings
from fouine_sim.runner.gathering import gather_tables
from fouine_sim.runner.study import Study, running


def evaluate(settings: EvaluateSettings) -> Findings:
    deals, precision = settings.sample.deals, settings.sample.precision
    scenarios, remarks = settings.scenarios()
    with running(settings, settings.question.facts(), remarks) as study:
        sources = [job.source(deals) for each in scenarios for job in _jobs(each, settings, study)]
        share = deals if precision else verdicts.deals_for(settings)
        sources += [job.source(share) for job in verdicts.jobs(settings, scenarios, study)]
        grid = against_card.grid_of(settings, study) if settings.question.at_a_table else None
        sources += against_card.sources(grid, scenarios, settings, study)
        tables = gather_tables(study, sources, precision)
    leading = {name: tables[name] for name in ("declare", "auction") if name in tables}
    return study.findings(leading | tables, pocket_card=grid and grid.card().toml())


def _jobs(scenario: Scenario, settings: EvaluateSettings, study: Study) -> Iterator[ClassJob]:
    question, precision = settings.question, settings.sample.precision
    bids = question.bids_for(scenario)
    # A row that stops by itself needs a job of its own.
    for group in [(bid,) for bid in bids] if precision else [bids]:
        declaring = DeclareJob(scenario, study.seed, group)
        bidding = AuctionJob(scenario, study.seed, group)
        if question.declares(scenario):
            if question.at_a_table and not precision and bidding.may_declare(declaring, study):
                bidding.declaring = declaring
            else:
                yield declaring
        if question.at_a_table:
            yield bidding
