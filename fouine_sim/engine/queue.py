"""The order in which a room's tables are asked for a card. It changes speed, never a result.

Most of a rule-based player's time goes on branches that the CPU guessed wrong. With tables in
like spots next to each other, it guesses right.
"""

from typing import Any

from fouine_sim.game.cards import DECK, of_suit
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.strategy.room import TABLES

RUNNING_TOTAL = 0x0101_0101_0101_0100


@compiled
def line_up(room: Any, by_team: bool) -> int:
    """Fill the queue. Gives how many come before East-West's tables, or all if not `by_team`."""
    position = room.position
    if position == 0:
        for table in range(room.busy):
            room.spot[table] = _leading_spot(room, table)
    else:
        for table in range(room.busy):
            room.spot[table] = _following_spot(room, table, position)
    # A counting sort, with a byte of one word for each of the eight spots.
    sizes = 0
    for table in range(room.busy):
        spot, team = room.spot[table], team_of(room.seat[table])
        room.spot[table] = spot = 8 * (spot & 3 | team << 2 if by_team else spot)
        sizes += 1 << spot
    places = starts = sizes * RUNNING_TOTAL
    for table in range(room.busy, TABLES):
        room.spot[table] = 8 * 7
    for first in range(0, room.busy, 8):
        # Eight loads, then eight stores: many CPUs hold a load until earlier stores have addresses.
        spots = 0
        for step in range(8):
            spots |= room.spot[first + step & TABLES - 1] << 8 * step
        for step in range(8):
            spot = spots >> 8 * step & 63
            room.queue[places >> spot & TABLES - 1] = first + step
            places += 1 << spot
    return starts >> 32 & 0xFF if by_team else room.busy


@compiled
def _leading_spot(room: Any, table: int) -> int:
    hand, trump = room.hand[table], room.trump[table]
    out = DECK & ~room.played[table] & ~hand
    mine, theirs = of_suit(hand, trump), of_suit(out, trump)
    declaring = team_of(room.seat[table]) == team_of(room.declarer[table])
    draws = declaring & (mine != 0) & (theirs != 0)
    side = hand ^ mine
    first = max(5 * _master(side, out, 0), 4 * _master(side, out, 1), 3 * _master(side, out, 2))
    return max(draws * (6 + (mine > theirs)), first, 2 * _master(side, out, 3))


@compiled
def _master(hand: int, out: int, suit: int) -> bool:
    return of_suit(hand, suit) > of_suit(out, suit)


@compiled
def _following_spot(room: Any, table: int, position: int) -> int:
    legal, best = room.legal[table], room.winning_card[table]
    led, trump = room.led[table], room.trump[table]
    out = DECK & ~room.played[table] & ~room.trick[table] & ~room.hand[table]
    ruffed = of_suit(best, trump) != 0
    suit = led + (trump - led) * ruffed
    ours = team_of(room.seat[table]) == team_of(room.winning_seat[table])
    safe = ours & ((position == 3) | (best > of_suit(out, suit)))
    can_win = (of_suit(legal, suit) > best) | ((of_suit(legal, trump) != 0) & (not ruffed))
    how = 2 + (of_suit(legal, led) == 0) + 4 * _master(legal, out, led)
    return safe + how * (can_win & (not safe))
