"""Compiling or loading everything before the clock starts."""

import contextlib
import functools
import subprocess
import sys
from collections.abc import Iterator

import numpy as np

from fouine_sim import catalog
from fouine_sim.engine.bidding import Way, auctions
from fouine_sim.engine.matches import decided
from fouine_sim.engine.memory import PlayedDeals
from fouine_sim.engine.settling import settle
from fouine_sim.engine.situation import Situation
from fouine_sim.game.rules import Rules
from fouine_sim.hands.classes import NAMED
from fouine_sim.jit import KERNELS, cache
from fouine_sim.solver import solve, solve_leads


@functools.cache
def warm_up() -> None:
    """On the first run, every built-in is compiled too, so that no later option has to wait."""
    any_hand = NAMED["no-ace"]
    assert any_hand.sampler.count
    first_run = any(kernel._cache.missed for kernel in KERNELS)
    with _players_compiling() if first_run and cache.folder() else contextlib.nullcontext():
        rules, bidders, one = Rules(), [catalog.bidder("customary")] * 4, np.arange(1)
        deals = Situation(any_hand, bidders).deals(0, one)
        contracts = auctions(deals, [Way(bidders)], rules)
        contracts["bid"] = 50
        settle(
            deals, contracts, PlayedDeals(deals, catalog.player("random")).points(contracts), rules
        )
        decided(deals.score, contracts[0], rules)
        if first_run:
            Situation(any_hand, bidders, partner=any_hand).deals(0, one)
            catalog.bidder("tuned").handle()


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
    for name in reversed(catalog.PLAYERS):
        catalog.player(name).handle()
    last_trick, north = 1 << np.arange(4)[None], np.zeros(1, np.int64)
    solve(last_trick, north, north)
    solve_leads(last_trick, north, north)


if __name__ == "__main__":
    compile_players()
