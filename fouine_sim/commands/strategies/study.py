"""What can I plug in, and does mine play by the rules?"""

import hashlib
import time
from dataclasses import dataclass

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.arrays import Int64Array
from fouine_sim.commands.strategies.settings import EVERY_RULE, CheckSettings, seated_alone
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Partners, Seat, Seating
from fouine_sim.engine.transcript import transcribe
from fouine_sim.errors import RunError
from fouine_sim.findings import Findings
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.options.lineup import Side
from fouine_sim.runner.jobs import Job, Tally, first_chunk
from fouine_sim.runner.study import running
from fouine_sim.version import __version__


def listing() -> Findings:
    found = [catalog.built_in(name) for name in (*catalog.BIDDERS, *catalog.PLAYERS)]
    rows = [
        {"name": each.name, "kind": each.kind, "description": each.description} for each in found
    ]
    return Findings("strategies", {"version": __version__}, {"strategies": rows})


@dataclass
class CheckJob(Job):
    """Deals under every house rule and a spread of scores, with a digest of what was decided."""

    own: Partners
    seed: int
    attempt: int

    @property
    def key(self) -> str:
        return f"trial {self.attempt}"

    def batch(self, numbers: Int64Array) -> Tally:
        others = [catalog.bidder(name) for name in ("customary", "bold", "tuned")]
        digest = 0
        for place, rules in enumerate(EVERY_RULE):
            deals = deal(self.seed, numbers[numbers % len(EVERY_RULE) == place])
            if not len(deals):
                continue
            deals.score[:] = 5 * (np.stack([deals.key >> 8, deals.key >> 24], axis=1) % 100) - 200
            rivals = self.own
            if place % 4 < 3:
                rivals = Partners(*(Seat(others[place % 4], seat.player) for seat in self.own))
            record = transcribe(deals, Seating.of(self.own, rivals), rules)
            for text in (record.calls, record.play):
                for number, start, stop in zip(
                    deals.number, text.starts, text.starts[1:], strict=False
                ):
                    said = b"%d" % number + text.letters[start:stop].tobytes()
                    digest += int.from_bytes(hashlib.blake2b(said, digest_size=2).digest())
        return {"digest": np.array([digest])}


def check(settings: CheckSettings) -> Findings:
    side, deals = settings.side, settings.sample.deals
    with running(settings) as study:
        jobs = [CheckJob(side.partners, study.seed, attempt) for attempt in (1, 2)]
        for job in jobs:
            job.first_chunk = first_chunk(*(seat.player for seat in side.partners))
        # Other chunks the second time, so that anything carried from deal to deal shows.
        jobs[1].batch_size = 5003
        first, second = study.runner.tallies([(job, deals) for job in jobs])
    if first.tally["digest"] != second.tally["digest"]:
        raise RunError(
            tr(
                "{name} decided differently on a second run with seed {seed}. Take chance only "
                "from random_below(view, n) and random_card(view, cards).",
                name=side.name,
                seed=study.seed,
            )
        )
    peer = catalog.built_in("club" if settings.kind == "player" else "customary")
    speed, usual_speed = (_deals_a_second(each, study.seed) for each in (side, seated_alone(peer)))
    row = {"name": side.name, "kind": settings.kind, "deals": deals}
    return study.findings(
        {"checks": [row | {"legal": True, "repeatable": True}]},
        deals_per_second=round(speed),
        peer=peer.name,
        speed_ratio=round(speed / usual_speed, 6),
    )


def _deals_a_second(side: Side, seed: int) -> float:
    job, size = DuplicateJob(side, side, Rules(), seed), 1
    job.run(0, 1)
    while True:
        started = time.perf_counter()
        job.run(0, size)
        if (spent := time.perf_counter() - started) > 0.1:
            return size / spent
        size *= 3
