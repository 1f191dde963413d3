"""What did each call, trump and card of these deals cost?"""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import ClassVar

from fouine_sim import catalog
from fouine_sim.engine.deal_state import DealState, Outcome
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError
from fouine_sim.files import notices
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import exactly
from fouine_sim.hands.notation import SEAT_LETTERS, SUIT_LETTERS, card_code, hand_text
from fouine_sim.language import ENGLISH, LANGUAGES, speaking, spoken, tr, tr_n
from fouine_sim.runner.jobs import Job, Tally, listed, listing
from fouine_sim.strategy.kinds import Strategy
from fouine_sim.studies import options as read
from fouine_sim.studies import stats
from fouine_sim.studies.arrays import Ints
from fouine_sim.studies.lineup import Lineup
from fouine_sim.studies.notebook import Notebook, NotedDeal, read_notebook, write_example
from fouine_sim.studies.options import Given
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.review.judging import Choice, Judgement, card_players, choices, judge
from fouine_sim.studies.review.layouts import layouts_at
from fouine_sim.studies.review.people import people
from fouine_sim.studies.review.position import Turn, position_at, turns
from fouine_sim.studies.settings import Dealing, Machine, Record, Sample, house_rules
from fouine_sim.studies.study import running

LAYOUTS = 6000
# A smaller loss is no mistake, however sure.
LEAST_MISTAKE = 1.0
REFUSALS_SHOWN = 20


@dataclass(frozen=True, kw_only=True)
class ReviewSettings(Dealing):
    command = "review"
    # More layouts would change the picking of each best choice, so they ask another question.
    sizes: ClassVar[tuple[str, ...]] = ()
    # The deals count by their digest.
    incidental: ClassVar[tuple[str, ...]] = ("notebook",)

    path: str
    notebook: Notebook
    refused_in: dict[str, list[Row]]  # by language
    lineup: Lineup

    @classmethod
    def read(cls, given: Given) -> "ReviewSettings":
        if (path := read.file(given, "notebook")) is None:
            raise InputError(
                tr("Name a notebook or a log to review. For one to start from, use --example FILE.")
            )
        rules = house_rules(given, in_matches=True)
        sample, machine = Sample.read(given, LAYOUTS), Machine.read(given)
        notebook = read_notebook(path, rules)
        if not notebook.deals:
            raise _nothing_to_review(path, notebook.refused)
        refused_in = _in_each_language(notebook.refused, path, rules)
        rules = notebook.deals[0].rules  # a log has its own
        return cls(
            path=path,
            notebook=notebook,
            refused_in=refused_in,
            rules=rules,
            sample=sample,
            machine=machine,
            lineup=Lineup.read(given, f"{catalog.tuned_for(rules)}+customary", "customary"),
        )

    def options(self) -> Record:
        return {"notebook": self.path} | super().options() | self.lineup.options()

    def cast(self) -> dict[str, Strategy]:
        return self.lineup.cast() | card_players()


def _in_each_language(refused: list[Row], path: str, rules: Rules) -> dict[str, list[Row]]:
    """A refusal is worded as its row is read, so the file is read again for another language."""
    found = dict.fromkeys(LANGUAGES, refused)
    if refused and os.path.isfile(path):
        for language in set(LANGUAGES) - {spoken()}:
            with speaking(language), notices.held_back():
                found[language] = read_notebook(path, rules).refused
    return found


def _nothing_to_review(path: str, refused: Sequence[Row]) -> InputError:
    if not refused:
        return InputError(tr("{path} has no deals. Write each on a row of its own.", path=path))
    cause = tr("No row of {path} can be reviewed.", path=path)
    return InputError("\n".join([cause, *refusals_in_words(refused)]))


def refusal(row: Row) -> str:
    return tr("Deal {deal}, {cell}: {problem}", **row)


def refusals_in_words(refused: Sequence[Row]) -> list[str]:
    lines = list(map(refusal, refused[:REFUSALS_SHOWN]))
    if more := len(refused) - len(lines):
        lines.append(tr_n("{n:,} more row is left out.", "{n:,} more rows are left out.", more))
    return lines


@dataclass
class ReviewJob(Job):
    """Its numbers are the known hands, each judged at all of its turns."""

    hands: Sequence[tuple[NotedDeal, int]]  # a deal and a seat
    seating: Seating
    layouts: int
    seed: int
    key = "review"
    first_chunk = largest_chunk = 1

    def batch(self, numbers: Ints) -> Tally:
        return listing("decisions", (row for n in numbers for row in self._rows(*self.hands[n])))

    def _rows(self, deal: NotedDeal, seat: int) -> Iterator[Row]:
        drawn_for = 0
        for turn in (each for each in turns(deal) if each.seat == seat):
            position = position_at(deal, turn)
            found, relaxed = Judgement(Choice(turn.move)), list[Row]()
            if len(choices(position, turn.move)) > 1:
                layouts, drawn_for = layouts_at(position, self.seating), position.hand
                found, relaxed = judge(layouts, turn.move, self.layouts, self.seed), layouts.relaxed
            yield _decision(deal, turn, found) | {
                "forced": len(position.state.legal_moves) == 1,
                "relaxed": " ".join(each["code"] for each in relaxed) or None,
            }
        if drawn_for:
            exactly(drawn_for).sampler.put_away()


def review(given: Given) -> Findings:
    if (example := read.file(given, "example")) is None:
        return _review(ReviewSettings.read(given))
    if given.get("notebook") is not None:
        raise InputError(tr("--example writes a new notebook. Give it, or a notebook, not both."))
    write_example(example)
    return Findings("review", {"example": example}, {})


def _review(settings: ReviewSettings) -> Findings:
    deals, others = settings.notebook.deals, dict(settings.refused_in)
    refused = others.pop(ENGLISH)
    hands = [(deal, seat) for deal in deals for seat in range(4) if deal.hands[seat]]
    with running(settings, {"deals_digest": _digest(deals)}) as study:
        study.runner.progress.label = tr("Reviewing")
        job = ReviewJob(hands, settings.lineup.seating, settings.sample.deals, study.seed)
        done, tally = study.runner.tallies([(job, len(hands))])[0]
    decisions: list[Row] = listed(tally, "decisions", dict)
    kinds = ("call", "trump", "card")
    decisions.sort(key=lambda row: (row["deal"], kinds.index(row["kind"]), row["step"]))
    if done < len(hands):
        study.gaps.add_range(["decisions", "people"], hands[done][0].number, deals[-1].number)
    tables = {"decisions": decisions, "people": people(decisions)}
    tables |= {"deals": list(map(_deal, deals)), "refused": refused}
    return study.findings(tables, refused_in=others)


def _digest(deals: Sequence[NotedDeal]) -> str:
    digest = hashlib.sha256()
    for deal in deals:
        digest.update(ascii(astuple(replace(deal, place=""))).encode())
    return digest.hexdigest()[:16]


def _decision(deal: NotedDeal, turn: Turn, found: Judgement) -> Row:
    text = {"call": call_text, "trump": SUIT_LETTERS.__getitem__, "card": card_code}[turn.kind]
    (best, trump), loss = found
    is_clear = stats.sign(loss.low, loss.high) > 0 and (loss.value or 0) >= LEAST_MISTAKE
    return {
        "deal": deal.number,
        "seat": SEAT_LETTERS[turn.seat],
        "name": deal.names[turn.seat],
        "kind": turn.kind,
        "step": turn.step,
        "chosen": text(turn.move),
        "best": text(best),
        "best_trump": None if trump is None else SUIT_LETTERS[trump],
        **loss.columns("loss"),
        "mistake": is_clear,
    }


def _deal(deal: NotedDeal) -> Row:
    """As a notebook has it, with its result."""
    auction, result = Auction.of(deal.calls, deal.dealer, deal.rules), _result(deal)
    declarer = auction.declarer if auction.is_over else None
    seats = zip(("north", "east", "south", "west"), deal.hands, strict=True)
    return {
        "deal": deal.number,
        "dealer": SEAT_LETTERS[deal.dealer],
        **{seat: hand_text(hand) if hand else None for seat, hand in seats},
        "calls": " ".join(map(call_text, deal.calls)),
        "trump": None if deal.trump is None else SUIT_LETTERS[deal.trump],
        "play": " ".join(map(card_code, deal.cards)) or None,
        "names": "/".join(deal.names),
        "ns_total": deal.score[0],
        "ew_total": deal.score[1],
        "declarer": None if declarer is None else SEAT_LETTERS[declarer],
        "bid": None if declarer is None else auction.high_bid,
        "points": result and result.points,
        "made": result and result.made,
        "ns_score": result and result.scores[0],
        "ew_score": result and result.scores[1],
    }


def _result(deal: NotedDeal) -> Outcome | None:
    """None if the play was cut short. If it was not, every hand is known."""
    state = DealState([hand or 0 for hand in deal.hands], deal.dealer, deal.rules, deal.score)
    for turn in turns(deal):
        if turn.kind != "call" and not all(deal.hands):
            return None
        state.move(turn.move)
    return state.result
