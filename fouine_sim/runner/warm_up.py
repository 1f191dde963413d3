"""Compiling or loading everything before the clock starts."""

import contextlib
import functools
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

from fouine_sim import catalog
from fouine_sim.engine.bidding import auctions, new_auction_batch, north_declares
from fouine_sim.engine.choice_loop import Bidding, Choice, Room, Tallies, try_on_deals
from fouine_sim.engine.matches import decided, play_matches
from fouine_sim.engine.play import PlaySetup, play
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import Scenario
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.engine.settling import settle
from fouine_sim.engine.stored_play import StoredPlay
from fouine_sim.engine.transcript import transcribe
from fouine_sim.hands.classes import NAMED
from fouine_sim.jit import cache
from fouine_sim.plugins.compiling import handles
from fouine_sim.solver import solve, solve_leads

# Between them, these modules import all that is compiled.
COMPILED = (
    __name__,
    *(f"fouine_sim.bidders.{name}" for name in ("customary", "solved")),
    *(f"fouine_sim.players.{name}" for name in ("open_cards", "random", "club", "search")),
)


@functools.cache
def warm_up() -> None:
    """On the first run, every built-in is compiled too. A loop that few runs use waits for one."""
    complete = cache.marker(*COMPILED)
    if complete is None or complete.exists():
        return _run_the_engine()
    with _players_compiling():
        _run_the_engine()
        _run_the_rest()
    with contextlib.suppress(OSError):
        complete.touch()


def _table() -> tuple[Scenario, Deals]:
    partners = Partners.alike(catalog.bidder("customary"), catalog.player("random"))
    scenario = Scenario(NAMED["no-ace"], Seating.of(partners, partners))
    return scenario, scenario.deals(0, np.arange(1))


def _run_the_engine() -> None:
    """What nearly every run needs."""
    scenario, deals = _table()
    seating, rules = scenario.seating, scenario.rules
    customary = seating.bidders[0]
    auctions(deals, [seating.bidders], rules)
    contracts = north_declares(deals, customary, rules)
    settle(deals.score, contracts, play(deals, contracts, seating.players, rules), rules)
    decided(deals.score, contracts[0], rules)
    nothing = Bidding.many(0), Choice.many(0), PlaySetup.of(seating.players, rules)
    room = Room.of(new_auction_batch(), 1, 1, 1)
    try_on_deals(deals.columns, deals.dealer[:0], *nothing, room, Tallies.of(1, 1, 1, 1, 0))


def _run_the_rest() -> None:
    scenario, deals = _table()
    seating, rules = scenario.seating, scenario.rules
    StoredPlay(deals, seating.players, rules).leads(auctions(deals, [seating.bidders], rules))
    going = np.ones((1, 1), bool)
    play_matches(0, deals.number, deals.dealer, deals.score[None], going, seating, rules)
    transcribe(deals, seating, rules)
    handles([catalog.bidder("tuned"), catalog.bidder("solved")])


@contextlib.contextmanager
def _players_compiling() -> Iterator[None]:
    """numba compiles one thing at a time in a process, so a second process takes the players."""
    quiet = subprocess.DEVNULL
    try:
        helper = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdout=quiet, stderr=quiet
        )
    except OSError:
        yield
        return
    try:
        yield
        helper.wait()
    finally:
        helper.kill()
        helper.wait()


def compile_players() -> None:
    for name in reversed(catalog.PLAYERS[1:]):  # the engine's own run takes the first
        handles([catalog.player(name)])
    last_trick, north = 1 << np.arange(4)[None], np.zeros(1, np.int64)
    solve(last_trick, north, north)
    solve_leads(last_trick, north, north)


if __name__ == "__main__":
    compile_players()
