"""A few deals that are typical of where a margin comes from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis.duplicate import PART_OF, PARTS, DuplicateJob, both_states, sit
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Partners
from fouine_sim.engine.transcript import NO_CALL, calls_of
from fouine_sim.findings import Row
from fouine_sim.game.calls import call_text
from fouine_sim.hands.notation.cards import SEAT_LETTERS, SUIT_LETTERS, pbn_deal
from fouine_sim.options.lineup import cost_of, source_of
from fouine_sim.runner.jobs import Job, Tally, listing

# They are picked among the run's first deals: so many, or fewer for a slow strategy.
AMONG, FEWEST = 2000, 8
# A second part has an example if it is worth this share of the first.
WORTH_SHOWING = 0.25


@dataclass
class ExamplesJob(Job):
    """It has one number, which lists two rows a deal: the first with a as North-South."""

    pair: DuplicateJob
    parts: Sequence[Row]
    played: int

    @property
    def key(self) -> str:
        return f"examples | {self.played}"

    def batch(self, numbers: Int64Array) -> Tally:
        return listing("examples", _rows(self.pair, self.parts, self.played))


def _rows(job: DuplicateJob, parts: Sequence[Row], played: int) -> list[Row]:
    cost = max(cost_of(each) for side in (job.a, job.b) for seat in side.partners for each in seat)
    deals = deal(job.seed, np.arange(min(played, max(AMONG // cost, FEWEST))))
    contracts, taken, lead = sit(deals, job.sittings, job.rules)
    places, rows = PART_OF.take(both_states(contracts, taken)), []
    for number in _typical(parts, places, lead.sum(axis=0)):
        calls = calls_of(contracts[:, number].copy(), deals.dealer[[number] * 2])
        for sitting, seating in enumerate(job.sittings):
            declarer, trump, bid = (
                int(contracts[name][sitting, number]) for name in ("declarer", "trump", "bid")
            )
            rows.append(
                job.names
                | {"deal": number, "part_code": PARTS[places[number]], "north_south": "ab"[sitting]}
                | {
                    "hands": pbn_deal(deals.hands[number].tolist()),
                    "dealer": SEAT_LETTERS[deals.dealer[number]],
                }
                | {"calls": " ".join(call_text(n) for n in calls[sitting].tolist() if n != NO_CALL)}
                | {"declarer": SEAT_LETTERS[declarer] if bid else None, "bid": bid or None}
                | {"trump": SUIT_LETTERS[trump] if bid else None}
                | {"points": int(taken[sitting, number]) if bid else None}
                | {"lead": int(lead[sitting, number])}
                | {"bidder": _typed(seating.partners(0)), "opponents": _typed(seating.partners(1))}
            )
    return rows


def _typical(parts: Sequence[Row], places: Int64Array, swings: Int64Array) -> Iterator[int]:
    """For the largest part or two, a middling deal that goes its way. Then one that does not."""
    first, second, *_ = sorted(parts, key=lambda row: -abs(row["margin"]))
    kinds = [(first, 1), (first, -1)]
    if abs(second["margin"]) >= WORTH_SHOWING * abs(first["margin"]):
        kinds.insert(1, (second, 1))
    for part, way in kinds:
        is_its_way = way * np.sign(part["margin"]) * swings > 0
        found = np.flatnonzero((places == PARTS.index(part["part_code"])) & is_its_way)
        if len(found):
            yield int(found[abs(swings[found] - np.median(swings[found])).argmin()])


def _typed(team: Partners) -> str:
    """As --bidder takes it. A seat has the usual player unless it names one."""
    seats = (
        source_of(bidder) + ("" if source_of(player) == "club" else f"@{source_of(player)}")
        for bidder, player in team
    )
    return "+".join(dict.fromkeys(seats))
