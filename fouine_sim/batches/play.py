"""A batch of tables that all play their next card together.

A player's batch loop fills one view at a time from the batch. Unread fields cost nothing.
"""

from typing import Annotated

from fouine_sim.arrays import Int16Array, Int64Array, UInt8Array
from fouine_sim.game.bits import lowest_index
from fouine_sim.game.cards import DECK, FIVES, HAND_SIZE, HOLDING, Card, Cards, card_of, of_suit
from fouine_sim.game.chance import for_turn
from fouine_sim.game.history import NO_CALLS, spell_out
from fouine_sim.game.house import House, show_house
from fouine_sim.game.tricks import legal_cards, takes_lead, team_of
from fouine_sim.jit import compiled
from fouine_sim.jit.records import Record
from fouine_sim.strategy.views import PlayView

TABLES = 64
ALL_CARDS = 4 * HAND_SIZE
NO_TABLE = -1
SIGN = -(2**63)


class PlayBatch(Record):
    # By table. These come first, as `regroup` moves them together from one table to another.
    held: Annotated[Int64Array, 4, TABLES]  # by position in this trick, as the trick began
    leader: Annotated[Int64Array, TABLES]
    declarer: Annotated[Int64Array, TABLES]
    trump: Annotated[Int64Array, TABLES]
    played: Annotated[Int64Array, TABLES]
    east_west: Annotated[Int64Array, TABLES]  # the cards of their tricks
    voids: Annotated[Int64Array, TABLES]  # bit 16*suit + seat for each failure to follow
    slot: Annotated[Int64Array, TABLES]  # the table at which this deal began
    # By table, for this trick.
    trick: Annotated[Int64Array, TABLES]
    led: Annotated[Int64Array, TABLES]
    winning_card: Annotated[Int64Array, TABLES]
    winning_seat: Annotated[Int64Array, TABLES]
    legal: Annotated[Int64Array, TABLES]
    card: Annotated[Int64Array, TABLES]  # the answer
    queue: Annotated[Int64Array, TABLES]  # see queue.py
    case: Annotated[Int64Array, TABLES]
    # By slot.
    chance: Annotated[Int64Array, TABLES]
    dealt: Annotated[Int64Array, 4, TABLES]
    task: Annotated[Int64Array, TABLES]  # the caller's own note of what is being played
    dealer: Annotated[Int64Array, TABLES]
    contract: Annotated[Int64Array, TABLES]
    history: Annotated[Int64Array, TABLES]
    last_bid: Annotated[Int64Array, 4, TABLES]
    score: Annotated[Int64Array, 2, TABLES]
    follows: Annotated[Int64Array, TABLES]  # see players/playouts.py
    points: Annotated[Int16Array, TABLES]  # the declarers', once it is over
    order: Annotated[UInt8Array, TABLES, ALL_CARDS]  # 64*seat + the bit of each card played
    # For the whole batch.
    players: Annotated[Int64Array, 4]  # each seat's handle
    busy: int  # how many tables are in use
    first: int  # a player is asked about the tables from here up to `last`
    last: int
    cards_played: int
    keeps_order: int
    house: House


@compiled
def position_of(batch: PlayBatch) -> int:
    return batch.cards_played & 3


@compiled
def tables_asked(batch: PlayBatch) -> tuple[int, int]:
    """The first, and how many. The masks show the compiler that no index is negative."""
    return batch.first & TABLES - 1, batch.last - batch.first & 2 * TABLES - 1


@compiled
def seat_on_play(batch: PlayBatch, table: int) -> int:
    return batch.leader[table] + batch.cards_played & 3


@compiled
def won_by(batch: PlayBatch, table: int, team: int) -> Cards:
    return batch.east_west[table] ^ (0 if team else batch.played[table])


@compiled
def fill_play_view(batch: PlayBatch, table: int, position: int, view: PlayView) -> None:
    """What the seat on play may know with `reads_auction=False`. The `add_` functions give more.

    The masks change nothing. They tell the compiler each field's range.
    """
    slot, follows = batch.slot[table] & TABLES - 1, -int(position > 0)
    show_house(batch.house, view)
    view.seat, view.position = batch.leader[table] + position & 3, position
    view.declarer, view.trump = batch.declarer[table] & 3, batch.trump[table] & 3
    view.hand, view.legal = batch.held[position, table] & DECK, batch.legal[table] & DECK
    view.played, view.trick = batch.played[table] & DECK, batch.trick[table] & DECK & follows
    view.led = batch.led[table] & 3 & follows
    view.winning_seat = batch.winning_seat[table] & 3 & follows
    view.winning_card = batch.winning_card[table] & DECK & follows
    view.chance = for_turn(batch.chance[slot], batch.cards_played)
    view.won_by[0], view.won_by[1] = won_by(batch, table, 0), won_by(batch, table, 1)
    view.dealer = view.contract = view.our_score = view.their_score = 0
    for other in range(4):
        view.played_by[other] = batch.dealt[other, slot] & (view.played | view.trick)
        view.void_in[other] = (batch.voids[table] >> other & FIVES) * HOLDING
        view.last_bid[other] = 0


@compiled
def add_auction(batch: PlayBatch, table: int, view: PlayView) -> None:
    slot = batch.slot[table] & TABLES - 1
    view.dealer, view.contract = batch.dealer[slot], batch.contract[slot]
    view.our_score = batch.score[team_of(view.seat), slot]
    view.their_score = batch.score[team_of(view.seat + 1), slot]
    for other in range(4):
        view.last_bid[other] = batch.last_bid[other, slot]


@compiled
def add_calls(batch: PlayBatch, table: int, view: PlayView, shown: bool) -> None:
    history = batch.history[batch.slot[table]] if shown else NO_CALLS
    view.call_count = spell_out(history, view.dealer, view.calls, view.callers)


@compiled
def add_cards(batch: PlayBatch, table: int, view: PlayView) -> None:
    view.card_count, slot = batch.cards_played, batch.slot[table] & TABLES - 1
    for place in range(ALL_CARDS):
        code, seen = int(batch.order[slot, place]), int(place < batch.cards_played)
        view.cards[place], view.players[place] = seen << (code & 63), seen * (code >> 6)


@compiled
def sit_down(batch: PlayBatch, table: int, declarer: int, trump: int) -> None:
    """Give the declarer the opening lead. `dealt` must be filled in."""
    batch.slot[table], batch.trump[table] = table, trump
    batch.leader[table] = batch.declarer[table] = declarer
    batch.played[table] = batch.voids[table] = batch.east_west[table] = batch.card[table] = 0
    batch.legal[table] = batch.dealt[declarer & 3, table]
    for position in range(4):
        batch.held[position, table] = batch.dealt[declarer + position & 3, table]


@compiled
def _faults(batch: PlayBatch, table: int) -> int:
    """Not zero for a card that is not legal, for several cards, or for none."""
    card = batch.card[table]
    return card & ~batch.legal[table] | card - 1 & (card | SIGN)


@compiled
def first_illegal_card(batch: PlayBatch, queued: bool) -> int:
    """In the order in which the tables were asked, since an exception leaves the rest blank."""
    (first, size), found = tables_asked(batch), 0
    for place in range(size):
        found |= _faults(batch, first + place)
    for place in range(size if found else 0):
        table = batch.queue[place] if queued else first + place
        if _faults(batch, table):
            return table
    return NO_TABLE


@compiled
def lay_cards(batch: PlayBatch) -> None:
    """Play each busy table's `card`, which must be legal, and turn to the next seat."""
    position = position_of(batch)
    for table in range(batch.busy if batch.keeps_order else 0):
        code = seat_on_play(batch, table) << 6 | lowest_index(batch.card[table])
        batch.order[batch.slot[table], batch.cards_played] = code
    if position == 0:
        for table in range(batch.busy):
            _lead(batch, table)
    elif position < 3:
        for table in range(batch.busy):
            # Both are read, as the compiler must know each address to put the loop in lanes.
            third, last = batch.held[2, table], batch.held[3, table]
            _follow(batch, table, position)
            batch.legal[table] = legal_cards(third if position == 1 else last, batch.led[table] & 3)
    else:
        for table in range(batch.busy):
            _follow(batch, table, 3)
            _gather_trick(batch, table)
    batch.cards_played += 1


@compiled
def _lead(batch: PlayBatch, table: int) -> None:
    card = batch.trick[table] = batch.winning_card[table] = batch.card[table]
    batch.led[table] = led = _suit_of(card)
    batch.winning_seat[table], batch.card[table] = batch.leader[table], 0
    batch.legal[table] = legal_cards(batch.held[1, table], led)


@compiled
def _suit_of(card: Card) -> int:
    """As `suit_of`, by comparisons, which vector lanes are better at."""
    return int(card >= card_of(1, 0)) + int(card >= card_of(2, 0)) + int(card >= card_of(3, 0))


@compiled
def _follow(batch: PlayBatch, table: int, position: int) -> None:
    card, seat, led = batch.card[table], batch.leader[table] + position & 3, batch.led[table] & 3
    best, winner = batch.winning_card[table], batch.winning_seat[table]
    wins = takes_lead(card, best, led, batch.trump[table] & 3)
    batch.trick[table] |= card
    batch.voids[table] |= card_of(led, seat) & -int(of_suit(card, led) == 0)
    batch.winning_card[table] = card if wins else best
    batch.winning_seat[table] = seat if wins else winner
    batch.card[table] = 0


@compiled
def _gather_trick(batch: PlayBatch, table: int) -> None:
    winner, trick = batch.winning_seat[table], batch.trick[table]
    batch.played[table] |= trick
    batch.east_west[table] |= trick & -team_of(winner)
    # Turn the four hands until the winner's comes first.
    turn, held = winner - batch.leader[table], batch.held
    a, b, c, d = held[0, table], held[1, table], held[2, table], held[3, table]
    a, b, c, d = (b, c, d, a) if turn & 1 else (a, b, c, d)
    a, b, c, d = (c, d, a, b) if turn & 2 else (a, b, c, d)
    held[0, table], held[1, table] = a & ~trick, b & ~trick
    held[2, table], held[3, table] = c & ~trick, d & ~trick
    batch.leader[table], batch.legal[table] = winner, a & ~trick
