"""The ladder's strength, and the solver against DDS."""

import time
from dataclasses import dataclass

import numpy as np
from endplay.dds.solve import SolveMode, solve_board
from endplay.types import Deal, Denom
from endplay.types import Player as Seat

import fouine_sim
from fouine_sim import catalog, solver
from fouine_sim.analysis import stats
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.game.cards import best_suit
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation.cards import pbn_deal
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.numbers import amount
from fouine_sim.runner.jobs import Job, Tally, first_chunk
from fouine_sim.runner.study import runner_on
from fouine_sim.strategy.kinds import Player
from scripts.bench.timing import HEADINGS, ratio, summary
from scripts.publish import PLAIN

# Training and tuning use seeds from 1000 up.
SEED = 1
SIZES = {
    "random": 1_000_000,
    "club": 1_000_000,
    "expert": 400_000,
    "search": 2_000,
    "open-cards": 4_000,
}
DUELS = [
    ("expert", "club", 400_000),
    ("search", "expert", 2_500),
    ("expert", "random", 200_000),
    ("club", "random", 200_000),
    (PLAIN, "random", 200_000),
]


@dataclass
class RoleJob(Job):
    """The card points that a player wins over a yardstick in the same seats, by role."""

    player: Player
    yardstick: Player
    key = "roles"

    def batch(self, numbers: np.ndarray) -> Tally:
        deals = deal(SEED, numbers)
        contracts = auctions(deals, [[catalog.bidder("customary")] * 4], Rules())
        ours, theirs = self.player, self.yardstick
        first, second, usual = (
            play(deals, contracts, seats * 2, Rules())[0]
            for seats in ([ours, theirs], [theirs, ours], [theirs] * 2)
        )
        east_west = team_of(contracts["declarer"][0]) == 1
        declaring = np.where(east_west, second, first) - usual
        defending = usual - np.where(east_west, first, second)
        return {
            "gains": stats.moments(np.stack([declaring + defending, 2 * declaring, 2 * defending]))
        }


def strength(name: str, deals: int) -> list[str]:
    job = RoleJob(catalog.player(name), catalog.player(PLAIN))
    job.first_chunk = first_chunk(job.player)
    with runner_on(Machine()) as runner:
        gains = runner.tallies([(job, deals)])[0].tally["gains"]
    return [
        amount(stats.mean(each, deals, per=2).columns("gain"), "gain", digits=2) for each in gains
    ]


def measure_ladder() -> list[Block]:
    rows = [[name, *strength(name, deals), f"{deals:,}"] for name, deals in SIZES.items()]
    duels = []
    for a, b, deals in DUELS:
        pair = (
            fouine_sim.compare(a, b, card_play=True, deals=deals, seed=SEED).pairs.iloc[0].to_dict()
        )
        duels.append(
            [
                f"{pair['a']} against {pair['b']}",
                amount(pair, "card_points", digits=2),
                f"{deals:,}",
            ]
        )
    headings = ["Player", "Card points against plain", "Declaring", "Defending", "Deals"]
    return [Table(headings, rows), Table(["Head to head", "Card points", "Deals"], duels)]


def measure_solver() -> list[Block]:
    ours, theirs = [], []
    for first in range(0, 1000, 100):
        hands = deal(SEED, np.arange(first, first + 100)).hands
        trumps = np.array([best_suit(int(hand)) for hand in hands[:, 0]])
        boards = [
            Deal(pbn_deal(each), first=Seat.north, trump=Denom(trump))
            for each, trump in zip(hands, trumps.tolist(), strict=True)
        ]
        started = time.perf_counter()
        solver.solve(hands, np.zeros_like(trumps), trumps)
        between = time.perf_counter()
        for board in boards:
            solve_board(board, SolveMode.OptimalOne)
        ours.append(10 * (between - started))
        theirs.append(10 * (time.perf_counter() - between))
    row = ["Time for points, against DDS's for tricks", ratio(ours, theirs, 1), "45 or less", 10]
    return [
        Table(HEADINGS, [row]),
        f"Milliseconds a deal: {summary(ours)} for points; {summary(theirs)} for DDS.",
    ]
