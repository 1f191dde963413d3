"""Deals played with every call and card written down, as text, a whole batch at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fouine_sim.engine.bidding import FREE, MOST_CALLS, Way, auctions
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS, HIGHEST_BID, PASS
from fouine_sim.game.calls import call_text
from fouine_sim.game.cards import DECK, HAND_SIZE, HOLDING, holding
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation import card_code, pbn_hand
from fouine_sim.strategy.kinds import Bidder, Player

# Words padded with zero bytes, which joining drops.
CALL_WORDS = np.array(
    [f" {call_text(call)}" if call in (PASS, *BIDS) else "" for call in range(HIGHEST_BID + 2)],
    "S5",
)
CARD_WORDS = np.array([f" {card_code(1 << n)}" if DECK >> n & 1 else "" for n in range(64)], "S3")
HOLDINGS = [pbn_hand(ranks).rstrip(".") for ranks in range(HOLDING + 1)]
HOLDING_WORDS = np.array([[mark + ranks for ranks in HOLDINGS] for mark in " ."], "S11")


class Text(NamedTuple):
    """A column of strings: all their bytes, and where each starts."""

    letters: np.ndarray
    starts: np.ndarray


class Transcript(NamedTuple):
    contracts: np.ndarray
    points: np.ndarray
    scores: np.ndarray
    hands: Text
    calls: Text
    play: Text


def transcribe(
    deals: Deals, bidders: Sequence[Bidder], players: Sequence[Player], rules: Rules
) -> Transcript:
    calls = np.full((len(deals), MOST_CALLS), FREE, np.int8)
    cards = np.full((len(deals), 4 * HAND_SIZE), FREE, np.int8)
    contracts = auctions(deals, [Way(bidders)], rules, log=calls)
    taken = play(deals, contracts, players, cards)
    suits = np.arange(4)
    holdings = HOLDING_WORDS[suits.clip(0, 1), holding(deals.hands[:, :, None], suits)]
    return Transcript(
        contracts[0],
        taken[0],
        settle(deals, contracts, taken, rules)[:, 0],
        _joined(holdings.reshape(len(deals), -1), b"N:"),
        _joined(CALL_WORDS[calls]),
        _joined(CARD_WORDS[cards]),
    )


def _joined(words: np.ndarray, opening: bytes = b"") -> Text:
    """Each row's words as one string, with `opening` in place of the first space."""
    letters = np.ascontiguousarray(words).view(np.uint8)[:, 1:]
    letters = np.hstack([np.tile(np.frombuffer(opening, np.uint8), (len(words), 1)), letters])
    used = letters != 0
    starts = np.concatenate([[0], np.cumsum(np.count_nonzero(used, axis=1))])
    return Text(letters[used], starts.astype(np.int32))
