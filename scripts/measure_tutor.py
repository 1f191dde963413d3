"""Measure the published coach's tutor against review: python -m scripts.measure_tutor"""

import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.positions.layouts import layouts_at
from fouine_sim.analysis.positions.position import Position
from fouine_sim.commands.review.judging import Candidate, Judge, Judgement, candidates
from fouine_sim.engine.deal_state import DealState
from fouine_sim.engine.dealing import deal
from fouine_sim.game.cards import holding
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.report.blocks import Table
from fouine_sim.report.numbers import amount, percent
from scripts.browser import PUBLISHED, chromium
from scripts.publish import DOCS, section

TABLES = {"custom": "customary", "stubborn": "stubborn", "well": "solved"}
# The tutor's numbers were chosen on seed 1.
SEED, DEALS, LAYOUTS, SLIPS, LARGE = 2, 450, 6000, 0.1, 10
ASK = """async ([deal, move]) => [
  await askTutor(deal, deal.moves.length), await askTutor(deal, deal.moves.length, move),
]"""


class Decision(NamedTuple):
    table: str
    position: Position
    move: int
    experts: int | None  # for a card

    def for_the_page(self) -> list[object]:
        own = self.position
        trump = [] if own.trump is None else [own.trump]
        deal = {
            "table": self.table,
            "scoring": 0,
            "hands": [[holding(own.hand, suit) for suit in range(4)]],
            "first": (own.dealer + 1) % 4,
            "totals": [0, 0],
            "moves": [*own.calls, *trump, *(card.bit_length() - 1 for card in own.cards)],
        }
        return [deal, self.move if self.experts is None else self.move.bit_length() - 1]

    def reviewed(self, move: int) -> Judgement:
        """As `review --table` judges this move."""
        if len(candidates(self.position, move)) == 1 or self.position.is_settled:
            return Judgement(Candidate(move))
        seating = Lineup.read(LineupOptions(table=TABLES[self.table]).seated("pocket")).seating
        return Judge(LAYOUTS, SEED).judge(layouts_at(self.position, seating), move)[0]


def decisions(seed: int, count: int) -> Iterator[Decision]:
    """The unforced calls and cards of a middling North.

    It bids by custom or by the pocket card, and plays as `club`. Now and then it slips: to any
    card, or to one of the four lowest calls.
    """
    dealt, dice, rules = deal(seed, np.arange(count)), random.Random(seed), Rules()
    club, expert = catalog.player("club"), catalog.player("expert")
    for number, (hands, dealer, key) in enumerate(
        zip(dealt.hands, dealt.dealer, dealt.key, strict=True)
    ):
        table, own = list(TABLES)[number % 3], ("customary", "pocket")[number % 2]
        others, reader = catalog.bidder(TABLES[table]), catalog.bidder(own)
        state = DealState(hands, dealer, rules, key=key)
        while state.seat is not None:
            legal, play, move = state.legal_moves, state.play, int(state.choice_of(others, expert))
            if state.seat == NORTH and state.stage != "trump" and len(legal) > 1:
                calls = tuple(call for _, call in state.auction.calls)
                laid = (play.trump, tuple(card for _, card in play.cards)) if play else ()
                position = Position(state.hands[NORTH], state.dealer, rules, (0, 0), calls, *laid)
                experts, move = move if play else None, int(state.choice_of(reader, club))
                if dice.random() < SLIPS:
                    move = dice.choice(legal if play else legal[:4])
                yield Decision(table, position, move, experts)
            state.move(move)


def tutors_answers(asked: Sequence[Decision]) -> list[Any]:
    """A hint and a verdict for each."""
    with chromium() as browser:
        page = browser.new_page(offline=True)
        page.goto(PUBLISHED.as_uri())
        page.wait_for_selector("#app")
        return [page.evaluate(ASK, each.for_the_page()) for each in asked]


def _share(hits: Sequence[bool]) -> str:
    return f"{percent(stats.rate(sum(hits), len(hits)).columns('x'), 'x')} of {len(hits)}"


def _mean(points: Sequence[float]) -> str:
    sums = stats.moments(np.rint(100 * np.array(points)).astype(np.int64))
    return amount(stats.mean(sums, len(points), 100).columns("x"), "x", signed=False, digits=2)


def _warnings(name: str, pairs: Sequence[tuple[Judgement, bool]]) -> list[str]:
    large = [warned for judged, warned in pairs if (judged.loss.value or 0) > LARGE]
    false = [not judged.is_mistake for judged, warned in pairs if warned]
    return [name, f"{len(pairs):,}", _share(large), _share(false)]


def _losses(asked: Decision, judged: Judgement, cards: Sequence[int]) -> list[float]:
    known = {card: asked.reviewed(card) for card in {*cards} - {asked.move}}
    return [known.get(card, judged).loss.value or 0 for card in cards]


def measure() -> None:
    asked = list(decisions(SEED, DEALS))
    found: dict[str, list[tuple[Judgement, bool]]] = {"Calls": [], "Cards": []}
    with ThreadPoolExecutor(2) as pool:
        asking, comparing = pool.submit(tutors_answers, asked), []
        reviews = list(pool.map(lambda each: each.reviewed(each.move), asked))
        for each, judged, (hint, verdict) in zip(asked, reviews, asking.result(), strict=True):
            warned = verdict.get("isBlunder", False)
            found["Cards" if each.experts else "Calls"].append((judged, warned))
            if each.experts:
                cards = (1 << hint["best"], each.experts)
                comparing.append(pool.submit(_losses, each, judged, cards))
    hinted, experts = zip(*(each.result() for each in comparing), strict=True)
    headings = [
        "",
        "Decisions",
        f"Warned of, when the loss is over {LARGE}",
        "Warnings that are no mistake",
    ]
    gained = np.subtract(experts, hinted).tolist()
    blocks = [
        Table(headings, [_warnings(name, pairs) for name, pairs in found.items()]),
        f"The hinted card loses {_mean(hinted)} points, and the expert's own {_mean(experts)}: "
        f"{_mean(gained)} more.",
    ]
    section(DOCS / "coach.md", "tutor", blocks)


if __name__ == "__main__":
    measure()
