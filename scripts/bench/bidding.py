"""What auctions cost, what duplication saves, and how fast a search scores a card."""

import time
from functools import partial

import numpy as np

import fouine_sim
from fouine_sim import catalog
from fouine_sim.catalog.cards import parse_card
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.report.layout import Block, Table
from fouine_sim.studies.duplicate import DuplicateJob, Side
from fouine_sim.studies.optimize import moves
from fouine_sim.studies.optimize.arena import CARDS_A_JOB, ScoreJob, Store
from scripts.bench.timing import HEADINGS, declare_rate, in_turns, ratio, summary
from scripts.publish import COUNT, PLAIN

DEALS, ROUNDS, BLOCKS = 400_000, 10, 32


def compare_rate(bidder: str, player: str) -> float:
    """Duplicate deals a second."""
    options = {"player": player, "deals": DEALS, "seed": 1, "threads": 1, "progress": False}
    return DEALS / fouine_sim.compare(bidder, "customary", **options).run["seconds"]


def candidate_rate() -> float:
    """Duplicate deals a second for each card, making the cards included."""
    cards = moves.nudges(parse_card(catalog.card_text(catalog.bidder("tuned"))))[:CARDS_A_JOB]
    store = Store.of(catalog.player("club"), 1, 2**19)
    started = time.perf_counter()
    ScoreJob(cards, [catalog.bidder("customary")], store, Rules(), 0, BLOCKS).run(0, BLOCKS)
    return len(cards) * BLOCKS * store.size / (time.perf_counter() - started)


def saving(a: Side, b: Side) -> str:
    """How many unpaired sittings give the precision of one paired sitting."""
    found = []
    for seed in range(ROUNDS):
        lead = DuplicateJob(a, b, Rules(), seed).sit(deal(seed, np.arange(50_000)))[2]
        found.append(lead.var(axis=1).sum() / lead.sum(axis=0).var())
    return summary(found)


def measure() -> list[Block]:
    candidate_rate()
    trials = {"candidate": candidate_rate, "tuned": partial(compare_rate, "tuned", "club")}
    for name, player in (("plain", PLAIN), ("club", "club")):
        trials[f"declare {name}"] = partial(declare_rate, player, 2 * DEALS)
        trials[f"sittings {name}"] = lambda player=player: 2 * compare_rate(COUNT, player)
    rates = in_turns(trials, ROUNDS)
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
    questions = [
        (COUNT, "customary", "club", "club"),
        ("tuned", "fighter", "club", "club"),
        ("customary", "customary", "club", PLAIN),
    ]
    savings = []
    for ours, theirs, our_play, their_play in questions:
        a, b = (
            Side("", catalog.bidder(bids), catalog.player(plays))
            for bids, plays in ((ours, our_play), (theirs, their_play))
        )
        names = (a.player.name, b.player.name) if ours == theirs else (a.bidder.name, b.bidder.name)
        savings.append([" against ".join(names), saving(a, b)])
    return [
        Table(HEADINGS, rows),
        Table(["Comparison", "Times as many sittings without duplication"], savings),
    ]
