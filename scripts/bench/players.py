"""The ladder's strength and speed, and the solver against DDS."""

import statistics
import time
from dataclasses import dataclass
from functools import partial

import numpy as np
from endplay.dds.solve import SolveMode, solve_board
from endplay.types import Deal, Denom
from endplay.types import Player as Seat

import fouine_sim
from fouine_sim import catalog, solver
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.play import play
from fouine_sim.game.cards import best_suit
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation import pbn_deal
from fouine_sim.report.layout import Block, Table, amount
from fouine_sim.runner.jobs import Job, Tally
from fouine_sim.strategy.kinds import Player
from fouine_sim.studies import stats
from fouine_sim.studies.settings import Machine
from fouine_sim.studies.study import first_chunk, runner_on
from scripts.bench.timing import HEADINGS, declare_rate, in_turns, ratio, summary
from scripts.publish import PLAIN

# Training and tuning use seeds from 1000 up.
SEED = 1
# Deals for strength, and for each round of timing.
SIZES = {
    "random": (1_000_000, 1_000_000),
    PLAIN: (0, 1_000_000),
    "club": (1_000_000, 1_000_000),
    "expert": (400_000, 100_000),
    "search": (2_000, 25),
    "open-cards": (4_000, 100),
}
DUELS = [
    ("expert", "club", 400_000),
    ("search", "expert", 2_500),
    ("expert", "random", 200_000),
    ("club", "random", 200_000),
    (PLAIN, "random", 200_000),
]
ROLES = ("overall", "declaring", "defending")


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
    with runner_on(Machine.read({})) as runner:
        gains = runner.tallies([(job, deals)])[0].tally["gains"]
    return [
        amount(stats.mean(each, deals, per=2).columns("gain"), "gain", digits=2) for each in gains
    ]


def measure_ladder() -> list[Block]:
    rates = in_turns({name: partial(declare_rate, name, SIZES[name][1]) for name in SIZES}, 6)
    rows = []
    for name, (deals, _) in SIZES.items():
        cost = statistics.fmean(rates[PLAIN]) / statistics.fmean(rates[name])
        gains = strength(name, deals) if deals else ["0"] * len(ROLES)
        speed = [summary(rates[name], 0), ratio(rates[PLAIN], rates[name], 2 if cost < 100 else 0)]
        rows.append([catalog.player(name).name, *gains, f"{deals:,}" if deals else "", *speed])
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
    headings = [
        "Player",
        "Card points against plain",
        "Declaring",
        "Defending",
        "Deals",
        "Deals a second",
        "Times plain's time",
    ]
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
