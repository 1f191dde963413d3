"""The order in which tables are asked for a card. It changes speed, never a result.

A player that takes one table at a time spends most of it on branches that the CPU guessed wrong.
So tables are sorted by their case, such as "partner is sure to win this trick". Each run of tables
then takes the same branches, and the CPU guesses right.
"""

from typing import Annotated

import numpy as np

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.play import TABLES, PlayBatch, position_of, seat_on_play, tables_asked
from fouine_sim.game.cards import DECK, Cards, Suit, of_suit
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.jit.pointers import array_at, stack_maker
from fouine_sim.jit.records import Record

RUNNING_TOTAL = 0x0101_0101_0101_0100
LAST_CASE = 7
MOVING_ROWS = PlayBatch.compiled_type().offset("trick") // (8 * TABLES)  # those before it


class _Moved(Record):
    rows: Annotated[Int64Array, MOVING_ROWS, TABLES]


_new_moved = stack_maker(_Moved)


@compiled
def fill_queue(batch: PlayBatch) -> None:
    """Fill the queue with the tables from `first` to `last`."""
    position, (first, size) = position_of(batch), tables_asked(batch)
    if position == 0:
        for place in range(size):
            batch.case[place] = _leading_case(batch, first + place)
    else:
        for place in range(size):
            batch.case[place] = _following_case(batch, first + place, position)
    _sort(batch, first, size)


@compiled
def regroup(batch: PlayBatch) -> None:
    """Between tricks, put tables with one leader side by side, and partners' next to each other.

    Each seat's player is then asked about one unbroken run of tables.
    """
    for table in range(batch.busy):
        leader = batch.leader[table]
        batch.case[table] = 2 * team_of(leader) + (leader >> 1)
    _sort(batch, 0, batch.busy)
    rows = array_at(batch.held.ctypes.data, (MOVING_ROWS, TABLES), np.int64)
    size, moved = batch.busy, _new_moved().rows
    for table in range(size):
        source = batch.queue[table] & TABLES - 1
        for row in range(MOVING_ROWS):
            moved[row, table] = rows[row, source]
    for row in range(MOVING_ROWS):
        for table in range(size):
            rows[row, table] = moved[row, table]
    for table in range(size):
        batch.legal[table] = batch.held[0, table]


@compiled
def _sort(batch: PlayBatch, first: int, size: int) -> None:
    """A counting sort, with a byte of one word for each of the eight cases."""
    sizes = 0
    for place in range(size):
        sizes += 1 << 8 * batch.case[place]
    places = sizes * RUNNING_TOTAL
    for place in range(size, TABLES):
        batch.case[place & TABLES - 1] = LAST_CASE
    for start in range(0, size, 8):
        # Eight loads, then eight stores: many CPUs hold a load until earlier stores have addresses.
        cases = 0
        for step in range(8):
            cases |= batch.case[start + step & TABLES - 1] << 8 * step + 3
        for step in range(8):
            case = cases >> 8 * step & 63
            batch.queue[places >> case & TABLES - 1] = first + start + step
            places += 1 << case


@compiled
def _leading_case(batch: PlayBatch, table: int) -> int:
    hand, trump = batch.legal[table], batch.trump[table]
    out = DECK & ~batch.played[table] & ~hand
    mine, theirs = of_suit(hand, trump), of_suit(out, trump)
    declaring = team_of(batch.leader[table]) == team_of(batch.declarer[table])
    draws = declaring & (mine != 0) & (theirs != 0)
    side = hand ^ mine
    first = max(5 * _master(side, out, 0), 4 * _master(side, out, 1), 3 * _master(side, out, 2))
    return max(draws * (6 + (mine > theirs)), first, 2 * _master(side, out, 3))


@compiled
def _master(hand: Cards, out: Cards, suit: Suit) -> bool:
    return of_suit(hand, suit) > of_suit(out, suit)


@compiled
def _following_case(batch: PlayBatch, table: int, position: int) -> int:
    legal, best = batch.legal[table], batch.winning_card[table]
    led, trump = batch.led[table], batch.trump[table]
    out = DECK & ~batch.played[table] & ~batch.trick[table] & ~batch.held[position, table]
    ruffed = of_suit(best, trump) != 0
    suit = led + (trump - led) * ruffed
    ours = team_of(seat_on_play(batch, table)) == team_of(batch.winning_seat[table])
    safe = ours & ((position == 3) | (best > of_suit(out, suit)))
    can_win = (of_suit(legal, suit) > best) | ((of_suit(legal, trump) != 0) & (not ruffed))
    how = 2 + (of_suit(legal, led) == 0) + 4 * _master(legal, out, led)
    return safe + how * (can_win & (not safe))
