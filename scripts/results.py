"""Rebuild results/ and the figures in the docs, with fixed seeds: python -m scripts.results"""

import sys

import fouine_sim
from fouine_sim import catalog
from fouine_sim.commands.coach.text import TABLES
from fouine_sim.commands.evaluate.text import verdict_table
from fouine_sim.findings import Findings
from fouine_sim.formats.results.loading import read_result
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import amount, percent
from scripts.publish import BLIND, DOCS, PLAIN, RESULTS, ROOT, section

SEED = 1
CUSTOM = ("one-ace", "two-aces", "five-and-void")
RAISES = ("raise-to-55", "raise-to-60")
LADDER = {
    "random": 1_000_000,
    PLAIN: 1_000_000,
    "club": 1_000_000,
    "expert": 300_000,
    "search": 800,
    "open-cards": 3_000,
}


def gain(card: str, table: str, **rules: str) -> float:
    return fouine_sim.compare(card, table=table, seed=SEED, matches=0, **rules).pairs.margin[0]


def headline() -> None:
    fouine_sim.evaluate(seed=SEED, full=True).save(RESULTS / "evaluate.json")
    fouine_sim.load(RESULTS / "evaluate.json").save(RESULTS / "evaluate.md")
    found = read_result(RESULTS / "evaluate.json")
    section(ROOT / "README.md", "headline", [advice(found), verdict_table(found)])


def advice(found: Findings) -> list[str]:
    verdict, lengths = (
        [row for row in found.rows[table] if row["opponents"] == "customary"]
        for table in ("verdicts", "lengths")
    )
    one_ace = next(row for row in verdict if row["name"] == "one-ace")
    raising = {row["trumps"]: row for row in lengths if row["name"] == "raise-to-55"}
    blind, usual = gain(BLIND, "customary"), gain("pocket", "customary")
    fighting = gain("pocket", "stubborn")
    scoring = gain("pocket", "customary", defenders_score="always")
    # The figures are filled in, but the advice round them is written for these outcomes.
    if not (
        one_ace["verdict"] == "too low"
        and raising[3]["best_call"] == "pass" != raising[4]["best_call"]
        and scoring < 0 < fighting < blind < usual
    ):
        raise SystemExit("The figures no longer bear out the README's headline. Reword it.")
    return [
        f"With one ace, open {one_ace['best_call']}, not 50. It gains {one_ace['cost']:.1f} points "
        "a deal.",
        "Raise partner only with four or more of a suit. With three, raising to 55 loses "
        f"{-raising[3]['gain_over_pass']:.0f} points a deal.",
        "Always outbid opponents who stop at 60. Doing only that, without looking at the cards "
        f"(blind.toml), gains {blind:.1f}, even if partner does not change. The pocket card gains "
        f"{usual:.1f}, and {fighting:.1f} at a table that fights back.",
        "All this needs the rule that defenders never score. If yours do, that card loses "
        f"{-scoring:.1f}: use pocket-defenders.",
    ]


def report() -> None:
    fouine_sim.calibrate(out=RESULTS / "report", seed=SEED)


def coach() -> None:
    found = fouine_sim.coach(RESULTS / "coach.html", seed=SEED)
    rows = [
        [
            *(TABLES[row["name"]], row["positions"], amount(row, "loss_at_most", signed=False)),
            *(f"{row['gain_error']:.1f}", f"{row['make_rate_error']:.1%}"),
        ]
        for row in found.accuracy.to_dict("records")
    ]
    headings = [
        "Table",
        "Positions",
        "First choice loses, at most",
        "A gain is off by",
        "A chance is off by",
    ]
    section(DOCS / "coach.md", "accuracy", [Table(headings, rows)])


def ladder() -> None:
    makes, gains = [], []
    for name, deals in LADDER.items():
        asked = {"player": name, "seed": SEED}
        found = fouine_sim.evaluate(*CUSTOM, deals=deals, **asked)
        # A raise comes up on one deal in ten, and only those are played.
        raises = fouine_sim.evaluate(*RAISES, deals=3 * deals, **asked)
        label = [catalog.player(name).name, f"{deals:,}"]
        makes.append(
            label + [percent(row, "make_rate") for row in found.declare.to_dict("records")]
        )
        rows = found.auction.to_dict("records") + raises.auction.to_dict("records")
        gains.append(label[:1] + [amount(row, "gain_over_pass") for row in rows])
    bids = [f"{class_title(name)}, {bid}" for name, bid in zip(CUSTOM, (50, 55, 60), strict=True)]
    section(DOCS / "ladder.md", "makes", [Table(["Player", "Deals", *bids], makes)])
    section(
        DOCS / "ladder.md", "gains", [Table(["Player", *bids, *map(class_title, RAISES)], gains)]
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (headline, report, coach, ladder)}
    for name in sys.argv[1:] or parts:
        parts[name]()
