"""Playing contracts out."""

import functools
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np

from fouine_sim.arrays import Int64Array, RecordArray, UInt8Array
from fouine_sim.batches.asking import ask_players
from fouine_sim.batches.handles import HANDLE, StrategyHandle, handle_at
from fouine_sim.batches.play import (
    ALL_CARDS,
    NO_TABLE,
    TABLES,
    PlayBatch,
    lay_cards,
    seat_on_play,
    sit_down,
    won_by,
)
from fouine_sim.batches.views import EVERYTHING
from fouine_sim.engine.records import Contract, DealColumns, Deals
from fouine_sim.game.bits import as_index, pick
from fouine_sim.game.cards import points
from fouine_sim.game.chance import PLAYING, draw
from fouine_sim.game.history import MOST_CALLS, spell_out
from fouine_sim.game.house import house_of
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import UNDER_100
from fouine_sim.game.tricks import team_of
from fouine_sim.jit import compiled, kernel
from fouine_sim.jit.pointers import call_at, code_address, stack_maker
from fouine_sim.jit.records import Address, Record
from fouine_sim.plugins.compiling import compile_once, handles
from fouine_sim.plugins.run_errors import bad_card
from fouine_sim.strategy.kinds import Player

Players = Sequence[Player]  # by seat
NO_LOG = np.zeros((0, ALL_CARDS), np.uint8)
# A task is a sitting and a row of the deals, packed in one word.
ROW = 2**32 - 1
PASSED_OUT = -1


def reads_auction(players: Players) -> bool:
    return any(player.reads_auction for player in players)


class PlaySetup(NamedTuple):
    """All that the compiled loop needs to ask these players."""

    loop: Address  # which plays a batch out, and gives NO_TABLE or the table of a bad card
    batch: PlayBatch
    width: int  # how many tables play together
    seen: int  # the bits of a contract that the players can see
    calls: Int64Array  # room to spell an auction out. It is empty if no player reads the auction.

    @classmethod
    def of(cls, players: Players, rules: Rules, logs: bool = False) -> "PlaySetup":
        first, *others = seats = [compile_once(each) for each in players]
        keeps_order = logs or any(each.code.history == EVERYTHING for each in seats)
        is_alone, shown = all(each is first for each in others), reads_auction(players)
        return cls(
            first.deal_code.address if first.deal_code and is_alone and not logs else _usual_loop(),
            PlayBatch.new(players=handles(players), house=house_of(rules), keeps_order=keeps_order),
            # What the solver has stored serves best while it keeps to one deal.
            1 if any(player.sees_all_hands for player in players) else TABLES,
            _ALL_OF_IT if shown else _WHO_AND_WHAT,
            np.zeros((2, MOST_CALLS * shown), np.int64),
        )


@functools.cache
def _usual_loop() -> Address:
    return code_address(_card_by_card, (PlayBatch.compiled_type(), HANDLE))


@kernel
def _card_by_card(batch: PlayBatch, _north: StrategyHandle) -> int:
    for _ in range(ALL_CARDS):
        faulty = ask_players(batch, batch.players)
        if faulty != NO_TABLE:
            return faulty
        lay_cards(batch)
    for table in range(batch.busy):
        won = won_by(batch, table, team_of(batch.declarer[table]))
        batch.points[batch.slot[table] & TABLES - 1] = points(won)
    return NO_TABLE


def play(
    deals: Deals, contracts: RecordArray, players: Players, rules: Rules, log: UInt8Array = NO_LOG
) -> Int64Array:
    """The declaring team's points under each Contract.

    `contracts` has a row for each sitting, and so has the result; 0 stands for a deal that was
    passed out. A deal is played once for all the contracts that its players cannot tell apart.
    `log` takes the first sitting's cards in order, each as the place of its bit.
    """
    taken, tasks = np.zeros(contracts.shape, np.int64), np.empty(contracts.size, np.int64)
    sources, setup = np.empty(contracts.shape, np.int64), PlaySetup.of(players, rules, len(log) > 0)
    needed = plan_play(contracts.view(np.int64), len(deals), setup.seen, sources, tasks)
    table = play_tasks(deals.columns, contracts, tasks[:needed], setup, taken, log)
    raise_any_bad_card(table, deals, players, setup.batch)
    if len(contracts) > 1:
        _share(sources, taken)
    return taken


@kernel
def _share(sources: Int64Array, taken: Int64Array) -> None:
    for sitting in range(len(taken)):
        for row in range(taken.shape[1]):
            taken[sitting, row] = taken[as_index(sources[sitting, row]), row]


def raise_any_bad_card(table: int, deals: Deals, players: Players, batch: PlayBatch) -> None:
    if table != NO_TABLE:
        number = int(deals.number[batch.task[batch.slot[table]] & ROW])
        raise bad_card(players[seat_on_play(batch, table)], batch, table, deals.seed, number)


def _bits_of(**fields: int) -> int:
    return int(np.array([Contract.new(**fields)], Contract.DTYPE).view(np.int64)[0])


_BID, _WHO_AND_WHAT, _ALL_OF_IT = _bits_of(bid=-1), _bits_of(declarer=-1, trump=-1), -1


def bits_that_count(players: Players, rules: Rules) -> int:
    """Those of a contract that can change what a deal scores."""
    minds_bids = reads_auction(players) or rules.defenders_rule == UNDER_100
    return _ALL_OF_IT if minds_bids else _WHO_AND_WHAT | _BID


class _Firsts(Record):
    sitting: Annotated[Int64Array, 32]  # the first of a deal's contracts of each kind


_new_firsts = stack_maker(_Firsts)


@kernel
def plan_play(
    contracts: Int64Array, rows: int, seen: int, sources: Int64Array, tasks: Int64Array
) -> int:
    """List the plays that are needed, and say which sitting's gives each contract its points."""
    needed, firsts = 0, _new_firsts().sitting
    if len(contracts) == 1:
        for row in range(rows):
            sources[0, row], tasks[as_index(needed)] = 0, row
            needed += contracts[0, row] & _BID != 0
        return needed
    for row in range(rows):
        met = 0  # a bit for each kind
        for sitting in range(len(contracts)):
            visible = visible_part(contracts[sitting, row], seen)
            kind = _kind_of(visible)
            firsts[kind] = source = pick(met >> kind & 1, firsts[kind], sitting)
            met |= 1 << kind
            while seen == _ALL_OF_IT and visible_part(contracts[source, row], seen) != visible:
                source += 1
            sources[sitting, row] = source
            tasks[as_index(needed)] = sitting << 32 | row
            needed += (source == sitting) & (visible != PASSED_OUT)
    return needed


@compiled
def _kind_of(visible: int) -> int:
    """One of 16 by declarer and trump, which are the first two bytes; or one for a pass."""
    return visible & 3 | visible >> 6 & 12 | (visible == PASSED_OUT) << 4


@compiled
def visible_part(contract: int, seen: int) -> int:
    """What the players can tell of a contract, or PASSED_OUT."""
    return contract & seen | -int(contract & _BID == 0)


@kernel
def play_tasks(
    deals: DealColumns,
    contracts: RecordArray,
    tasks: Int64Array,
    setup: PlaySetup,
    taken: Int64Array,
    log: UInt8Array,
) -> int:
    """Gives NO_TABLE, or the table at which a player broke the rules."""
    loop, batch, width, _, calls = setup
    for start in range(0, len(tasks), width):
        batch.busy, batch.cards_played = min(width, len(tasks) - start), 0
        for table in range(batch.busy):
            batch.task[table] = task = tasks[start + table]
            row, contract = task & ROW, contracts[task >> 32 & ROW, task & ROW]
            for seat in range(4):
                batch.dealt[seat, table] = deals.hands[row, seat]
            batch.chance[table] = draw(deals.key[row], PLAYING)
            sit_down(batch, table, contract.declarer, contract.trump)
            if calls.size:
                _note_auction(batch, table, contract, deals, row, calls)
        faulty = call_at(loop, (batch, handle_at(batch.players[0])))
        if faulty != NO_TABLE:
            return faulty
        for slot in range(batch.busy):
            taken[batch.task[slot] >> 32 & ROW, batch.task[slot] & ROW] = batch.points[slot]
        for slot in range(batch.busy if len(log) else 0):
            for place in range(ALL_CARDS if batch.task[slot] <= ROW else 0):
                log[batch.task[slot], place] = batch.order[slot, place] & 63
    return NO_TABLE


@compiled
def _note_auction(
    batch: PlayBatch, slot: int, contract: Contract, deals: DealColumns, row: int, calls: Int64Array
) -> None:
    batch.dealer[slot], batch.contract[slot] = deals.dealer[row], contract.bid
    batch.score[0, slot], batch.score[1, slot] = deals.score[row, 0], deals.score[row, 1]
    batch.history[slot] = contract.history
    for seat in range(4):
        batch.last_bid[seat, slot] = 0
    for place in range(spell_out(contract.history, deals.dealer[row], calls[0], calls[1])):
        seat = calls[1, place] & 3
        batch.last_bid[seat, slot] = max(batch.last_bid[seat, slot], calls[0, place])
