"""Deals played with every call and card written down, as text, a whole batch at a time."""

from typing import NamedTuple

import numpy as np

from fouine_sim.arrays import Int32Array, Int64Array, RecordArray, UInt8Array
from fouine_sim.batches.play import ALL_CARDS
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.play import play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.settling import settle
from fouine_sim.game.auction import BIDS, HIGHEST_BID, PASS
from fouine_sim.game.calls import call_text
from fouine_sim.game.cards import DECK, HOLDING, holding
from fouine_sim.game.history import MOST_CALLS, spell_out
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import card_code, pbn_hand
from fouine_sim.jit import kernel

NO_CALL, NO_CARD = -1, 63
# Words padded with zero bytes, which joining drops.
CALL_WORDS = np.array(
    [f" {call_text(call)}" if call in (PASS, *BIDS) else "" for call in range(HIGHEST_BID + 2)],
    "S5",
)
CARD_WORDS = np.array([f" {card_code(1 << n)}" if DECK >> n & 1 else "" for n in range(64)], "S3")
HOLDINGS = [pbn_hand(ranks).rstrip(".") for ranks in range(HOLDING + 1)]
HOLDING_WORDS = np.array([[mark + ranks for ranks in HOLDINGS] for mark in " ."], "S11")


class StringColumn(NamedTuple):
    """A column of strings: all their bytes, and where each starts."""

    letters: UInt8Array
    starts: Int32Array


class Transcript(NamedTuple):
    contracts: RecordArray
    points: Int64Array
    scores: Int64Array
    hands: StringColumn
    calls: StringColumn
    play: StringColumn


def transcribe(deals: Deals, seating: Seating, rules: Rules) -> Transcript:
    cards = np.full((len(deals), ALL_CARDS), NO_CARD, np.uint8)
    contracts = auctions(deals, [seating.bidders], rules)
    taken = play(deals, contracts, seating.players, rules, cards)
    suits = np.arange(4)
    holdings = HOLDING_WORDS[suits.clip(0, 1), holding(deals.hands[:, :, None], suits)]
    return Transcript(
        contracts[0],
        taken[0],
        settle(deals.score, contracts, taken, rules)[:, 0],
        _joined(holdings.reshape(len(deals), -1), b"N:"),
        _joined(CALL_WORDS[calls_of(contracts[0], deals.dealer)]),
        _joined(CARD_WORDS[cards]),
    )


def calls_of(contracts: RecordArray, dealers: Int64Array) -> Int64Array:
    """A row for each Contract: its calls in order, then NO_CALL."""
    calls = np.empty((len(contracts), MOST_CALLS), np.int64)
    _spell_out(contracts, dealers, calls, np.empty(MOST_CALLS, np.int64))
    return calls


@kernel
def _spell_out(
    contracts: RecordArray, dealers: Int64Array, calls: Int64Array, callers: Int64Array
) -> None:
    for row in range(len(contracts)):
        size = spell_out(contracts[row].history, dealers[row], calls[row], callers)
        for place in range(size, MOST_CALLS):
            calls[row, place] = NO_CALL


def _joined(words: np.ndarray, opening: bytes = b"") -> StringColumn:
    """Each row's words as one string, with `opening` in place of the first space."""
    letters = np.ascontiguousarray(words).view(np.uint8)[:, 1:]
    letters = np.hstack([np.tile(np.frombuffer(opening, np.uint8), (len(words), 1)), letters])
    used = letters != 0
    starts = np.concatenate([[0], np.cumsum(np.count_nonzero(used, axis=1))])
    return StringColumn(letters[used], starts.astype(np.int32))
