"""Learning to bid, in rounds: try every call on stored play, fit its worth, then bid by that."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis.learning.trials import RARELY, Plan, new_sums, try_calls
from fouine_sim.arrays import BoolArray, FloatArray, Int16Array, Int64Array, UInt8Array
from fouine_sim.bidders.auction_states import AUCTION_STATES, HIGH_LEVEL, SEAT_LEVELS, SEAT_PASSES
from fouine_sim.bidders.call_models import HAND_FEATURES, CallModel, bidder_by_model
from fouine_sim.engine.bidding import north_declares
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Contract, Deals
from fouine_sim.engine.seating import Seating
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import parse_class
from fouine_sim.jit.digests import unique
from fouine_sim.runner.jobs import Job, Span, Tally
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder, Player

# Stored deals are numbered from here, beyond any that a report or `optimize` can use.
FIRST_DEAL = 2**51
BLOCK = 4096
MOST_BLOCKS, BLOCKS_AT_ONCE = 4096, 8
# An auction state's fit leans on that of like states, as if on so many deals of its own.
TRUST = 150
# Those deals show each feature at about this size at least, or a rare one would follow its noise.
LEAST_FEATURE = 8


@dataclass(frozen=True)
class TrainingDeals:
    """Blocks of deals, each played once with every seat as declarer.

    They are too many for a `StoredPlay`, so only the points are kept, at four bytes a deal.
    """

    seed: int
    blocks: int
    size: int = BLOCK
    classes: tuple[str, ...] = ()  # if any, the holder's hand is from each of them in turn
    holder: int = 0

    @classmethod
    def of(cls, seed: int, deals: int) -> "TrainingDeals":
        size = max(1, min(deals, BLOCK))
        return cls(seed, max(1, min(deals // size, MOST_BLOCKS)), size)

    def deals(self, *blocks: int) -> Deals:
        firsts = FIRST_DEAL + self.size * np.array(blocks)
        deals = deal(self.seed, np.add.outer(firsts, np.arange(self.size)).ravel())
        for turn, hands in enumerate(self.classes):
            rows = deals.number % len(self.classes) == turn
            dealt = deal(self.seed, deals.number[rows], parse_class(hands).sampler).hands
            deals.hands[rows] = np.roll(dealt, self.holder, axis=1)
        return deals

    def points(self, block: int, seating: Seating, rules: Rules) -> UInt8Array:
        """By deal and declarer."""
        namers = tuple(each if each.trump else None for each in seating.bidders)
        return _points(self, block, seating.players, namers, rules)


@functools.lru_cache(maxsize=2 * MOST_BLOCKS)
def _points(
    store: TrainingDeals,
    block: int,
    players: tuple[Player, ...],
    namers: tuple[Bidder | None, ...],
    rules: Rules,
) -> UInt8Array:
    deals = store.deals(block)
    contracts = np.empty((4, len(deals)), np.int64)  # as plain integers, they are copied faster
    for seat, namer in enumerate(namers):
        turned = replace(deals, hands=deals.hands.take(np.arange(seat, seat + 4) % 4, axis=1))
        contracts[seat] = north_declares(turned, namer, rules).view(np.int64)
    (declared := contracts.view(Contract.DTYPE))["declarer"] = np.arange(4)[:, None]
    return play(deals, declared, players, rules).T.astype(np.uint8, order="C")


class Sitting(NamedTuple):
    seating: Seating
    plan: Plan


@dataclass
class TrialJob(Job):
    """Each number is a block of the store. When they run out, the blocks get other dealers."""

    store: TrainingDeals
    sittings: list[Sitting]
    rules: Rules
    holdings: Int16Array
    score: tuple[int, int] = (0, 0)
    first_chunk, batch_size, least_seconds = 1, 2**20, 0.2

    @functools.cached_property
    def key(self) -> str:
        """Never the same twice, since a cluster keeps each job under its key."""
        return f"trials | {unique()}"

    def batch(self, numbers: Int64Array) -> Tally:
        sums = new_sums()
        for start in range(0, len(numbers), BLOCKS_AT_ONCE):
            blocks = [
                divmod(n, self.store.blocks)
                for n in numbers[start : start + BLOCKS_AT_ONCE].tolist()
            ]
            deals = self.store.deals(*(block for _, block in blocks))
            again = np.repeat([times for times, _ in blocks], self.store.size)
            deals.dealer, deals.score[:] = deals.dealer + again & 3, self.score
            deals.key += again
            for seating, plan in self.sittings:
                points = np.vstack([self.store.points(n, seating, self.rules) for _, n in blocks])
                try_calls(deals, points, seating.bidders, self.rules, plan, self.holdings, sums)
        return packed(sums)

    def sums(self, runner: Runner, first: int, blocks: int) -> Int64Array:
        """Chunks come back packed, so they are added up here."""
        total = new_sums()
        for _, _, tally in runner.stream([Span(self, first, first + blocks)], final=False):
            total[tally["spots"]] += tally["sums"]
        return total


def packed(sums: Int64Array) -> Tally:
    states = np.flatnonzero(sums[:, 0, 0])
    # Checkpoints hold the states under this name.
    return {"spots": states, "sums": sums[states]}


def _kinds(*columns: Int64Array | BoolArray) -> Int64Array:
    return np.unique(np.column_stack(columns), axis=0, return_inverse=True)[1].ravel()


@functools.cache
def kinds_of_state() -> list[Int64Array]:
    """Ever finer ways to group the states. The last keeps each apart."""
    holder = SEAT_LEVELS.argmax(axis=1)
    return [
        _kinds(HIGH_LEVEL, holder == 2),
        _kinds(HIGH_LEVEL, holder, SEAT_PASSES, SEAT_LEVELS[:, ::2] > 0),
        np.arange(AUCTION_STATES),
    ]


def visits(sums: Int64Array, holdings: Int16Array) -> FloatArray:
    """By state. The first feature is the same for every hand."""
    return sums[:, 0, 0] / float(holdings[0, 0]) ** 2


def fitted(sums: Int64Array, holdings: Int16Array, least_visits: float = 0) -> CallModel:
    """Least squares for each state. One with fewer visits takes the weights of its kind."""
    seen, whole = visits(sums, holdings), sums[:, :HAND_FEATURES].sum(axis=0)
    usual = TRUST * (whole / max(seen.sum(), 1) + LEAST_FEATURE**2 * np.eye(HAND_FEATURES))
    states = np.flatnonzero(seen)
    weights = np.zeros((1, HAND_FEATURES, sums.shape[1] - HAND_FEATURES))
    before = np.zeros(AUCTION_STATES, np.int64)
    for kinds in kinds_of_state():
        broader, coarse = weights, before
        weights = np.zeros((kinds.max() + 1, *broader.shape[1:]))
        weights[kinds] = broader[before]
        order = states[np.argsort(kinds[states], kind="stable")]
        met, firsts = np.unique(kinds[order], return_index=True)
        own = np.add.reduceat(sums[order], firsts) if len(met) < len(order) else sums[order]
        payoffs = own[:, HAND_FEATURES:].transpose(0, 2, 1) + usual @ weights[met]
        weights[met], before = np.linalg.solve(own[:, :HAND_FEATURES] + usual, payoffs), kinds
    groups = np.concatenate([weights, broader]).transpose(0, 2, 1)
    return CallModel(
        groups, np.where(seen > least_visits, np.arange(AUCTION_STATES), AUCTION_STATES + coarse)
    )


@dataclass(frozen=True)
class Schedule:
    """Noise and exploring fall from their first value to their second."""

    rounds: int
    blocks: int  # in each round
    noise: tuple[float, float]
    exploring: tuple[float, float]
    # After n rounds, the sums of the k-th count about (k / n) ** forgetting.
    forgetting: int

    def at(self, ends: tuple[float, float], number: int) -> float:
        return ends[0] * (ends[1] / ends[0]) ** (number / max(self.rounds - 1, 1))


@dataclass
class Learner:
    """It takes the seats that each sitting's plan tries."""

    job: TrialJob
    schedule: Schedule
    model: CallModel | None = None  # how it bids; with none, as the sittings' own bidders do
    sums: Int64Array = field(default_factory=new_sums)
    done: int = 0

    def rounds(self, runner: Runner) -> Iterator[int]:
        schedule, holdings = self.schedule, self.job.holdings
        while self.done < schedule.rounds:
            noise = schedule.at(schedule.noise, self.done)
            learning = self.model and bidder_by_model(
                holdings, self.model._replace(noise=noise), "learner"
            )
            often = round(RARELY * schedule.at(schedule.exploring, self.done))
            sittings = [
                Sitting(_seated(learning, seating, plan.tried), plan._replace(how_often=often))
                for seating, plan in self.job.sittings
            ]
            job = replace(self.job, sittings=sittings)
            more = job.sums(runner, self.done * schedule.blocks, schedule.blocks)
            more += self.sums * self.done // (self.done + schedule.forgetting)
            self.sums, self.model, self.done = more, fitted(more, holdings), self.done + 1
            yield self.done


def _seated(learning: Bidder | None, seating: Seating, seats: int) -> Seating:
    own = enumerate(seating.bidders)
    bidders = (learning if learning and seats >> seat & 1 else each for seat, each in own)
    return replace(seating, bidders=tuple(bidders))
