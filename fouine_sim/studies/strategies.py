"""What can I plug in, and does mine play by the rules?"""

import hashlib
import itertools
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from fouine_sim import __version__, catalog
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.transcript import transcribe
from fouine_sim.errors import RunError
from fouine_sim.game.rules import AUCTIONS, DEFENDERS_SCORE, Rules
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Bidder, Player, Strategy
from fouine_sim.studies.duplicate import DuplicateJob, Side
from fouine_sim.studies.result import Findings
from fouine_sim.studies.study import WHERE, Study, first_chunk

EVERY_RULE = [Rules(*each) for each in itertools.product(AUCTIONS, (False, True), DEFENDERS_SCORE)]
DEALS = 120_000


def listing() -> Findings:
    found = [catalog.built_in(name) for name in (*catalog.BIDDERS, *catalog.PLAYERS)]
    rows = [
        {"name": each.name, "kind": each.kind, "description": each.description} for each in found
    ]
    return Findings("strategies", {"version": __version__}, {"strategies": rows})


@dataclass
class TrialJob(Job):
    """Deals under every house rule and a spread of scores, with a digest of what was decided."""

    strategy: Strategy
    seed: int
    attempt: int

    @property
    def key(self) -> str:
        return f"trial {self.attempt}"

    def batch(self, numbers: np.ndarray) -> Tally:
        own = _seated(self.strategy)
        others = [catalog.bidder(name) for name in ("customary", "bold", "tuned")]
        digest = 0
        for place, rules in enumerate(EVERY_RULE):
            deals = deal(self.seed, numbers[numbers % len(EVERY_RULE) == place])
            if not len(deals):
                continue
            deals.score[:] = 5 * (np.stack([deals.key >> 8, deals.key >> 24], axis=1) % 100) - 200
            rival = own.bidder if place % 4 == 3 else others[place % 4]
            record = transcribe(deals, [own.bidder, rival] * 2, [own.player] * 2, rules)
            for text in (record.calls, record.play):
                for number, start, stop in zip(
                    deals.number, text.starts, text.starts[1:], strict=False
                ):
                    said = b"%d" % number + text.letters[start:stop].tobytes()
                    digest += int.from_bytes(hashlib.blake2b(said, digest_size=2).digest())
        return {"digest": np.array([digest])}


def _seated(strategy: Strategy) -> Side:
    bidder = strategy if isinstance(strategy, Bidder) else catalog.bidder("customary")
    player = strategy if isinstance(strategy, Player) else catalog.player("club")
    return Side(strategy.name, bidder, player)


def check(name: Any, options: Mapping[str, Any]) -> Findings:
    strategy = catalog.strategy(name)
    usual = max(2 * len(EVERY_RULE), DEALS // catalog.cost(strategy))
    study = Study("strategies", options, ("deals", "seed", *WHERE), usual)
    jobs = [TrialJob(strategy, study.seed, attempt) for attempt in (1, 2)]
    for job in jobs:
        job.first_chunk = first_chunk(_seated(strategy).player)
    # Other chunks the second time, so that anything carried from deal to deal shows.
    jobs[1].batch_size = 5003
    with study.running({"check": study.use(strategy)}, deals=study.deals) as runner:
        first, second = runner.tallies([(job, study.deals) for job in jobs])
    if first.tally["digest"] != second.tally["digest"]:
        raise RunError(
            f"The {strategy.kind} {strategy.name} decided differently on a second run with seed "
            f"{study.seed}. Take chance only from random_below(view, n) and "
            "random_card(view, cards)."
        )
    peer = catalog.built_in("customary" if isinstance(strategy, Bidder) else "club")
    speed, usual_speed = (_deals_a_second(each, study.seed) for each in (strategy, peer))
    study.run |= {"deals_per_second": round(speed), "peer": peer.name}
    study.run["speed_ratio"] = round(speed / usual_speed, 6)
    row = {"name": strategy.name, "kind": strategy.kind, "deals": study.deals}
    return study.findings(checks=[row | {"legal": True, "repeatable": True}])


def _deals_a_second(strategy: Strategy, seed: int) -> float:
    side = _seated(strategy)
    job, size = DuplicateJob(side, side, Rules(), seed), 1
    job.run(0, 1)
    while True:
        started = time.perf_counter()
        job.run(0, size)
        if (spent := time.perf_counter() - started) > 0.1:
            return size / spent
        size *= 3
