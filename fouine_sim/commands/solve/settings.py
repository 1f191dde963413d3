"""What solve is asked."""

from dataclasses import dataclass

from fouine_sim.errors import InputError
from fouine_sim.formats.deal_files.problems import Problem, parse_problems, read_problems
from fouine_sim.game.cards import best_suit
from fouine_sim.hands.notation.card_language import suit_beside
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SUIT_LETTERS, parse_seat, parse_suit
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.settings import Machine, RunRecord, Settings


@dataclass(frozen=True, kw_only=True)
class SolveSettings(Settings):
    command = "solve"
    argument = "pbn"
    # The problems count by their digest, however they were given.
    incidental = ("pbn", "declarer", "trump", "leader")

    pbn: tuple[str, ...]
    file: str | None
    declarer: int | None
    typed_trump: str | None  # as a C may mean something else beside French cards
    leader: int | None
    tricks: bool
    leads: bool

    @classmethod
    def read(
        cls,
        deals: object,
        machine: Machine,
        *,
        file: object,
        declarer: object,
        trump: object,
        leader: object,
        tricks: object,
        leads: object,
    ) -> "SolveSettings":
        pbn, path = tuple(map(str, read.arguments(deals))), read.file(file, "file")
        if bool(pbn) == (path is not None):
            raise InputError(tr("Give a deal in quotes, or --file, but not both."))
        return cls(
            pbn=pbn,
            file=path,
            declarer=None if declarer is None else parse_seat(str(declarer)),
            typed_trump=None if trump is None else _as_typed(str(trump)),
            leader=None if leader is None else parse_seat(str(leader)),
            tricks=read.flag(tricks, "tricks"),
            leads=read.flag(leads, "leads"),
            machine=machine,
        )

    @property
    def trump(self) -> int | None:
        return parse_suit(self.typed_trump) if self.typed_trump else None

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

    def in_a_repeat(self) -> RunRecord:
        return {"trump": self.typed_trump}

    def problems(self) -> list[Problem]:
        if self.file is None:
            return [self._problem(text) for text in self.pbn]
        return read_problems(self.file, self.declarer, self.typed_trump, self.leader)

    def _problem(self, text: str) -> Problem:
        """Unless told otherwise, North declares, in their best suit, and leads."""
        ends_in_trump = text.strip().endswith((" S", " H", " D", " C"))
        if ends_in_trump or len(text.rpartition(".")[2].split()) > 1:
            return parse_problems(text, self.declarer, self.typed_trump, self.leader)[0]
        hands, seat = parse_deal(text, ending=True), self.declarer or 0
        trump = suit_beside(self.typed_trump, text) if self.typed_trump else best_suit(hands[seat])
        return Problem(hands, seat, trump, seat if self.leader is None else self.leader)


def _as_typed(trump: str) -> str:
    """What is no suit at all is refused before any deal is read."""
    parse_suit(trump)
    return trump
