"""Fitting the models of one table. The reader sits North, and the other three keep their habits."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fouine_sim.analysis.learning.freaks import (
    MEETING_WEIGHT,
    PLAIN_TO_STRONG,
    jumping,
    with_strong_hand,
)
from fouine_sim.analysis.learning.learner import Sitting, TrainingDeals, TrialJob, fitted, visits
from fouine_sim.analysis.learning.reply import HOLDINGS
from fouine_sim.analysis.learning.trials import MARGIN, RARELY, Objective, Plan, new_sums
from fouine_sim.arrays import BoolArray, Int64Array, UInt8Array
from fouine_sim.bidders.auction_states import AUCTION_STATES, LEVELS
from fouine_sim.bidders.call_models import (
    HAND_FEATURES,
    CallModel,
    bidder_by_model,
    is_legal,
    unpack_model,
)
from fouine_sim.bidders.solved import MODELS, margin_model
from fouine_sim.commands.coach.guide import COMMON, ODD, PERCENT, RARE
from fouine_sim.engine.scenario import OTHERS
from fouine_sim.engine.seating import Seating
from fouine_sim.game.cards import ALL_POINTS
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.runner.runner import Runner
from fouine_sim.strategy.kinds import Bidder

READER, EVERY_SEAT = 1 << NORTH, 0b1111
# In each round, the reader's later calls follow the last fit. Each is so many times the store.
ROUNDS = (0.5, 0.5, 1, 2)
PRICED = (
    Objective(our_score=1, their_score=1),
    Objective(we_make=PERCENT),
    Objective(they_make=PERCENT),
)
# A reader often leaves the advice, and needs more of it afterwards.
READER_EXPLORES, ANYONE_EXPLORES = 0.35, 0.05
# To read calls that the table never makes, these seats bid as a stand-in does, on a few deals.
STOOD_IN_FOR, STAND_IN_SHARE = ((1,), (3,), (2,), (1, 3), (1, 2, 3)), 1 / 16
# On fewer still, the reader has a strong hand among them, or a seat that jumps has one.
FREAK_SHARE, MEETING_SHARE = 1 / 64, 1 / 16
# An auction state is odd if it comes up less than this, and far less than among the stand-ins.
ODD_VISITS, ODD_TIMES = 100, 10
# With fewer visits than the first, a state shares weights. With fewer than the second, it is rare.
LEAST_VISITS, RARE_VISITS = 50, 2000
# A model of margins has room for this many times the rows of any other.
MARGIN_ROOM = 4


class Fitted(NamedTuple):
    models: list[CallModel]
    grades: Int64Array


class _Sums(NamedTuple):
    usual: Int64Array
    stand_ins: Int64Array

    def odd_states(self) -> BoolArray:
        seen, otherwise = (visits(each, HOLDINGS) for each in self)
        return seen <= np.minimum(ODD_VISITS, otherwise / ODD_TIMES)

    def joined(self, odd: BoolArray) -> Int64Array:
        """The stand-ins count only at odd states, so they never blur what a usual call means."""
        total = self.usual.copy()
        total[odd] += self.stand_ins[odd]
        return total


@dataclass(frozen=True)
class _NorthAlone(TrainingDeals):
    """The same play, in which no contract is made unless it is North's."""

    always_made: bool = False

    def points(self, block: int, seating: Seating, rules: Rules) -> UInt8Array:
        same = TrainingDeals(self.seed, self.blocks, self.size, self.classes, self.holder)
        real = same.points(block, seating, rules)
        points = np.zeros_like(real)
        points[:, NORTH] = ALL_POINTS if self.always_made else real[:, NORTH]
        return points


@dataclass(frozen=True)
class Fitter:
    runner: Runner
    store: TrainingDeals
    seating: Seating
    stand_in: Bidder
    rules: Rules
    room: int  # the rows that a model may give to states with weights of their own

    def fit(self, set_scores: list[tuple[int, int]]) -> Fitted:
        """The models in the order that `guide` reads them."""
        first, *later = map(self._model_set, set_scores)
        odd, declaring = first.grades == ODD, Objective(we_declare=PERCENT)
        declares = self._following(first.models[0], declaring, set_scores[0], 0, 1).joined(odd)
        models = [*self._chances(odd), self._model(declares, self.room), *first.models]
        return Fitted(models + [model for each in later for model in each.models], first.grades)

    def _model_set(self, score: tuple[int, int]) -> Fitted:
        model, done = unpack_model(MODELS, margin_model(house_of(self.rules), score[0])), 0.0
        sums = _Sums(new_sums(), new_sums())
        for size in ROUNDS:
            more = self._following(model, MARGIN, score, done, size)
            # Earlier rounds had a worse reader, so they count for less.
            for new, old in zip(more, sums, strict=True):
                new += old >> 1
            sums, done, odd = more, done + size, more.odd_states()
            model = self._model(joined := sums.joined(odd), MARGIN_ROOM * self.room)
        priced = [
            self._model(self._following(model, objective, score, 0, 1).joined(odd), self.room)
            for objective in PRICED
        ]
        rare = (visits(joined, HOLDINGS) < RARE_VISITS) | (model.group_of >= AUCTION_STATES)
        return Fitted([model, *priced], np.select([odd, rare], [ODD, RARE], COMMON))

    def _following(
        self,
        model: CallModel,
        objective: Objective,
        score: tuple[int, int],
        start: float,
        size: float,
    ) -> _Sums:
        usual = Plan(READER, READER, round(READER_EXPLORES * RARELY), objective)
        loose = Plan(READER, EVERY_SEAT, round(ANYONE_EXPLORES * RARELY), objective)
        job = TrialJob(self.store, [], self.rules, HOLDINGS, score)
        return self._sums(job, model, (usual, loose), start, size)

    def _chances(self, odd: BoolArray) -> list[CallModel]:
        """This reader calls at random, and passes after a tried call. So it declares only when
        the tried call stands."""
        passing = CallModel(
            np.zeros((1, LEVELS, HAND_FEATURES)), np.zeros(AUCTION_STATES, np.int64)
        )
        plan = Plan(READER, READER, RARELY, Objective(we_make=PERCENT))
        store = self.store
        models = []
        for always_made in (True, False):
            alone = _NorthAlone(store.seed, store.blocks, store.size, always_made=always_made)
            sums = self._sums(
                TrialJob(alone, [], self.rules, HOLDINGS), passing, (plan, plan), 0, 1
            )
            models.append(self._model(sums.joined(odd), self.room))
        return models

    def _sums(
        self, job: TrialJob, model: CallModel, plans: tuple[Plan, Plan], start: float, size: float
    ) -> _Sums:
        """`start` and `size` are in times the store."""
        reader = bidder_by_model(HOLDINGS, model._replace(noise=0), "coach")
        usual = self.seating.with_bidder(NORTH, reader)
        good, jumpers = [self.stand_in] * 4, list(map(jumping, usual.bidders))

        def standing_in(others: list[Bidder], *seats: int) -> Sitting:
            bidders = ((others if seat in seats else usual.bidders)[seat] for seat in range(4))
            return Sitting(replace(usual, bidders=tuple(bidders)), plans[1])

        def sums(store: TrainingDeals, sittings: list[Sitting], share: float) -> Int64Array:
            first, blocks = int(start * store.blocks), size * share * job.store.blocks
            own = replace(job, store=store, sittings=sittings)
            return own.sums(self.runner, first, max(1, round(blocks)))

        plain, strong = job.store, [with_strong_hand(job.store, seat) for seat in range(4)]
        table = [Sitting(usual, plans[0])]
        others = [standing_in(each, *seats) for each in (good, jumpers) for seats in STOOD_IN_FOR]
        odd = sums(plain, others, STAND_IN_SHARE)
        for seat in OTHERS:
            jumps = standing_in(jumpers, seat)
            odd += sums(strong[seat], [jumps], FREAK_SHARE)
            # Beside a strong hand a true jump is so rare that calls at random would hide it.
            meetings = sums(strong[NORTH], [jumps._replace(plan=plans[0])], MEETING_SHARE)
            odd += MEETING_WEIGHT * meetings
        return _Sums(sums(plain, table, 1) + sums(strong[NORTH], table, 1 / PLAIN_TO_STRONG), odd)

    def _model(self, sums: Int64Array, room: int) -> CallModel:
        """The commonest states get weights of their own, as far as there is room."""
        seen = visits(sums, HOLDINGS)
        order = np.argsort(-seen, kind="stable")
        left_out = order[np.cumsum(is_legal().sum(axis=1)[order]) > room]
        return fitted(sums, HOLDINGS, seen[left_out].max(initial=LEAST_VISITS))
