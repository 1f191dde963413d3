"""How do these hands score against their bids?"""

from dataclasses import dataclass

from fouine_sim.game.rules import KINDS
from fouine_sim.language import marked
from fouine_sim.runner.jobs import Tally
from fouine_sim.studies.auction import AuctionJob
from fouine_sim.studies.declare import ClassJob, DeclareJob
from fouine_sim.studies.hand_question import HandQuestion, HandSettings
from fouine_sim.studies.lineup import Lineup
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Machine, Sample, house_rules, note_ignored
from fouine_sim.studies.study import running

NO_TABLE = marked("{option} changes nothing with --setting declare, which only plays the hand.")


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings(HandSettings):
    command = "evaluate"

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
        )


def evaluate(settings: EvaluateSettings) -> Findings:
    question, precision = settings.question, settings.sample.precision
    scenarios, remarks = settings.scenarios()
    declaring = [each for each in scenarios if question.declares(each)]
    bidding = scenarios if question.at_a_table else []

    def enough(job: ClassJob, tally: Tally) -> bool:
        return job.is_known(tally, precision or 0)

    with running(settings, question.facts(), remarks) as study:
        jobs: list[ClassJob] = []
        for kind, chosen in ((DeclareJob, declaring), (AuctionJob, bidding)):
            for scenario in chosen:
                bids = question.bids_for(scenario)
                # A row that stops by itself needs a job of its own.
                groups = [(bid,) for bid in bids] if precision else [bids]
                jobs += [kind(scenario, study.seed, g) for g in groups]
        work = [(job, settings.sample.deals) for job in jobs]
        found = study.runner.tallies(work, enough if precision else None)
    tables: dict[str, list[Row]] = {}
    for job, (done, tally) in zip(jobs, found, strict=True):
        name = "declare" if isinstance(job, DeclareJob) else "auction"
        if done:
            tables.setdefault(name, []).extend(job.rows(tally))
        else:
            study.gaps.add([name], job.scenario.north.name)
    return study.findings(tables)
