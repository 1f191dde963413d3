"""Scoring many candidate cards on the same duplicate deals, which are played only once."""

import functools
import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.engine.bidding import Way, auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.memory import PlayedDeals
from fouine_sim.game.rules import Rules
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder, Player

# The search's deals are numbered from here, beyond any that a report or `compare` can use.
FIRST_DEAL = 2**50
BLOCK = 2048
MOST_BLOCKS = 1024
# Each block is bid against one opponent. They take turns, in a cycle of this length.
SEATS = 8
CARDS_A_JOB = 24
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Store:
    """The search's deals, in blocks."""

    player: Player = field(compare=False)
    fingerprint: str
    seed: int
    size: int
    blocks: int

    @classmethod
    def of(cls, player: Player, seed: int, deals: int) -> "Store":
        size = max(1, min(BLOCK, deals // SEATS))
        blocks = max(1, min(MOST_BLOCKS, deals // size) // SEATS) * SEATS
        return cls(player, player.fingerprint, seed, size, blocks)


@functools.lru_cache(maxsize=MOST_BLOCKS)
def played_block(store: Store, index: int) -> PlayedDeals:
    numbers = FIRST_DEAL + index * store.size + np.arange(store.size)
    return PlayedDeals(deal(store.seed, numbers), store.player)


@dataclass
class ScoreJob(Job):
    """Each number is a block of deals, counted from `offset`."""

    cards: Sequence[WrittenCard]
    opponents: Sequence[Bidder]
    store: Store
    rules: Rules
    offset: int
    span: int
    batch_size = first_chunk = 1

    @functools.cached_property
    def key(self) -> str:
        rivals = [(each.name, each.data.tobytes()) for each in self.opponents]
        what = (self.cards, rivals, self.store.size, self.store.blocks, self.offset, self.span)
        return hashlib.sha256(repr(what).encode()).hexdigest()[:20]

    @functools.cached_property
    def bidders(self) -> list[Bidder]:
        return [card.bidder() for card in self.cards]

    def batch(self, numbers: np.ndarray) -> Tally:
        index = (self.offset + int(numbers[0])) % self.store.blocks
        block, rival = played_block(self.store, index), self.opponents[index % len(self.opponents)]
        with _one_at_a_time:
            bidders = self.bidders
        ways = [Way(seats * 2) for each in bidders for seats in ([each, rival], [rival, each])]
        leads = block.leads(auctions(block.deals, ways, self.rules), self.rules)
        return {"lead": leads[::2] - leads[1::2]}


class Arena:
    def __init__(self, runner: Runner, store: Store, rules: Rules) -> None:
        self.runner, self.store, self.rules = runner, store, rules
        self.offset = 0

    def margins(
        self, cards: Sequence[WrittenCard], opponents: Sequence[Bidder], one_in: int
    ) -> np.ndarray:
        """Each card's margin, on the next share of the stored deals."""
        span = max(1, self.store.blocks // one_in // SEATS) * SEATS
        groups = [cards[first : first + CARDS_A_JOB] for first in range(0, len(cards), CARDS_A_JOB)]
        jobs = [
            ScoreJob(each, opponents, self.store, self.rules, self.offset, span) for each in groups
        ]
        self.offset = (self.offset + span) % self.store.blocks
        leads = []
        # A few jobs at a time, as each card holds some memory on every thread.
        while jobs:
            found = self.runner.tallies([(job, span) for job in jobs[:4]])
            leads += [tally["lead"] for _, tally in found]
            del jobs[:4]
        return np.concatenate(leads) / (2 * span * self.store.size)
