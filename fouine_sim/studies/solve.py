"""How many points with all cards face up?"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fouine_sim import solver
from fouine_sim.errors import InputError
from fouine_sim.game.bits import nth_bit
from fouine_sim.game.cards import best_suit
from fouine_sim.hands.deals import Problem, parse_deal, parse_problems, read_problems
from fouine_sim.hands.notation import (
    SEAT_LETTERS,
    SUIT_LETTERS,
    card_code,
    parse_seat,
    parse_suit,
    pbn_deal,
)
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.study import WHERE, Study


@dataclass
class SolveJob(Job):
    problems: np.ndarray  # four hands, the declarer and the trump
    tricks: bool
    leads: bool
    key = "solve"
    first_chunk = 1

    def batch(self, numbers: np.ndarray) -> Tally:
        some = self.problems[numbers]
        columns = (np.ascontiguousarray(each) for each in (some[:, :4], some[:, 4], some[:, 5]))
        work = solver.solve_leads if self.leads else solver.solve
        return {"values": work(*columns, tricks=self.tricks).ravel().tolist()}


def solve(deals: Sequence[str], asked: Mapping[str, Any], options: Mapping[str, Any]) -> Findings:
    study = Study("solve", options, (*WHERE, "checkpoint"))
    declarer = None if asked["declarer"] is None else parse_seat(asked["declarer"])
    trump = None if asked["trump"] is None else parse_suit(asked["trump"])
    file, tricks, leads = asked["file"], bool(asked["tricks"]), bool(asked["leads"])
    if bool(deals) == (file is not None):
        raise InputError("Give a deal in quotes, or --file, but not both.")
    problems = [_problem(str(text), declarer, trump) for text in deals]
    problems = problems or read_problems(file, declarer, trump)
    job = SolveJob(
        np.array([(*hands, *rest) for hands, *rest in problems], np.int64), tricks, leads
    )
    question = {"file": file and str(file), "tricks": tricks, "leads": leads}
    question["deals_digest"] = hashlib.sha256(job.problems.tobytes()).hexdigest()[:16]
    with study.running(question) as runner:
        found = runner.tallies([(job, len(problems))])[0].tally["values"]
    unit, tables = "tricks" if tricks else "points", dict[str, list[Row]](solutions=[])
    for problem, values in zip(
        problems, np.reshape(found, (len(problems), -1)).tolist(), strict=True
    ):
        heading: Row = {
            "deal": pbn_deal(problem.hands),
            "declarer": SEAT_LETTERS[problem.declarer],
            "trump": SUIT_LETTERS[problem.trump],
        }
        tables["solutions"].append(heading | {unit: max(values)})
        if leads:
            hand = problem.hands[problem.declarer]
            each = [{"lead": card_code(nth_bit(hand, n)), unit: v} for n, v in enumerate(values)]
            each.sort(key=lambda lead: -lead[unit])
            tables.setdefault("leads", []).extend(heading | lead for lead in each)
    return study.findings(**tables)


def _problem(text: str, declarer: int | None, trump: int | None) -> Problem:
    """Unless told otherwise, North declares, in their best suit."""
    if len(text.rpartition(".")[2].split()) > 1 or text.strip().endswith((" S", " H", " D", " C")):
        return parse_problems(text, declarer, trump)[0]
    hands, seat = parse_deal(text), declarer or 0
    return Problem(hands, seat, best_suit(hands[seat]) if trump is None else trump)
