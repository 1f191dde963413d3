"""Whole deals in lanes, for one player at all four seats.

Trump is moved to the first suit at every table, so that all work on trumps takes one register.
Seats are counted from the trick's leader.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from fouine_sim.arrays import Int16Array, Int64Array
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.batches.play import ALL_CARDS, NO_TABLE, TABLES, PlayBatch
from fouine_sim.game.bits import count, high_product, pick, when
from fouine_sim.game.cards import Card, Cards, holding, of_suit, points, suit_cards, suit_of
from fouine_sim.game.chance import advance, draw, for_turn
from fouine_sim.game.tricks import legal_cards, takes_lead, team_of
from fouine_sim.jit import compiled
from fouine_sim.jit.instructions import one_at_a_time
from fouine_sim.jit.lanes.forms import in_lanes, lanes_form_of
from fouine_sim.jit.lanes.loops import LanesOnly, for_tables
from fouine_sim.jit.lanes.values import Lanes, Words
from fouine_sim.jit.pointers import stack_maker
from fouine_sim.jit.records import Record
from fouine_sim.strategy.helpers import random_card
from fouine_sim.strategy.kinds import BatchLoop, Decision

TRUMP = 0
SUIT_BITS = 0x0008_0004_0002_0001
CHOSEN_CARDS = ALL_CARDS - 4  # the last trick plays itself
# Any number of cards in a hand divides this, so a draw below it picks what 64 bits would.
FINENESS = 2520


class LanesView(NamedTuple):
    """The fields of a PlayView that such a player may read."""

    hand: Cards
    legal: Cards
    played: Cards
    trick: Cards
    led: Lanes
    winning_card: Card
    winning_seat: int
    void_in: list[Words]
    declarer: Lanes
    seat: int
    position: int
    chance: Lanes  # the turn's one draw
    moved_from: Lanes  # the suit that is really trump
    trump: int = TRUMP


class Tricks(LanesOnly):
    held: Annotated[Int64Array, 4, TABLES]
    played: Annotated[Int64Array, TABLES]
    won: Annotated[Int64Array, TABLES]  # by the declarers
    trick: Annotated[Int64Array, TABLES]
    best: Annotated[Int64Array, TABLES]
    voids: Annotated[Int16Array, 4, TABLES]  # a bit for each suit
    led: Annotated[Int16Array, TABLES]
    winner: Annotated[Int16Array, TABLES]
    declarer: Annotated[Int16Array, TABLES]
    trump: Annotated[Int16Array, TABLES]


class Draws(Record):
    by_turn: Annotated[Int16Array, CHOSEN_CARDS, TABLES]


_new_tricks, _new_draws = stack_maker(Tricks), stack_maker(Draws)


def deal_loop(decide: Decision) -> BatchLoop:
    """A loop that takes a batch as it sat down, and fills in its `points`."""
    by_chance = random_card.__name__ in decide.__code__.co_names
    first, second, third, last = (_turn(decide, position, by_chance) for position in range(4))

    def loop(batch: PlayBatch, handle: StrategyHandle) -> int:
        tricks, draws, busy = _new_tricks(), _new_draws(), batch.busy
        if by_chance:
            _draw_for_turns(batch, draws)
        _take_up_hands(0, busy, batch, tricks)
        for turn in range(0, CHOSEN_CARDS, 4):
            first(0, busy, tricks, draws.by_turn[turn])
            second(0, busy, tricks, draws.by_turn[turn + 1])
            third(0, busy, tricks, draws.by_turn[turn + 2])
            last(0, busy, tricks, draws.by_turn[turn + 3])
            _next_trick(0, busy, tricks)
        _last_trick(0, busy, batch, tricks)
        return NO_TABLE

    return loop


@compiled
def _draw_for_turns(batch: PlayBatch, draws: Draws) -> None:
    """What `random_below(view, FINENESS)` would give at each turn."""
    for table in range(batch.busy):
        key = advance(batch.chance[table], 1)
        for first in range(0, CHOSEN_CARDS, 12):
            for step in range(12):  # which the compiler writes out
                draws.by_turn[first + step, table] = high_product(draw(key, 0), FINENESS)
                key = one_at_a_time(for_turn(key, 1))


@for_tables
def _take_up_hands(table: int, batch: PlayBatch, tricks: Tricks) -> None:
    tricks.trump[table] = trump = batch.trump[table].quarters[0]
    for position in range(4):
        tricks.held[position, table] = _trump_first(batch.held[position, table], trump)
        tricks.voids[position, table] = 0
    tricks.played[table] = tricks.won[table] = tricks.declarer[table] = 0


def _turn(decide: Decision, position: int, by_chance: bool) -> Callable[..., int]:
    """A card that is drawn by chance has no equal to choose from, and minds no void."""

    def step(table: int, tricks: Tricks, draws: Int16Array) -> None:
        hand, led = tricks.held[position, table], tricks.led[table]
        view = LanesView(
            hand=hand,
            legal=legal_cards(hand, led) if position else hand,
            played=tricks.played[table],
            trick=tricks.trick[table] if position else 0,
            led=led,
            winning_card=tricks.best[table],
            winning_seat=tricks.winner[table] if position > 1 else 0,
            void_in=[_suits(tricks.voids[seat, table]) for seat in range(4)],
            declarer=tricks.declarer[table],
            seat=position,
            position=position,
            chance=draws[table],
            moved_from=tricks.trump[table],
        )
        card = in_lanes(decide)(view)
        if not by_chance:
            card = _earliest(card, view.moved_from)
            lacked: Any = when(of_suit(card, led) == 0, suit_cards(led)) & SUIT_BITS
            tricks.voids[position, table] |= lacked.overlaid if position else 0
        _lay(table, tricks, position, card)

    return for_tables(step)


@for_tables
def _last_trick(table: int, batch: PlayBatch, tricks: Tricks) -> None:
    for position in range(4):
        _lay(table, tricks, position, tricks.held[position, table])
    _gather_trick(table, tricks)
    batch.points[table] = points(tricks.won[table])


def _lay(table: int, tricks: Tricks, position: int, card: Any) -> None:
    tricks.held[position, table] ^= card
    if position == 0:
        tricks.trick[table] = tricks.best[table] = card
        tricks.led[table], tricks.winner[table] = suit_of(card), 0
        return
    led, best = tricks.led[table], tricks.best[table]
    wins = takes_lead(card, best, led, TRUMP)
    tricks.trick[table] |= card
    tricks.best[table] = pick(wins, card, best)
    tricks.winner[table] = pick(wins, position, tricks.winner[table])


def _gather_trick(table: int, tricks: Tricks) -> None:
    tricks.played[table] |= tricks.trick[table]
    tricks.declarer[table] -= tricks.winner[table]
    tricks.won[table] |= when(team_of(tricks.declarer[table]) == 0, tricks.trick[table])


@for_tables
def _next_trick(table: int, tricks: Tricks) -> None:
    """Turn the four seats until the winner's comes first."""
    _gather_trick(table, tricks)
    winner = tricks.winner[table]
    for rows in (tricks.held, tricks.voids):
        seats = [rows[position, table] for position in range(4)]
        for step in (1, 2):
            seats = [pick(winner & step, seats[n + step & 3], seats[n]) for n in range(4)]
        for position, cards in enumerate(seats):
            rows[position, table] = cards


def _suits(bits: Lanes) -> Words:
    return Words(bits << 15 - suit >> 15 for suit in range(4))


def _trump_first(cards: Words, trump: Lanes) -> Words:
    suits = cards.quarters
    sides = ((trump > side).choose(suits[side], suits[side + 1]) for side in range(3))
    return Words([holding(cards, trump), *sides])


def _before_trump(sides: list[Lanes], trump: Lanes) -> list[Lanes]:
    """With 0 for the side suits that really come after it."""
    return [each & -(trump > side) for side, each in enumerate(sides)]


def _earliest(cards: Words, trump: Lanes) -> Words:
    """Of cards of one rank, that whose suit really comes first."""
    trumps, first, second, third = cards.quarters
    for earlier in _before_trump([first, second, third], trump):
        trumps &= ~earlier
    taken = trumps | first
    return Words([trumps, first & ~trumps, second & ~taken, third & ~(taken | second)])


@lanes_form_of(random_card)
def _random_card(view: LanesView, cards: Words) -> Words:
    trumps, *sides = sizes = [suit.named("ctpop") for suit in cards.quarters]
    place = view.chance * sum(sides, trumps) // FINENESS
    # From its place among the suits as they really come, to its place as they are held.
    before = sum(_before_trump(sides, view.moved_from))
    place += pick(place < before, trumps, when(place < before + trumps, -before))
    return _nth_card(cards, sizes, place)


def _nth_card(held: Words, sizes: list[Lanes], place: Lanes) -> Words:
    """The card that has `place` others below it. `sizes` has each suit's length."""
    is_in, ranks, below = [], 0, 0
    for suit, size in zip(held.quarters, sizes, strict=True):
        is_in.append(-((place >= 0) & (place < size)))
        ranks, below, place = ranks | suit & is_in[-1], below | place & is_in[-1], place - size
    # Skip the five lowest ranks if it is above them, and then one card at a time.
    low = count(ranks & 31)
    skips = -(below >= low)
    ranks, below = ranks & ~(skips & 31), below - (skips & low)
    for skipped in range(4):
        ranks &= ranks - (below > skipped)
    return Words(ranks & -ranks & each for each in is_in)
