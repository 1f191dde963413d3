"""Trying a card out: a table of one's own, set up as a view shows it, with `expert` all round."""

from fouine_sim.arrays import Int64Array
from fouine_sim.batches.play import ALL_CARDS, PlayBatch, lay_cards, won_by
from fouine_sim.game.bits import count
from fouine_sim.game.cards import FIVES, Card, points
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled
from fouine_sim.players.expert import choose_cards
from fouine_sim.strategy import PlayView


@compiled
def try_card(batch: PlayBatch, view: PlayView, hands: Int64Array, card: Card) -> int:
    """Open a table at which the seats hold `hands`, and ours is about to lay `card`."""
    table, leader = batch.busy, view.seat - view.position & 3
    batch.busy, batch.cards_played = table + 1, count(view.played) + view.position
    batch.slot[table], batch.leader[table], batch.voids[table] = table, leader, 0
    for seat in range(4):
        batch.dealt[seat, table] = dealt = hands[seat] | view.played_by[seat]
        batch.held[seat - leader & 3, table] = dealt & ~view.played
        batch.voids[table] |= (view.void_in[seat] & FIVES) << seat
    batch.declarer[table], batch.trump[table] = view.declarer, view.trump
    batch.played[table], batch.east_west[table] = view.played, view.won_by[1]
    batch.trick[table], batch.led[table] = view.trick, view.led
    batch.winning_card[table], batch.winning_seat[table] = view.winning_card, view.winning_seat
    batch.legal[table], batch.card[table] = view.legal, card
    return table


@compiled
def points_for(batch: PlayBatch, table: int, seat: int) -> int:
    return points(won_by(batch, table, team_of(seat)))


@compiled
def play_out(batch: PlayBatch, weights: Int64Array) -> None:
    """Lay each table's card, and have the expert play the rest."""
    batch.first, batch.last = 0, batch.busy
    while True:
        lay_cards(batch)
        if batch.cards_played == ALL_CARDS:
            return
        choose_cards(batch, weights)
