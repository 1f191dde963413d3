"""What the first choice of `solved` and of the coach loses, with freak hands and in freak auctions.

`advise` is the judge: it deals the other hands around the very cards, and tries every call.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import fouine_sim
from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.bidders.auction_states import CALLS, level_of
from fouine_sim.bidders.solved import regrets, without_wild_jump
from fouine_sim.commands.coach.guide import CallTurn, Guide
from fouine_sim.commands.coach.positions import positions
from fouine_sim.commands.coach.settings import CoachSettings
from fouine_sim.commands.coach.study import coach
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.sensible_calls import STRENGTH
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.calls import Auction, call_text
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.notation.cards import pbn_hand
from fouine_sim.options.lineup import LineupOptions
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Table
from fouine_sim.report.numbers import amount

POSITIONS, DEALS, HIGH = 200, 4000, 75
RULES = Rules()
Worths = dict[int, float]  # by call


def jumped(turn: CallTurn, chance: np.random.Generator) -> tuple[int, ...] | None:
    """The same auction up to some other seat's turn, then a jump, and passes up to North."""
    dealer, place = turn.auction(RULES).dealer, int(chance.integers(len(turn.calls) or 1))
    before = Auction.of(turn.calls[:place], dealer, RULES)
    if before.seat == NORTH or before.high_bid >= HIGH:
        return None
    calls = (*turn.calls[:place], int(chance.choice([bid for bid in BIDS[:-1] if bid >= HIGH])))
    while (auction := Auction.of(calls, dealer, RULES)).seat != NORTH:
        calls += (PASS,)
    return None if auction.is_over else calls


def freak_turns(table: str, seed: int) -> dict[str, list[CallTurn]]:
    team = Partners.alike(catalog.bidder(table), catalog.player("club"))
    reader = Seating.of(team, team).with_bidder(NORTH, catalog.bidder("solved"))
    real, chance = positions(seed, 200 * POSITIONS, reader, RULES), np.random.default_rng(seed)
    strong = np.quantile(values(STRENGTH, deal(seed, np.arange(100_000)).hands.ravel()), 0.99)
    strengths = values(STRENGTH, np.array([turn.hand for turn in real]))
    best = list(itertools.compress(real, strengths >= strong))

    def after_jumps(hands: list[CallTurn]) -> Iterator[CallTurn]:
        jumps = filter(None, (jumped(turn, chance) for turn in real))
        return (CallTurn(turn.hand, calls) for turn, calls in zip(hands, jumps, strict=False))

    found = {
        "With the best 1% of hands": best,
        "After a fight up to 75 or more": (t for t in real if max(t.calls, default=0) >= HIGH),
        "After a jump to 75 or more": after_jumps(real),
        "The best 1%, after such a jump": after_jumps(best),
    }
    return {name: list(itertools.islice(turns, POSITIONS)) for name, turns in found.items()}


def worths(turn: CallTurn, table: str, seed: int) -> Worths:
    # A call that the table never makes may be read as the reader's bidder would make it. So away
    # from the experts, the reader is the one that `advise --table` seats.
    reader = "solved" if table == "solved" else "pocket"
    calls = fouine_sim.advise(
        pbn_hand(turn.hand),
        after=",".join(map(call_text, turn.calls)) or None,
        bidder=f"{reader}+{table}",
        opponents=table,
        deals=DEALS,
        seed=seed,
        progress=False,
        threads=1,
    ).calls
    return {
        PASS if call == call_text(PASS) else int(call): gain
        for call, gain in zip(calls.call, calls.gain_over_pass.fillna(0), strict=True)
    }


def mean_loss(
    choose: Callable[[CallTurn], int], judged: list[tuple[CallTurn, Worths]]
) -> stats.Estimate:
    """The best call is picked on the deals that measure it, so this errs high."""
    losses = [100 * (max(worth.values()) - worth[choose(turn)]) for turn, worth in judged]
    return stats.mean(stats.moments(np.rint(losses).astype(np.int64)), len(losses), 100)


def solveds_choice(turn: CallTurn) -> int:
    """With no chance in it."""
    auction, hands = turn.auction(RULES), np.array([turn.hand])
    legal = [call for call in CALLS if call == PASS or call > auction.high_bid]
    best = min(legal, key=lambda call: regrets(hands, auction, call, RULES)[0])
    return without_wild_jump(best, level_of(auction.high_bid))


def losses(seed: int) -> Table:
    guides, rows = default_guides(seed), defaultdict(list)
    for table in ("customary", "solved"):
        choosers = [lambda turn, guide=guides[table]: guide.options(turn)[0].call]
        choosers += [solveds_choice] if table == "solved" else []
        for kind, turns in freak_turns(table, seed).items():
            with ThreadPoolExecutor(2) as pool:
                judged = list(
                    zip(
                        turns, pool.map(partial(worths, table=table, seed=seed), turns), strict=True
                    )
                )
            for choose in choosers:
                found = mean_loss(choose, judged).columns("loss")
                rows[kind].append(amount(found, "loss", signed=False))
    headings = ["", "The coach, by custom", "The coach, among experts", "solved, among experts"]
    return Table(headings, [[kind, *cells] for kind, cells in rows.items()])


def default_guides(seed: int) -> dict[str, Guide]:
    """Those of the coach's default page, by table."""
    settings = CoachSettings.read("coach.html", LineupOptions(), RULES, Machine(), None, seed)
    return {each.lineup.theirs.name: each.guide for each in coach(settings).tables}
