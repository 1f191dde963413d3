"""How do these hands score against their bids?"""

from collections.abc import Mapping, Sequence
from typing import Any

from fouine_sim.runner.jobs import Tally
from fouine_sim.studies.auction import AuctionJob
from fouine_sim.studies.declare import ClassJob, DeclareJob
from fouine_sim.studies.hand_question import ask
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.study import PLAYING, Study

OPTIONS = (*PLAYING, "bidder", "opponents", "checkpoint", "precision")


def evaluate(
    hands: Sequence[Any], asked: Mapping[str, Any], options: Mapping[str, Any]
) -> Findings:
    study = Study("evaluate", options, (*OPTIONS, *asked))
    player, precision = study.player(), study.precision
    question = ask(study, hands, **asked)
    jobs: list[ClassJob] = []
    for kind, situations in ((DeclareJob, question.declaring), (AuctionJob, question.bidding)):
        for situation in situations:
            bids = question.bids_for(situation)
            # A row that stops by itself needs a job of its own.
            groups = [(bid,) for bid in bids] if precision else [bids]
            jobs += [kind(situation, player, study.seed, group) for group in groups]

    def enough(job: ClassJob, tally: Tally) -> bool:
        return job.is_known(tally, precision or 0)

    with study.running(question.record, deals=study.deals) as runner:
        found = runner.tallies([(job, study.deals) for job in jobs], enough if precision else None)
    tables: dict[str, list[Row]] = {}
    for job, (_, tally) in zip(jobs, found, strict=True):
        name = "declare" if isinstance(job, DeclareJob) else "auction"
        tables.setdefault(name, []).extend(job.rows(tally))
    return study.findings(**tables)
