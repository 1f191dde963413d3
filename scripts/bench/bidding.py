"""What auctions cost, what duplication saves, and how fast a search scores a card."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import fouine_sim
from fouine_sim import catalog
from fouine_sim.analysis.duplicate import DuplicateJob, sit
from fouine_sim.catalog.cards import parse_card
from fouine_sim.commands.optimize import edits
from fouine_sim.commands.optimize.scorer import CARDS_A_JOB, ScoreJob, SearchDeals
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Side
from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import HEADINGS, declare_rate, in_turns, kept_player, ratio, summary
from scripts.publish import COUNT, PLAIN

DEALS, ROUNDS, BLOCKS = 200_000, 20, 16
TIMED: dict[str, Any] = {"deals": DEALS, "seed": 1, "threads": 1, "progress": False}


def compare_rate(bidder: str, player: str, rival: str = "customary") -> float:
    """Duplicate deals a second."""
    found = fouine_sim.compare(bidder, rival, player=kept_player(player), matches=0, **TIMED)
    return DEALS / found.run["seconds"]


def sweep_rate() -> float:
    """Duplicate deals a second, each for 16 variants of tuned."""
    card = parse_card(catalog.card_text(catalog.bidder("tuned")))
    base, _, rest = card.count.partition(" ")
    named = replace(card, count=f"base {rest}", numbers=(("base", int(base)),))
    found = fouine_sim.compare(named.bidder(named.toml()), "customary", vary="base=30:45", **TIMED)
    return DEALS / found.run["seconds"]


def candidate_rate() -> float:
    """Duplicate deals a second for each card, making the cards included."""
    cards = edits.nudges(parse_card(catalog.card_text(catalog.bidder("tuned"))))[:CARDS_A_JOB]
    store = SearchDeals.of(catalog.player("club"), 1, 2**19)
    started = time.perf_counter()
    ScoreJob(cards, [catalog.bidder("customary")], store, Rules(), 0, BLOCKS).run(0, BLOCKS)
    return len(cards) * BLOCKS * store.size / (time.perf_counter() - started)


def saving(a: Side, b: Side) -> str:
    """How many unpaired sittings give the precision of one paired sitting."""
    found, sittings = [], DuplicateJob(a, b, Rules(), 0).sittings
    for seed in range(ROUNDS):
        lead = sit(deal(seed, np.arange(50_000)), sittings, Rules())[2]
        found.append(lead.var(axis=1).sum() / lead.sum(axis=0).var())
    return summary(found)


def measure() -> list[Block]:
    trials = {"candidate": candidate_rate, "tuned": partial(compare_rate, "tuned", "club")}
    trials |= {"sweep": sweep_rate, "stubborn": partial(compare_rate, "stubborn", "club")}
    for name, player in (("plain", PLAIN), ("club", "club")):
        trials[f"declare {name}"] = partial(declare_rate, player, 2 * DEALS)
        trials[f"sittings {name}"] = lambda player=player: 2 * compare_rate(COUNT, player)
    rates = in_turns(trials, ROUNDS, warm_up=True)
    rows = [
        [
            f"A sitting of count against customary, against the declare rate, with {name}",
            ratio(rates[f"sittings {name}"], rates[f"declare {name}"]),
            0.7,
            "",
        ]
        for name in ("plain", "club")
    ]
    rows.append(
        [
            "Scoring a candidate card, against compare",
            ratio(rates["candidate"], rates["tuned"], 1),
            5,
            "",
        ]
    )
    moody = ratio(rates["stubborn"], rates["tuned"])
    rows.append(["A sitting with stubborn, against one with tuned", moody, 0.7, ""])
    cost = ratio(rates["tuned"], rates["sweep"])
    rows.append(["The time of a sweep of 16 values, against one compare", cost, "at most 4", ""])
    questions = [
        (COUNT, "customary", "club", "club"),
        ("tuned", "fighter", "club", "club"),
        ("customary", "customary", "club", PLAIN),
    ]
    savings = []
    for ours, theirs, our_play, their_play in questions:
        a, b = (
            Side.of(catalog.bidder(bids), catalog.player(plays))
            for bids, plays in ((ours, our_play), (theirs, their_play))
        )
        seats = (a.partners.first, b.partners.first)
        names = [(seat.player if ours == theirs else seat.bidder).name for seat in seats]
        savings.append([" against ".join(names), saving(a, b)])
    return [
        Table(HEADINGS, rows),
        Table(["Comparison", "Times as many sittings without duplication"], savings),
    ]
