"""Telling a strategy's author what it did wrong, and where."""

import traceback
from pathlib import Path
from typing import Any

import numba
import numpy as np

from fouine_sim.errors import RunError
from fouine_sim.game.auction import HIGHEST_BID
from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK
from fouine_sim.hands.notation import SEAT_NAMES, SUIT_SYMBOLS, cards_text, hand_text
from fouine_sim.jit.fresh import afresh
from fouine_sim.jit.sources import is_installed
from fouine_sim.strategy.kinds import Bidder, Function, Player, Strategy, checked
from fouine_sim.strategy.lanes import fill_bid_view
from fouine_sim.strategy.room import fill_play_view
from fouine_sim.strategy.views import BID_VIEW, PLAY_VIEW, View


def bad_card(player: Player, room: np.void, table: int, seed: int, number: int) -> RunError:
    view, card = np.recarray(1, PLAY_VIEW)[0], int(room["card"][table])
    fill_play_view(_copy(room), table, view, player.reads_auction)
    what, _ = _rerun(player, player.function, view)
    if not what and card > 0 and count(card) == 1 and card & DECK:
        reason = "must follow suit" if card & view.hand else "does not hold it"
        what = f"played {cards_text(card)}, but {reason}"
    what = what or f"returned {card}, which is not one card"
    position = (
        f"trick {count(view.played) // 4 + 1}, {SUIT_SYMBOLS[view.trump]} trump, "
        f"on the table: {cards_text(view.trick) or 'nothing'}"
    )
    fix = f"Return one card of view.legal: {cards_text(view.legal)}."
    return _fault(player, what, view, seed, number, position, fix)


def bad_call(
    bidder: Bidder, block: np.void, lane: int, naming_trump: bool, seed: int, number: int
) -> RunError:
    view = np.recarray(1, BID_VIEW)[0]
    fill_bid_view(_copy(block), lane, view)
    function = bidder.trump if naming_trump and bidder.trump else bidder.function
    what, answer = _rerun(bidder, function, view)
    if not what:
        what = f"named trump {answer}" if naming_trump else f"called {answer}"
    position = f"high bid {view.high_bid or 'none'}, partner's bid {view.partner_bid or 'none'}"
    fix = f"Return PASS, or a bid from view.min_bid ({view.min_bid}) to {HIGHEST_BID}, by fives."
    if naming_trump:
        fix = "A trump function returns a suit: 0 to 3 for spades, hearts, diamonds, clubs."
    return _fault(bidder, what, view, seed, number, position, fix)


def _copy(record: np.void) -> Any:
    return np.frombuffer(bytearray(record.tobytes()), record.dtype).view(np.recarray)[0]


def _rerun(strategy: Strategy, function: Function, view: View) -> tuple[str, object]:
    """What went wrong on this view, and the answer. The compiled loop keeps no details."""
    arguments = strategy.arguments(_copy(view))
    with afresh() as compilation:
        again = compilation.stand_in(checked(function))
        again.compile(tuple(map(numba.typeof, arguments)))
    try:
        answer = again(*arguments)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if not is_installed(frame.filename)] or frames
        line = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        return f"raised {type(error).__name__}: {error}{line}", None
    return "returned nothing" if answer is None else "", answer


def _fault(
    strategy: Strategy, what: str, view: View, seed: int, number: int, position: str, fix: str
) -> RunError:
    return RunError(
        f"The {strategy.kind} {strategy.name} {what}.\n"
        f"Seed {seed}, deal {number}: {SEAT_NAMES[view.seat]} holds {hand_text(view.hand)}; "
        f"{position}.\n{fix}"
    )
