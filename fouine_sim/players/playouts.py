"""Trying a card out: a table of one's own, set up as a view shows it."""

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.handles import StrategyHandle, ask
from fouine_sim.batches.play import ALL_CARDS, NO_TABLE, PlayBatch, lay_cards, position_of, won_by
from fouine_sim.game.bits import count, pick, when
from fouine_sim.game.by_suit import masters
from fouine_sim.game.cards import DECK, FIVES, Card, points, suit_cards
from fouine_sim.game.scoring import NOBODY
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.strategy import PlayView


@compiled
def try_card(batch: PlayBatch, view: PlayView, hands: Int64Array, card: Card) -> int:
    """Open a table at which the seats hold `hands`, and ours is about to lay `card`."""
    table, leader = batch.busy, view.seat - view.position & 3
    batch.busy, batch.cards_played = table + 1, count(view.played) + view.position
    batch.slot[table], batch.leader[table], batch.voids[table] = table, leader, 0
    batch.chance[table] = 0
    for seat in range(4):
        batch.dealt[seat, table] = dealt = hands[seat] | view.played_by[seat]
        batch.held[seat - leader & 3, table] = dealt & ~view.played
        batch.voids[table] |= (view.void_in[seat] & FIVES) << seat
    batch.declarer[table], batch.trump[table] = view.declarer, view.trump
    batch.played[table], batch.east_west[table] = view.played, view.won_by[1]
    batch.trick[table], batch.led[table] = view.trick, view.led
    batch.winning_card[table], batch.winning_seat[table] = view.winning_card, view.winning_seat
    batch.legal[table], batch.card[table], batch.follows[table] = view.legal, card, table
    return table


@compiled
def points_for(batch: PlayBatch, table: int, seat: int) -> int:
    return points(won_by(batch, table, team_of(seat)))


@compiled
def goes_on(batch: PlayBatch) -> bool:
    """Lay each table's card. If that was the last, the points can be read.

    Tables that have one deal should lie side by side. A table that has ended has no legal card.
    """
    batch.first, batch.last = 0, batch.busy
    lay_cards(batch)
    if batch.cards_played < ALL_CARDS:
        if position_of(batch) == 0:
            _cut_short(batch)
        return True
    for table in range(batch.busy):
        if batch.follows[table] != table:
            batch.east_west[table] ^= batch.east_west[batch.follows[table]]
    return False


def until_settled(batch: PlayBatch, handle: StrategyHandle) -> int:
    """A loop for whole deals, which asks for no card that cannot change the points."""
    batch.first, batch.last, going = 0, batch.busy, True
    for table in range(batch.busy):
        batch.follows[table] = table
    while going:
        ask(handle, batch)
        going = goes_on(batch)
    for table in range(batch.busy):
        batch.points[table] = points_for(batch, table, batch.declarer[table])
    return NO_TABLE


@compiled
def _cut_short(batch: PlayBatch) -> None:
    """Between tricks, end the tables whose other tricks are settled, or will go as another's do."""
    first = 0
    for table in range(batch.busy):
        first = first if _same_deal(batch, table, first) else table
        if batch.played[table] == DECK:
            continue
        team = _takes_the_rest(batch, table)
        if team != NOBODY:
            batch.east_west[table] |= when(team, DECK ^ batch.played[table])
            _end(batch, table)
            continue
        for other in range(first, table):
            alike = batch.played[other] == batch.played[table]
            alike &= (batch.leader[other] == batch.leader[table]) & (
                batch.voids[other] == batch.voids[table]
            )
            if alike:
                # Only how their tricks have differed is kept.
                batch.east_west[table] ^= batch.east_west[other]
                batch.follows[table] = other
                _end(batch, table)
                break


@compiled
def _same_deal(batch: PlayBatch, table: int, other: int) -> bool:
    same = (batch.trump[table] == batch.trump[other]) & (
        batch.declarer[table] == batch.declarer[other]
    )
    for seat in range(3):
        same &= batch.dealt[seat, table] == batch.dealt[seat, other]
    return same & (batch.chance[table] == batch.chance[other])


@compiled
def _takes_the_rest(batch: PlayBatch, table: int) -> int:
    """The team that takes every trick that is left however they are played, or NOBODY."""
    trump, held, sure = suit_cards(batch.trump[table]), batch.held[:, table], 0
    # A seat that has only trumps, and none that an opponent can top.
    for position in range(4):
        hand, theirs = held[position], held[position + 1 & 3] | held[position + 3 & 3]
        sure |= ((hand & ~trump == 0) & (theirs & trump < hand & -hand)) << team_of(position)
    # Or a leader who keeps the lead, or whose team does.
    theirs = held[1] | held[3]
    for ours, others in ((held[0], theirs | held[2]), (held[0] | held[2], theirs)):
        sure |= (masters(ours, others) == ours) & (others & trump == 0)
    return pick(sure, team_of(batch.leader[table] + (sure >> 1)), NOBODY)


@compiled
def _end(batch: PlayBatch, table: int) -> None:
    """With no card left, nothing more happens at the table."""
    batch.played[table], batch.legal[table] = DECK, 0
    for position in range(4):
        batch.held[position, table] = 0
