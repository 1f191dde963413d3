"""The error for a strategy that raised or gave an illegal answer: what it did, and where."""

import operator
import traceback
from pathlib import Path

import numba
import numpy as np

from fouine_sim.batches.auction import AuctionBatch
from fouine_sim.batches.play import PlayBatch
from fouine_sim.bidders.overruling import author
from fouine_sim.errors import RunError
from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK
from fouine_sim.game.chance import NAMING_TRUMP
from fouine_sim.hands.notation.cards import SEAT_NAMES, SUIT_SYMBOLS, cards_text, hand_text
from fouine_sim.jit.ownership import is_installed, is_ours
from fouine_sim.language import marked, tr
from fouine_sim.plugins.plain_python import bid_views, last_answer, play_views
from fouine_sim.plugins.recompiling import afresh
from fouine_sim.strategy.kinds import Bidder, Player, Strategy
from fouine_sim.strategy.views import PlayView, SeatView


def bad_card(player: Player, batch: PlayBatch, table: int, seed: int, number: int) -> RunError:
    view = play_views(batch, np.array([table]), player.reads_auction)[0]
    given = int(batch.card[table])
    answer = given if given and player.compiles else _answer(player, view, table)
    blanks = {"trick": count(view.played) // 4 + 1, "trump": SUIT_SYMBOLS[view.trump]}
    position = tr(
        "It is trick {trick}, with {trump} as trump. On the table: {cards}.",
        cards=cards_text(view.trick) or "-",
        **blanks,
    )
    fix = tr("Return one card of view.legal: {cards}.", cards=cards_text(view.legal))
    wrong = _wrong_card(answer, view)
    return _run_error(player, wrong, answer, view, seed, number, f"{position}\n{fix}")


def _wrong_card(answer: object, view: PlayView) -> str:
    card = _as_integer(answer) or 0
    if card <= 0 or card & ~DECK or count(card) != 1:
        return marked("The {kind} {name} returned {answer}, which is not one card.")
    if card & view.hand:
        return marked("The {kind} {name} played {card}, but must follow suit.")
    return marked("The {kind} {name} played {card}, but does not hold it.")


def bad_call(bidder: Bidder, batch: AuctionBatch, table: int, seed: int, number: int) -> RunError:
    view, culprit = bid_views(batch, np.array([table]))[0], author(bidder)
    position = tr(
        "The high bid is {high}, and partner's is {partner}.",
        high=view.high_bid,
        partner=view.partner_bid,
    )
    if batch.step == NAMING_TRUMP and bidder.trump:
        answer = _answer(bidder.trump, view, table)
        wrong = marked("The {kind} {name} named trump {answer}.")
        fix = tr("A trump function returns a suit: 0 to 3 for spades, hearts, diamonds, clubs.")
    else:
        answer, wrong = _answer(culprit, view, table), marked("The {kind} {name} called {answer}.")
        fix = tr(
            "Return PASS, or a bid from view.min_bid ({least}) to 100, by fives.",
            least=view.min_bid,
        )
    return _run_error(culprit, wrong, answer, view, seed, number, f"{position}\n{fix}")


def _answer(strategy: Strategy, view: SeatView, table: int) -> object:
    """What it gave, or raised. A compiled loop keeps no details, so it is asked again."""
    if not strategy.compiles:
        return last_answer(table)
    arguments = (view.copy(), *strategy.arguments())
    with afresh() as compilation:
        again = compilation.dispatcher(strategy.function)
        again.compile(tuple(map(numba.typeof, arguments)))
    try:
        return again(*arguments)
    except Exception as error:
        return error


def _as_integer(answer: object) -> int | None:
    try:
        return operator.index(answer)  # type: ignore[arg-type]
    except TypeError:
        return None


def _run_error(
    strategy: Strategy, wrong: str, answer: object, view: SeatView, seed: int, deal: int, end: str
) -> RunError:
    who, whole = {"kind": strategy.kind, "name": strategy.name}, _as_integer(answer)
    if isinstance(answer, BaseException):
        cause = tr("The {kind} {name} raised {error}.", error=_with_line(answer), **who)
    elif answer is None:
        cause = tr("The {kind} {name} returned nothing.", **who)
    else:
        shown = repr(answer) if whole is None else whole
        cause = tr(wrong, answer=shown, card=cards_text((whole or 0) & DECK), **who)
    where = tr(
        "Seed {seed}, deal {number}: {seat} holds {hand}.",
        seed=seed,
        number=deal,
        seat=tr(SEAT_NAMES[view.seat]),
        hand=hand_text(view.hand),
    )
    error = RunError(f"{cause}\n{where} {end}")
    error.view, error.__cause__ = view, answer if isinstance(answer, BaseException) else None
    return error


def _with_line(error: BaseException) -> str:
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not is_ours(frame.f_globals.get("__name__"))
    ]
    text = f"{type(error).__name__}: {error}"
    if not frames:
        return text
    file, line = ([each for each in frames if not is_installed(each[0])] or frames)[-1]
    return tr("{error} ({file}, line {line})", error=text, file=Path(file).name, line=line)
