"""The keys under which a checkpoint of 0.1.0 holds its jobs. It knew a strategy by its name."""

import hashlib
from collections.abc import Sequence

import numpy as np

from fouine_sim.bidders.bidding_card import HEADER, RULE_COUNT, CardBidder
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.engine.scenario import Scenario
from fouine_sim.game.tricks import EAST
from fouine_sim.hands.expressions import interpreter
from fouine_sim.options.lineup import Side, alike_once
from fouine_sim.strategy.kinds import Bidder

# How its search grouped cards, whatever the search does now.
CARDS_A_JOB, JOBS_AT_ONCE = 24, 4
STEPS = (
    "INPUT NUMBER COUNT POINTS LONGEST SHORTEST SUITS_OF_LENGTH TRUMP_HAS "
    "ADD SUBTRACT MULTIPLY LESS AT_MOST EQUAL UNEQUAL AND OR"
).split()


def advice_key(scenario: Scenario, calls: tuple[int, ...]) -> str:
    """East stood for both opponents."""
    north, seating = scenario.north, scenario.seating
    players = "+".join(str(each.source) for each in alike_once(seating.players))
    who = f"{players} against {seating.bidders[EAST].source}"
    return f"hands | advice | {north.name} | {north.hand} | {calls} | {who}"


def pair_key(topic: str, a: Side, b: Side) -> str:
    return f"{topic} | {a.name} | {b.name}"


def score_key(cards: Sequence[WrittenCard], rivals: Sequence[Bidder], blocks: Sequence[int]) -> str:
    """`blocks` is their size and count, then the first that was scored and how many were."""
    written = ", ".join(map(_card_repr, cards))
    programs = [(each.name, _program(each)) for each in rivals]
    what = f"([{written}], {programs}, {', '.join(map(str, blocks))})"
    return hashlib.sha256(what.encode()).hexdigest()[:20]


def _card_repr(card: WrittenCard) -> str:
    return (
        f"WrittenCard(rules={card.rules!r}, count={card.count!r}, name={card.name!r}, "
        f"description={card.description!r})"
    )


def _program(bidder: Bidder) -> bytes:
    """A card's data, with its steps numbered as they were then."""
    data = np.array([] if bidder.data is None else bidder.data, np.int64)
    if isinstance(bidder, CardBidder):
        numbers = {getattr(interpreter, name): number for number, name in enumerate(STEPS)}
        steps = data[HEADER + 3 * data[RULE_COUNT] :: 3]
        steps[:] = [numbers.get(step, -1) for step in steps]
    return data.tobytes()
