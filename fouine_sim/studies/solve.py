"""How many points with all cards face up?"""

import hashlib
import logging
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from fouine_sim import solver
from fouine_sim.errors import InputError
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.cards import best_suit, points
from fouine_sim.game.rules import option_for
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.deals import Problem, parse_deal, parse_problems, read_problems
from fouine_sim.hands.notation import (
    SEAT_LETTERS,
    SUIT_LETTERS,
    card_code,
    parse_seat,
    parse_suit,
    pbn_deal,
)
from fouine_sim.language import tr, tr_n
from fouine_sim.runner.jobs import Job, Tally, listed, listing
from fouine_sim.studies import options as read
from fouine_sim.studies.arrays import Ints
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.settings import Machine, Record, Settings
from fouine_sim.studies.study import running

log = logging.getLogger("fouine_sim")


@dataclass(frozen=True, kw_only=True)
class SolveSettings(Settings):
    command = "solve"
    # The problems count by their digest, however they were given.
    incidental: ClassVar[tuple[str, ...]] = ("pbn", "declarer", "trump", "leader")

    pbn: tuple[str, ...]
    file: str | None
    declarer: int | None
    trump: int | None
    leader: int | None
    tricks: bool
    leads: bool

    @classmethod
    def read(cls, given: Given) -> "SolveSettings":
        pbn, file = tuple(map(str, read.arguments(given["deals"]))), read.file(given, "file")
        if bool(pbn) == (file is not None):
            raise InputError(tr("Give a deal in quotes, or --file, but not both."))
        declarer, trump, leader = map(given.get, ("declarer", "trump", "leader"))
        return cls(
            pbn=pbn,
            file=file,
            declarer=None if declarer is None else parse_seat(str(declarer)),
            trump=None if trump is None else parse_suit(str(trump)),
            leader=None if leader is None else parse_seat(str(leader)),
            tricks=read.flag(given, "tricks"),
            leads=read.flag(given, "leads"),
            machine=Machine.read(given),
        )

    def options(self) -> Record:
        return {
            "pbn": list(self.pbn),
            "file": self.file,
            "declarer": None if self.declarer is None else SEAT_LETTERS[self.declarer],
            "trump": None if self.trump is None else SUIT_LETTERS[self.trump],
            "leader": None if self.leader is None else SEAT_LETTERS[self.leader],
            "tricks": self.tricks,
            "leads": self.leads,
        }

    def problems(self) -> list[Problem]:
        if self.file is None:
            return [self._problem(text) for text in self.pbn]
        return read_problems(self.file, self.declarer, self.trump, self.leader)

    def _problem(self, text: str) -> Problem:
        """Unless told otherwise, North declares, in their best suit, and leads."""
        if len(text.rpartition(".")[2].split()) > 1 or text.strip()[-2:] in (
            " S",
            " H",
            " D",
            " C",
        ):
            return parse_problems(text, self.declarer, self.trump, self.leader)[0]
        hands, seat = parse_deal(text, ending=True), self.declarer or 0
        trump = best_suit(hands[seat]) if self.trump is None else self.trump
        return Problem(hands, seat, trump, seat if self.leader is None else self.leader)


@dataclass
class SolveJob(Job):
    """Its values are those of the team on lead."""

    problems: Ints  # four hands, the declarer, the trump and the leader
    tricks: bool
    leads: bool
    key = "solve"
    first_chunk = 1

    def batch(self, numbers: Ints) -> Tally:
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
