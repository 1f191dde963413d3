"""Measure `solved` and the best replies: python -m scripts.solving.figures [PART]..."""

import sys
from typing import Any

import numpy as np

import fouine_sim
from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.analysis.learning import reply
from fouine_sim.engine.matches import first_dealers, play_matches
from fouine_sim.engine.seating import Partners, Seating
from fouine_sim.game.rules import Rules
from fouine_sim.game.scoring import NOBODY
from fouine_sim.options.lineup import Side
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Table
from fouine_sim.report.numbers import amount, percent
from fouine_sim.runner.study import runner_on
from scripts.measure_cards import duel
from scripts.publish import BLIND, CARDS, COUNT, DOCS, RESULTS, section
from scripts.solving import chart, freaks

PAGE = DOCS / "bidding.md"
# No search has used these.
SEED, REPLY_SEEDS = 77, range(101, 106)
EXPERT_DEALS, MATCHES, REPLY_DEALS = 200_000, 100_000, 2_000_000
SCORES, MATCHES_A_SCORE = (-200, -100, 0, 100, 200, 250), 10_000


def margin(other: str, **options: Any) -> str:
    return amount(duel("solved", other, seed=SEED, matches=0, **options), "margin", digits=2)


def rivals() -> None:
    rows = [
        [catalog.bidder(each).name, margin(each), margin(each, player="expert", deals=EXPERT_DEALS)]
        for each in (*catalog.CARD_NAMES, COUNT, BLIND, str(CARDS / "reply-1.toml"))
    ]
    section(PAGE, "solved", [Table(["Against", "With club", "With expert"], rows)])


def house_rules() -> None:
    rows, minds_score = [], str(CARDS / "minds-score.toml")
    for option, rules in (
        ("The default", {}),
        ("--lose-at 300", {"lose_at": 300}),
        ("--auction once", {"auction": "once"}),
        ("--dealer-must-bid", {"dealer_must_bid": True}),
        ("--defenders-score always", {"defenders_score": "always"}),
        ("--defenders-score under-100", {"defenders_score": "under-100"}),
    ):
        other = "tuned-defenders" if "defenders_score" in rules else minds_score
        row = duel("solved", other, seed=SEED, matches=MATCHES, **rules)
        figures = [amount(row, "margin", digits=2), percent(row, "win_rate"), row["unfinished"]]
        rows.append([option, catalog.bidder(other).name, *figures])
    headings = ["Rules", "Against", "Points a deal", "Matches won", f"Unfinished, of {MATCHES:,}"]
    section(PAGE, "house rules", [Table(headings, rows, 2)])


def reply_gain(name: str, seed: int, deals: int) -> str:
    player = catalog.player("club")
    rival = Side.of(catalog.bidder(name), player)
    with runner_on(Machine(progress=False)) as runner:
        found = reply.best_reply(runner, seed, rival.partners, player, Rules(), deals)
        job = DuplicateJob(Side.of(*found.first), rival, Rules(), seed)
        tally = runner.tallies([(job, REPLY_DEALS)])[0].tally
    print(name, seed, deals, job.margin(tally), flush=True)
    return amount(job.margin(tally).columns("gain"), "gain", digits=2)


def replies() -> None:
    gains = [reply_gain("solved", seed, 10 * reply.DEALS) for seed in REPLY_SEEDS]
    headings = ["Seed", *map(str, REPLY_SEEDS)]
    section(PAGE, "replies", [Table(headings, [["It gains at least", *gains]])])


def audits() -> None:
    rows = []
    for name in ("customary", "tuned", "solved"):
        found = fouine_sim.audit(name, seed=SEED)
        taken, *mended = [*found.reply.to_dict("records"), *found.mended.to_dict("records")]
        together = amount(mended[0], "gain", digits=2) if mended else ""
        rows.append([name, amount(taken, "gain", digits=2), len(found.leaks), together])
    headings = ["Bidder", "The reply gains at least", "Leaks listed", "Mending them gains"]
    section(PAGE, "audits", [Table(headings, rows)])


def winning() -> None:
    team = Partners.alike(catalog.bidder("solved"), catalog.player("club"))
    numbers, rows = np.arange(MATCHES_A_SCORE), []
    for ours in SCORES:
        totals = np.repeat([[(ours, theirs)] for theirs in SCORES], len(numbers), axis=1)
        going, dealers = np.ones(totals.shape[:2], bool), first_dealers(SEED, numbers)
        found = play_matches(SEED, numbers, dealers, totals, going, Seating.of(team, team), Rules())
        rates = (stats.rate((each == 0).sum(), (each != NOBODY).sum()) for each in found)
        rows.append([ours, *(percent(rate.columns("won"), "won") for rate in rates)])
    section(PAGE, "winning", [Table(["We have", *(f"They have {n}" for n in SCORES)], rows)])


def freak_calls() -> None:
    section(PAGE, "freaks", [freaks.losses(SEED)])


def calls() -> None:
    chart.draw(RESULTS / "solved.png", SEED)


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (calls, freak_calls, winning, rivals, house_rules, audits, replies)
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
