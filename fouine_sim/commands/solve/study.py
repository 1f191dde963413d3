"""How many points with all cards face up?"""

import hashlib
import logging
from dataclasses import dataclass

import numpy as np

from fouine_sim import solver
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.solve.settings import SolveSettings
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.deal_files.problems import Problem
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.cards import points
from fouine_sim.game.rules import option_for
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SUIT_LETTERS, card_code, pbn_deal
from fouine_sim.language import tr_n
from fouine_sim.runner.jobs import Job, Tally, listed, listing
from fouine_sim.runner.study import running

log = logging.getLogger("fouine_sim")


@dataclass
class SolveJob(Job):
    """Its values are those of the team on lead."""

    problems: Int64Array  # four hands, the declarer, the trump and the leader
    tricks: bool
    leads: bool
    key = "solve"
    first_chunk = 1

    def batch(self, numbers: Int64Array) -> Tally:
        some = self.problems[numbers]
        columns = (np.ascontiguousarray(each) for each in (some[:, :4], some[:, 6], some[:, 5]))
        work = solver.solve_leads if self.leads else solver.solve
        return listing("values", work(*columns, tricks=self.tricks).ravel().tolist())

    def digest(self) -> str:
        """The leaders count only if one is not the declarer, as the first release had none."""
        usual = (self.problems[:, 4] == self.problems[:, 6]).all()
        return hashlib.sha256(self.problems[:, : 6 if usual else 7].tobytes()).hexdigest()[:16]


def solve(settings: SolveSettings) -> Findings:
    problems = settings.problems()
    _note_overruled(settings, problems)
    numbers = [(*each.hands, each.declarer, each.trump, each.leader) for each in problems]
    job = SolveJob(np.array(numbers, np.int64), settings.tricks, settings.leads)
    with running(settings, {"deals_digest": job.digest()}) as study:
        study.runner.progress.shortened_by = None
        done, tally = study.runner.tallies([(job, len(problems))])[0]
    names = ["solutions", "leads"] if settings.leads else ["solutions"]
    tables: dict[str, list[Row]] = {name: [] for name in names}
    found = np.reshape(listed(tally, "values", int), (done, -1)).tolist() if done else []
    for problem, values in zip(problems, found, strict=False):
        rows = _rows(problem, values, settings.tricks)
        for name in names:
            tables[name] += rows[name]
    if done < len(problems):
        study.gaps.add_range(names, done + 1, len(problems))
    return study.findings(tables)


def _note_overruled(settings: SolveSettings, problems: list[Problem]) -> None:
    for name in ("declarer", "trump", "leader"):
        asked = getattr(settings, name)
        others = sum(getattr(each, name) != asked for each in problems)
        if asked is not None and others:
            log.warning(
                tr_n(
                    "{option} is ignored for {n:,} deal, which names its own.",
                    "{option} is ignored for {n:,} deals, which name their own.",
                    others,
                    option=option_for(name),
                )
            )


def _rows(problem: Problem, values: list[int], tricks: bool) -> dict[str, list[Row]]:
    """Every figure is the declaring team's, and the leads come best first for the one who leads."""
    hand, unit = problem.hands[problem.leader], "tricks" if tricks else "points"
    at_stake = int(count(hand) if tricks else points(sum(problem.hands)))
    defending = team_of(problem.leader) != team_of(problem.declarer)
    heading: Row = {
        "deal": pbn_deal(problem.hands),
        "declarer": SEAT_LETTERS[problem.declarer],
        "trump": SUIT_LETTERS[problem.trump],
        "leader": SEAT_LETTERS[problem.leader],
    }
    order = sorted(enumerate(values[: count(hand)]), key=lambda lead: -lead[1])
    figures = [(place, at_stake - value if defending else value) for place, value in order]
    return {
        "solutions": [heading | {unit: figures[0][1]}],
        "leads": [heading | {"lead": card_code(nth_bit(hand, n)), unit: v} for n, v in figures],
    }
