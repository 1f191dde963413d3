"""Whole matches, a deal at a time, with the score carried into the views."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fouine_sim.engine.bidding import Way, auctions
from fouine_sim.engine.dealing import blank_deals, deal
from fouine_sim.engine.play import play
from fouine_sim.engine.records import CONTRACT
from fouine_sim.engine.settling import settle
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import LONGEST_MATCH, NOBODY, match_winner
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import kernel
from fouine_sim.strategy.kinds import Bidder, Player

# A try that no single deal uses, so that a match's deals are its own.
IN_A_MATCH = -1
# A batch takes as many steps as its longest match, however few matches it holds. A chunk must
# last long enough for those steps to be a small part of it.
MATCH_CHUNK_SECONDS = 2.0


def first_dealers(seed: int, numbers: np.ndarray) -> np.ndarray:
    return blank_deals(seed, numbers * LONGEST_MATCH, np.full_like(numbers, IN_A_MATCH)).dealer


def play_matches(
    seed: int,
    numbers: np.ndarray,
    dealers: np.ndarray,
    totals: np.ndarray,
    going: np.ndarray,
    sides: tuple[Sequence[Bidder], Sequence[Player]],
    rules: Rules,
) -> np.ndarray:
    """The team that wins each match, or NOBODY.

    A match number names a run of deals. It may be played from several starting scores: `totals`
    is indexed by start, match and team, and `going` says which starts to play.
    """
    bidders, players = sides
    share_play = len(going) > 1 and not any(player.reads_auction for player in players)
    winners = np.full(going.shape, NOBODY)
    start, match = np.nonzero(going)
    scores = totals[start, match]
    for played in range(LONGEST_MATCH):
        if not len(match):
            break
        alive = np.zeros(len(numbers), bool)
        alive[match] = True
        own, row = numbers[alive] * LONGEST_MATCH + played, np.cumsum(alive)[match] - 1
        deals = deal(seed, own, tries=np.full_like(own, IN_A_MATCH))
        deals.dealer = (dealers[alive] + played) % 4
        lanes = deals[row] if len(going) > 1 else deals
        lanes.score = scores
        contracts = auctions(lanes, [Way(bidders)], rules)
        if share_play:
            grid = np.zeros((len(going), len(deals)), np.int64)
            grid[start, row] = contracts[0].view(np.int64)
            taken = play(deals, grid.view(CONTRACT), players)[start, row][None]
        else:
            taken = play(lanes, contracts, players)
        scores = scores + settle(lanes, contracts, taken, rules)[:, 0].T
        winners[start, match] = won = decided(scores, contracts[0], rules)
        start, match, scores = (each[won == NOBODY] for each in (start, match, scores))
    return winners


def decided(totals: np.ndarray, contracts: np.ndarray, rules: Rules) -> np.ndarray:
    """The team that has won after each of these contracts, or NOBODY."""
    winners = np.empty(len(totals), np.int64)
    _decide(np.ascontiguousarray(totals), contracts, rules.target, winners)
    return winners


@kernel
def _decide(totals: Any, contracts: Any, target: int, winners: Any) -> None:
    for row in range(len(totals)):
        declarers = team_of(contracts[row].declarer)
        winners[row] = match_winner(totals[row, 0], totals[row, 1], declarers, target)
