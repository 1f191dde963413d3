"""Is a bidder well calibrated? What it bids, and what it counts, against what its team takes."""

from dataclasses import dataclass

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.analysis.class_job import ClassJob
from fouine_sim.arrays import Int64Array
from fouine_sim.catalog import card_text
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import has_card
from fouine_sim.commands.evaluate.declare import POINTS, declared_points, make_rate, mean_score
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.play import play
from fouine_sim.findings import Row
from fouine_sim.game.auction import BID_STEP, BIDS, HIGHEST_BID
from fouine_sim.game.tricks import NORTH, team_of
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import tree_of
from fouine_sim.hands.expressions.tree import Node, number
from fouine_sim.hands.expressions.words import AUCTION_NAMES, CHANCES
from fouine_sim.runner.jobs import Tally
from fouine_sim.strategy.kinds import Bidder


@dataclass
class BidsJob(ClassJob):
    """The points that North and South take in the contracts that they buy, at each level."""

    bidder: str = ""
    opponents: str = ""

    @property
    def setting(self) -> str:
        return f"calibration of {self.bidder}"

    @property
    def table_names(self) -> tuple[str, ...]:
        return ("calibration",)

    def batch(self, numbers: Int64Array) -> Tally:
        scenario = self.scenario
        deals = scenario.deals(self.seed, numbers)
        contracts = auctions(deals, [scenario.seating.bidders], scenario.rules)
        # The opponents' contracts count as passed out, and are not played.
        contracts["bid"] *= team_of(contracts["declarer"]) == team_of(NORTH)
        taken = play(deals, contracts, scenario.seating.players, scenario.rules)[0]
        cells = contracts["bid"][0].astype(np.int64) // BID_STEP * len(POINTS) + taken // BID_STEP
        levels = HIGHEST_BID // BID_STEP + 1
        return {"points": np.bincount(cells, minlength=levels * len(POINTS)).reshape(levels, -1)}

    def rows(self, tally: Tally) -> list[Row]:
        heading = {"bidder": self.bidder, "opponents": self.opponents}
        histograms = {bid: tally["points"][bid // BID_STEP] for bid in BIDS}
        return [
            heading
            | {"bid": bid, "deals": int(tally["points"].sum()), "contracts": int(histogram.sum())}
            | stats.mean_of_counts(POINTS, histogram).columns("mean_points")
            | make_rate(histogram, bid).columns("make_rate")
            | mean_score(histogram, bid).columns("mean_score")
            for bid, histogram in histograms.items()
        ]


@dataclass
class CountJob(ClassJob):
    """The points taken when North declares, for each value of a card's count."""

    bidder: str = ""
    count: Node = number(0)

    @property
    def setting(self) -> str:
        return f"count of {self.bidder}"

    @property
    def table_names(self) -> tuple[str, ...]:
        return ("counts",)

    def batch(self, numbers: Int64Array) -> Tally:
        deals = self.scenario.deals(self.seed, numbers)
        counts, place = np.unique(values(self.count, deals.hands[:, NORTH]), return_inverse=True)
        taken = declared_points(deals, self.scenario)
        sums = np.array([np.bincount(place, taken**power) for power in range(3)], np.int64)
        return {str(count): sums[:, column].copy() for column, count in enumerate(counts)}

    def rows(self, tally: Tally) -> list[Row]:
        deals = sum(int(sums[0]) for sums in tally.values())
        return [
            {"bidder": self.bidder, "count": int(count), "deals": deals}
            | {"hands": int(tally[count][0])}
            | stats.mean(tally[count][1:], tally[count][0]).columns("mean_points")
            for count in sorted(tally, key=int)
        ]


def count_of(bidder: Bidder) -> Node | None:
    """A card's count for the first to speak, at a level score and with middling chance."""
    if not has_card(bidder) or not (card := parse_card(card_text(bidder))).count:
        return None
    return _before_any_call(tree_of(card.count, card.named_numbers()))


def _before_any_call(node: Node) -> Node:
    if node.op in AUCTION_NAMES:
        return number({"turn": 1, "chance": CHANCES // 2}.get(node.op, 0))
    return Node(node.op, tuple(map(_before_any_call, node.operands)), node.value)
