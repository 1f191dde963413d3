"""Finding the likeliest card, and others that fit nearly as well, by a Metropolis walk."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import FloatArray, Int64Array
from fouine_sim.commands.fit import prior
from fouine_sim.commands.fit.card import Numbers
from fouine_sim.commands.fit.likelihood import Evidence, Likelihood
from fouine_sim.runner.jobs import Job, Tally, listing

# The share of calls that no card explains is searched with the card, as one more number.
STRAYS = (0.002, 0.005, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15, 0.2, 0.3, 0.45)
SIZES = [*map(len, prior.VALUES), len(STRAYS)]
# A walk starts as if it had so few deals, so that it can roam, and heeds more and more of them.
FIRST_HEEDED = 15
STEPS, STEPS_IN_A_FOLD, SAMPLING_STEPS, STEPS_A_SAMPLE = 10_000, 4000, 10_000, 20
# Each deal is also left out of one of these searches, whose card is then tested on it.
FOLDS = 5
# A walk that ends this much less likely than the best, as a log, was stuck.
STUCK = 6

Places = list[int]  # of each number's value


class Walked(NamedTuple):
    best: Numbers
    log_chance: float
    samples: list[Numbers]  # drawn by how likely they are


class Walk:
    def __init__(
        self,
        likelihood: Likelihood,
        expected: FloatArray,
        start: Places,
        chance: np.random.Generator,
    ) -> None:
        self.likelihood, self.expected, self.chance = likelihood, expected, chance
        self.places, self.logs = start, self._logs(start)

    @property
    def card(self) -> Numbers:
        return _card_at(self.places)

    def _logs(self, places: Places) -> tuple[float, float]:
        expected = float(np.logaddexp.reduce(prior.log_by_table(self.expected, places[:-1])))
        return expected, self.likelihood.log(_card_at(places), STRAYS[places[-1]])

    def _move(self, places: Places, heeded: float, least_gain: float) -> bool:
        logs = self._logs(places)
        if logs[0] - self.logs[0] + heeded * (logs[1] - self.logs[1]) <= least_gain:
            return False
        self.places, self.logs = places, logs
        return True

    def step(self, heeded: float) -> None:
        """Change one number, or a few, by a little or to any value."""
        places, (luck, how_many, *draws) = list(self.places), self.chance.random(11).tolist()
        for n in range(1 + (how_many < 0.4) + (how_many < 0.1)):
            which, far, size = draws[3 * n : 3 * n + 3]
            number = int(which * len(SIZES))
            by = int(size * SIZES[number]) if far < 0.4 else (-2, -1, -1, 1, 1, 2)[int(size * 6)]
            places[number] = (places[number] + by) % SIZES[number]
        self._move(places, heeded, math.log(1 - luck))

    def climb(self) -> None:
        """Until no other value of any one number is likelier."""
        moved = True
        while moved:
            moved = False
            for number, size in enumerate(SIZES):
                for place in range(size):
                    places = [*self.places[:number], place, *self.places[number + 1 :]]
                    moved |= self._move(places, 1, 1e-9)


def _card_at(places: Places) -> Numbers:
    return Numbers(*map(list.__getitem__, prior.VALUES, places))


@dataclass
class SearchJob(Job):
    """Each number is a walk: from each standard table, with each fold left out, and then none."""

    evidence: Evidence
    seed: int
    wants_samples: bool = True
    key = "walks"
    first_chunk = largest_chunk = batch_size = 1
    WALKS = (FOLDS + 1) * len(prior.STANDARD)

    def batch(self, numbers: Int64Array) -> Tally:
        fold, table = divmod(int(numbers[0]), len(prior.STANDARD))
        learned = np.arange(len(self.evidence.stories)) % FOLDS != fold
        chance = np.random.default_rng([self.seed, fold, table])
        start = [*prior.places_of([*prior.STANDARD.values()][table]), len(STRAYS) // 2]
        walk = Walk(Likelihood(self.evidence, learned), prior.LEANING, start, chance)
        steps = STEPS if fold == FOLDS else STEPS_IN_A_FOLD
        for heeded in np.geomspace(min(FIRST_HEEDED / len(learned), 1), 1, steps):
            walk.step(heeded)
        walk.climb()
        samples = list(_samples(walk)) if fold == FOLDS and self.wants_samples else []
        return listing("walks", [Walked(walk.card, sum(walk.logs), samples)])


def _samples(best: Walk) -> Iterator[Numbers]:
    walk = Walk(best.likelihood, prior.OPEN_MINDED, best.places, best.chance)
    for step in range(SAMPLING_STEPS):
        walk.step(1)
        if step % STEPS_A_SAMPLE == 0:
            yield walk.card


def joined(walks: Sequence[Walked]) -> list[Walked]:
    """For each fold, and then for all the deals: the best walk, with the samples of its peers."""
    found, starts = [], len(prior.STANDARD)
    for first in range(0, len(walks), starts):
        best = max(own := walks[first : first + starts], key=lambda walk: walk.log_chance)
        peers = (walk for walk in own if walk.log_chance >= best.log_chance - STUCK)
        found.append(best._replace(samples=[card for walk in peers for card in walk.samples]))
    return found
