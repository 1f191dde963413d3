"""What solve is asked."""

from dataclasses import dataclass
from typing import ClassVar

from fouine_sim.errors import InputError
from fouine_sim.formats.deal_files.problems import Problem, parse_problems, read_problems
from fouine_sim.game.cards import best_suit
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SUIT_LETTERS, parse_seat, parse_suit
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.settings import Machine, RunRecord, Settings
from fouine_sim.options.values import Given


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

    def options(self) -> RunRecord:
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
