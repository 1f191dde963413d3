"""The player that sees all four hands. No plug-in may, so it reads the batch and not a view."""

from fouine_sim.arrays import UInt8Array
from fouine_sim.batches.handles import StrategyHandle
from fouine_sim.batches.play import NO_TABLE, PlayBatch, position_of, seat_on_play
from fouine_sim.errors import InputError
from fouine_sim.game.cards import DECK, Card
from fouine_sim.jit.pointers import record_at
from fouine_sim.language import tr
from fouine_sim.solver.asking import SOLVER, search_address
from fouine_sim.solver.state import POINTS_PER_UNIT, TABLE_BYTES, Solver, start_deal
from fouine_sim.solver.values import best_card, value_of
from fouine_sim.strategy.kinds import Player
from fouine_sim.strategy.views import PlayView


def _from_a_view(view: PlayView) -> Card:
    """Sees all four hands and plays perfectly, as no honest player can."""
    raise InputError(tr("open-cards needs all four hands, so it cannot play from a view."))


def _with_all_hands(batch: PlayBatch, handle: StrategyHandle) -> int:
    solver, following = record_at(handle.scratch, SOLVER), position_of(batch) > 0
    for table in range(batch.first, batch.last):
        dealt, slot, trump = batch.dealt, batch.slot[table], batch.trump[table]
        hands = dealt[0, slot], dealt[1, slot], dealt[2, slot], dealt[3, slot]
        changed, left, trick, led, best = solver.trump != trump, 0, 0, 0, 0
        if following:
            trick, led, best = batch.trick[table], batch.led[table], batch.winning_card[table]
        for seat in range(4):
            changed |= solver.dealt[seat] != hands[seat]
            left |= hands[seat] & ~batch.played[table] & ~trick
        if changed:
            start_deal(solver, hands, trump, False)
        position = left, seat_on_play(batch, table), trick, led, best
        batch.card[table] = best_card(solver, position, batch.legal[table])
    return 0


def _by_value(batch: PlayBatch, handle: StrategyHandle) -> int:
    """With best play all round, the points are the deal's value, and no card need be chosen."""
    solver, dealt = record_at(handle.scratch, SOLVER), batch.dealt
    for table in range(batch.busy):
        hands = dealt[0, table], dealt[1, table], dealt[2, table], dealt[3, table]
        start_deal(solver, hands, batch.trump[table], False)
        position = DECK, batch.declarer[table], 0, 0, 0
        batch.points[table] = POINTS_PER_UNIT * value_of(solver, position, batch.legal[table])
    return NO_TABLE


class OpenCards(Player):
    """Its scratch is a solver."""

    batch_loop, deal_loop = staticmethod(_with_all_hands), staticmethod(_by_value)
    sees_all_hands, scratch_bytes, cost = True, TABLE_BYTES, 12_000

    def new_scratch(self) -> UInt8Array:
        scratch = super().new_scratch()
        scratch.view(Solver.DTYPE)["search_address"] = search_address()
        return scratch


open_cards = OpenCards(_from_a_view, name="open-cards", reads_auction=False)
