"""Scoring many candidate cards on the same duplicate deals, which are played only once."""

import functools
import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fouine_sim.arrays import FloatArray, Int64Array
from fouine_sim.catalog.cards import WrittenCard
from fouine_sim.commands.optimize.candidates import bidder_for
from fouine_sim.commands.optimize.edits import AddUp, add_in_order
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.stored_play import StoredPlay
from fouine_sim.game.rules import Rules
from fouine_sim.plugins.compiling import fingerprint
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder, Player

# The search's deals are numbered from here, beyond any that a report or `compare` can use.
FIRST_DEAL = 2**50
BLOCK = 2048
MOST_BLOCKS = 1024
# Each block is bid against one opponent. They take turns, in a cycle of this length.
CYCLE = 8
CARDS_A_JOB, JOBS_AT_ONCE = 24, 4
# Blocks this small are bid a whole cycle at a time, or overheads would be most of the work.
SMALL_BLOCK = 512
_making_bidders = threading.Lock()


@dataclass(frozen=True)
class ReadersTable:
    """A rival that is also the card's partner."""

    bidder: Bidder


# A bidder that plays as the candidates do, a team, or a table.
Rival = Bidder | Partners | ReadersTable


@dataclass(frozen=True)
class SearchDeals:
    """The search's deals, in blocks."""

    player: Player
    seed: int
    size: int
    blocks: int

    @classmethod
    def of(cls, player: Player, seed: int, deals: int) -> "SearchDeals":
        size = max(1, min(BLOCK, deals // CYCLE))
        blocks = max(1, min(MOST_BLOCKS, deals // size) // CYCLE) * CYCLE
        return cls(player, seed, size, blocks)

    @property
    def stride(self) -> int:
        """How many blocks are bid at a time."""
        return CYCLE if self.size <= SMALL_BLOCK else 1


@functools.lru_cache(maxsize=2 * MOST_BLOCKS)
def played_blocks(
    stored: SearchDeals, indices: tuple[int, ...], players: tuple[Player, ...], rules: Rules
) -> StoredPlay:
    numbers = FIRST_DEAL + np.add.outer(np.multiply(indices, stored.size), np.arange(stored.size))
    return StoredPlay(deal(stored.seed, numbers.ravel()), players, rules)


@dataclass
class ScoreJob(Job):
    """Each number is a stride of blocks, counted from the block at `offset`."""

    cards: Sequence[WrittenCard]
    opponents: Sequence[Rival]
    stored: SearchDeals
    rules: Rules
    offset: int
    span: int
    batch_size = first_chunk = 1

    @functools.cached_property
    def key(self) -> str:
        what = (self.cards, identities(self.opponents), self.offset, self.span)
        return hashlib.sha256(repr(what).encode()).hexdigest()[:20]

    @functools.cached_property
    def sittings(self) -> dict[Rival, list[Seating]]:
        """Against each rival: every card as North-South, then every card as East-West."""
        player = self.stored.player
        bidders = [bidder_for(card) for card in self.cards]
        found = {}
        for rival in self.opponents:
            ours = [Partners.alike(bidder, player) for bidder in bidders]
            if isinstance(rival, ReadersTable):
                theirs = Partners.alike(rival.bidder, player)
                ours = [us._replace(second=theirs.second) for us in ours]
            else:
                theirs = rival if isinstance(rival, Partners) else Partners.alike(rival, player)
            found[rival] = [Seating.of(us, theirs) for us in ours]
            found[rival] += [Seating.of(theirs, us) for us in ours]
        return found

    def batch(self, numbers: Int64Array) -> Tally:
        if "sittings" not in vars(self):
            # While one thread makes a job's cards, the others go on with jobs that are made.
            with _making_bidders:
                _ = self.sittings
        stored, facing = self.stored, dict[Rival, list[int]]()
        first = self.offset + int(numbers[0]) * stored.stride
        for index in (each % stored.blocks for each in range(first, first + stored.stride)):
            facing.setdefault(self.opponents[index % len(self.opponents)], []).append(index)
        size = len(self.cards)
        leads = np.zeros(size, np.int64)
        for rival, indices in facing.items():
            sittings = self.sittings[rival]
            first_half, second_half = (
                played_blocks(stored, tuple(indices), seating.players, self.rules)
                for seating in sittings[::size]
            )
            contracts = auctions(first_half.deals, [each.bidders for each in sittings], self.rules)
            leads += first_half.leads(contracts[:size]) - second_half.leads(contracts[size:])
        return {"lead": leads}


def identities(rivals: Sequence[Rival]) -> tuple[str, ...]:
    return tuple(map(_identity, rivals))


def _identity(rival: Rival) -> str:
    if isinstance(rival, ReadersTable):
        return f"table of {fingerprint(rival.bidder)}"
    team = [*rival.first, *rival.second] if isinstance(rival, Partners) else [rival]
    return " ".join(map(fingerprint, team))


class CardScorer:
    def __init__(self, runner: Runner, stored: SearchDeals, rules: Rules) -> None:
        self.runner, self.stored, self.rules = runner, stored, rules
        self.add_up: AddUp = add_in_order
        self.offset = 0
        # Leads on the full sample, by opponents and card, cached.
        self.full_leads: dict[tuple[str, ...], dict[WrittenCard, int]] = {}

    def margins(
        self, cards: Sequence[WrittenCard], opponents: Sequence[Rival], one_in: int
    ) -> FloatArray:
        """Each card's margin, on the next share of the stored deals."""
        span = max(1, self.stored.blocks // one_in // CYCLE) * CYCLE
        leads = self.leads(cards, opponents, span)
        self.offset = (self.offset + span) % self.stored.blocks
        return leads / (2 * span * self.stored.size)

    def leads(
        self, cards: Sequence[WrittenCard], opponents: Sequence[Rival], span: int
    ) -> Int64Array:
        whole = span == self.stored.blocks
        known = self.full_leads.setdefault(identities(opponents), {}) if whole else {}
        new = [card for card in dict.fromkeys(cards) if card not in known]
        groups = [new[first : first + CARDS_A_JOB] for first in range(0, len(new), CARDS_A_JOB)]
        jobs = [
            ScoreJob(each, opponents, self.stored, self.rules, self.offset, span) for each in groups
        ]
        # A few jobs at a time, as each card holds some memory on every thread.
        while jobs:
            found = self.runner.tallies(
                [(job, span // self.stored.stride) for job in jobs[:JOBS_AT_ONCE]]
            )
            for job, (_, tally) in zip(jobs, found, strict=False):
                known.update(zip(job.cards, tally["lead"], strict=True))
            del jobs[:JOBS_AT_ONCE]
        return np.array([known[card] for card in cards])
