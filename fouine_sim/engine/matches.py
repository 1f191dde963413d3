"""Whole matches, a deal at a time, with the score carried into the views."""

import numpy as np

from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import blank_deals, deal
from fouine_sim.engine.play import play, reads_auction
from fouine_sim.engine.records import Contract
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.settling import settle
from fouine_sim.game.house import House, house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import LONGEST_MATCH, NOBODY, match_winner
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import kernel
from fouine_sim.jit.records import Records, Words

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
    seating: Seating,
    rules: Rules,
) -> np.ndarray:
    """The team that wins each match, or NOBODY.

    A match number names a run of deals. It may be played from several starting scores: `totals`
    is indexed by start, match and team, and `going` says which starts to play.
    """
    bidders, players = seating.bidders, seating.players
    share_play = len(going) > 1 and not reads_auction(players)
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
        going_on = deals[row] if len(going) > 1 else deals
        going_on.score = scores
        contracts = auctions(going_on, [bidders], rules)
        if share_play:
            grid = np.zeros((len(going), len(deals)), np.int64)
            grid[start, row] = contracts[0].view(np.int64)
            taken = play(deals, grid.view(Contract.DTYPE), players, rules)[start, row][None]
        else:
            taken = play(going_on, contracts, players, rules)
        scores = scores + settle(going_on, contracts, taken, rules)[:, 0].T
        winners[start, match] = won = decided(scores, contracts[0], rules)
        start, match, scores = (each[won == NOBODY] for each in (start, match, scores))
    return winners


def decided(totals: np.ndarray, contracts: Records, rules: Rules) -> np.ndarray:
    """The team that has won after each of these contracts, or NOBODY."""
    winners = np.empty(len(totals), np.int64)
    _decide(np.ascontiguousarray(totals), contracts, house_of(rules), winners)
    return winners


@kernel
def _decide(totals: Words, contracts: Records, house: House, winners: Words) -> None:
    for row in range(len(totals)):
        declarers = team_of(contracts[row].declarer)
        winners[row] = match_winner(house, totals[row, 0], totals[row, 1], declarers)
