"""How do these hands score against their bids?"""

from collections.abc import Iterator
from dataclasses import dataclass

from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.rules import KINDS
from fouine_sim.language import marked
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies import verdicts
from fouine_sim.studies.auction import AuctionJob, may_share_play
from fouine_sim.studies.declare import ClassJob, DeclareJob
from fouine_sim.studies.hand_question import HandQuestion, HandSettings
from fouine_sim.studies.lineup import Lineup
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Machine, Record, Sample, house_rules, note_ignored
from fouine_sim.studies.study import Study, running

NO_TABLE = marked("{option} changes nothing with --setting declare, which only plays the hand.")


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings(HandSettings):
    command = "evaluate"
    incidental = ("hands", "full")

    full: bool = False

    @classmethod
    def read(cls, given: Given) -> "EvaluateSettings":
        rules = house_rules(given)
        question = HandQuestion.read(given, rules)
        lineup = Lineup.read(given)
        if not question.at_a_table and not question.calls:
            idle = [name for name in rules.unusual() if not KINDS[name].only_in_matches]
            # Opponents still choose the cards of their seats, if either side names a player.
            if given.get("opponents") is not None:
                idle += ["opponents"] * (not lineup.theirs.own_players | lineup.ours.own_players)
            note_ignored(idle, NO_TABLE)
        return cls(
            question=question,
            rules=rules,
            sample=Sample.read(given),
            machine=Machine.read(given),
            lineup=lineup,
            full=read.flag(given, "full"),
        )

    def options(self) -> Record:
        return super().options() | ({"full": True} if self.full else {})

    def cast(self) -> dict[str, Strategy]:
        return super().cast() | verdicts.cast(self)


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
