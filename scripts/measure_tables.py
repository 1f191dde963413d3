"""Measure advice for one's own table: python -m scripts.measure_tables [PART]..."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

import fouine_sim
from fouine_sim import catalog
from fouine_sim.analysis import stats
from fouine_sim.commands.coach.positions import positions
from fouine_sim.commands.coach.settings import CoachSettings
from fouine_sim.commands.coach.study import coach
from fouine_sim.commands.fit.card import written
from fouine_sim.commands.fit.likelihood import Evidence
from fouine_sim.commands.fit.search import SearchJob, Walked, joined
from fouine_sim.commands.fit.settings import FitSettings
from fouine_sim.game.auction import PASS
from fouine_sim.game.calls import call_text
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import SEAT_LETTERS, pbn_hand
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.options.settings import Machine
from fouine_sim.report.blocks import Table
from fouine_sim.report.numbers import amount
from fouine_sim.runner.jobs import Span, listed
from fouine_sim.runner.study import runner_on
from fouine_sim.strategy.kinds import Bidder
from scripts.publish import DOCS, ROOT, section

FAR_TABLES = sorted(map(str, (ROOT / "tests" / "samples" / "tables").glob("*.toml")))
# No search has used these.
SEEDS, SEED = range(201, 211), 77
SIZES = ((200, 4), (600, 1), (60, 4), (40, 4), (40, 1))
QUIET = {"seed": SEED, "progress": False}


def notebook(folder: Path, table: str, deals: int, hands: int, seed: int) -> Path:
    """North follows the pocket card. With one hand known, it is North's."""
    sides = {"bidder": f"pocket+{table}", "opponents": table}
    rows = fouine_sim.simulate(deals=deals, seed=seed, progress=False, **sides).deals
    rows = rows[["dealer", "hands", "calls"]].astype(str)
    if hands == 1:
        rows["hands"] = rows.hands.str.split().str[0] + " - - -"
    rows.to_csv(path := folder / f"{seed}-{deals}-{hands}.csv", index=False)
    return path


def fitted(path: Path, seed: int) -> Bidder:
    """The card that fit writes, without the walks that only test it or give its intervals."""
    heard = FitSettings.read(path, None, "N", Rules(), Machine(), seed).heard
    job = SearchJob(Evidence.of(heard, seed), seed, wants_samples=False)
    with runner_on(Machine(progress=False)) as runner:
        tallies = runner.stream([Span(job, job.WALKS - len(catalog.TABLES), job.WALKS)])
        walks = [walk for _, _, tally in tallies for walk in listed(tally, "walks", Walked)]
    return written(joined(walks)[0].best, "fitted").bidder()


def margin(table: Bidder | str) -> float:
    return fouine_sim.compare("tuned", table, deals=200_000, matches=0, **QUIET).pairs.margin[0]


def accuracy() -> None:
    rows, standard = [], [margin(table) for table in catalog.TABLES]
    with tempfile.TemporaryDirectory() as folder:
        for table in FAR_TABLES:
            true = margin(table)
            row = [
                Path(table).stem,
                f"{true:.1f}",
                f"{min(abs(each - true) for each in standard):.1f}",
            ]
            for size in SIZES:
                cards = (fitted(notebook(Path(folder), table, *size, seed), seed) for seed in SEEDS)
                row.append(f"{median(abs(margin(card) - true) for card in cards):.1f}")
            rows.append(row)
            print(row, flush=True)
    sizes = (
        f"{deals} deals, {'one hand' if hands == 1 else 'four hands'}" for deals, hands in SIZES
    )
    headings = ["Table", "The margin", "Nearest standard table", *sizes]
    section(DOCS / "fit.md", "accuracy", [Table(headings, rows)])


def false_mistakes() -> None:
    """A false one is a mistake by this review, and none at the true table."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for table in ("stubborn", *FAR_TABLES):
            card = fitted(notebook(Path(folder), table, 200, 4, SEED), SEED)
            reviewed = notebook(Path(folder), table, 100, 1, SEED + 1)
            true, *others = (
                fouine_sim.review(reviewed, table=each, **QUIET).decisions.mistake
                for each in (table, "customary", card)
            )
            rows.append(
                [Path(table).stem, len(true), *(int((each & ~true).sum()) for each in others)]
            )
    headings = ["Table", "Decisions", "Taken to bid by custom", "With fit's card"]
    section(DOCS / "fit.md", "false mistakes", [Table(headings, rows)])


def _reviewed(turns: list, calls: list[int], table: str, folder: str) -> pd.DataFrame:
    """How review judges each of these calls."""
    rows = [
        {
            "dealer": SEAT_LETTERS[turn.auction(Rules()).dealer],
            "north": pbn_hand(turn.hand),
            "calls": " ".join(map(call_text, (*turn.calls, call))),
        }
        for turn, call in zip(turns, calls, strict=True)
    ]
    pd.DataFrame(rows).to_csv(path := Path(folder) / "turns.csv", index=False)
    found = fouine_sim.review(path, table=table, only="calls", deals=2000, **QUIET).decisions
    steps = [(number, len(turn.calls) + 1) for number, turn in enumerate(turns, 1)]
    return found[found.kind == "call"].set_index(["deal", "step"]).loc[steps]


def agreement(table: str = "stubborn") -> None:
    def number(call: object) -> int:
        return PASS if call == call_text(PASS) else int(str(call))

    named = LineupOptions(table=table)
    guide = (
        coach(CoachSettings.read("coach.html", named, Rules(), Machine(), None, SEED))
        .tables[0]
        .guide
    )
    seating = Lineup.read(LineupOptions(bidder=f"pocket+{table}", opponents=table)).seating
    turns, advised = positions(SEED, 200, seating, Rules()), []
    for turn in turns:
        after = ",".join(map(call_text, turn.calls)) or None
        calls = fouine_sim.advise(
            pbn_hand(turn.hand), after=after, table=table, deals=6000, **QUIET
        ).calls
        advised.append(dict(zip(map(number, calls.call), calls.gain_over_pass, strict=True)))
    gains = {
        "advise": advised,
        "The coach": [{o.call: o.gain for o in guide.options(t)} for t in turns],
    }
    firsts = {name: [max(each, key=each.get) for each in own] for name, own in gains.items()}
    with tempfile.TemporaryDirectory() as folder:
        reviews = {name: _reviewed(turns, calls, table, folder) for name, calls in firsts.items()}
    firsts["review"] = list(map(number, reviews["The coach"].best))

    def loses(name: str, judge: str) -> str:
        if name == judge:
            return ""
        if judge == "review":
            losses = reviews[name].loss.to_numpy()
        else:
            pairs = zip(gains[judge], firsts[name], strict=True)
            losses = np.array([max(each.values()) - each[call] for each, call in pairs])
        found = stats.mean(stats.moments(np.rint(100 * losses).astype(np.int64)), len(losses), 100)
        return amount(found.columns("loss"), "loss", signed=False, digits=2)

    rows = [[name, *(loses(name, judge) for judge in firsts)] for name in firsts]
    headings = ["First choice of", "By advise", "By the coach", "By review"]
    section(DOCS / "coach.md", "agreement", [Table(headings, rows)])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, false_mistakes, agreement)}
    for name in sys.argv[1:] or parts:
        parts[name]()
