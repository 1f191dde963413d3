"""Rebuild results/ and the figures in the docs, with fixed seeds: python -m scripts.results"""

import sys

import fouine_sim
from fouine_sim import catalog
from fouine_sim.report.context import title
from fouine_sim.report.layout import Table, amount, percent
from fouine_sim.report.saved import read_result
from fouine_sim.report.text.coach import TABLES
from scripts.publish import DOCS, PLAIN, RESULTS, ROOT, section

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


def headline() -> None:
    found = fouine_sim.evaluate(seed=SEED)
    for kind in ("json", "md"):
        found.save(RESULTS / f"evaluate.{kind}")
    tables = read_result(RESULTS / "evaluate.json").rows
    declare, auction = (
        {row["name"]: row for row in tables[name]} for name in ("declare", "auction")
    )
    rows = [
        [
            *(title(name), declare[name]["bid"]),
            *(percent(declare[name], f"make_rate_{bid}") for bid in (50, 55, 60)),
            *(amount(auction[name], "gain_over_pass"), auction[name]["best_ceiling"]),
        ]
        for name in CUSTOM
    ]
    headings = [
        "Hand",
        "Custom bids",
        "Makes 50",
        "Makes 55",
        "Makes 60",
        "Gain over passing",
        "Worth fighting to",
    ]
    section(ROOT / "README.md", "headline", [Table(headings, rows)])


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
    bids = [f"{title(name)}, {bid}" for name, bid in zip(CUSTOM, (50, 55, 60), strict=True)]
    section(DOCS / "ladder.md", "makes", [Table(["Player", "Deals", *bids], makes)])
    section(DOCS / "ladder.md", "gains", [Table(["Player", *bids, *map(title, RAISES)], gains)])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (headline, report, coach, ladder)}
    for name in sys.argv[1:] or parts:
        parts[name]()
