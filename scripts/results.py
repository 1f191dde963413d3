"""Rebuild results/ and the figures in the docs, with fixed seeds: python -m scripts.results"""

import sys

import fouine_sim
from fouine_sim import catalog
from fouine_sim.commands.coach.text import TABLES
from fouine_sim.commands.evaluate.text import assumed, short_answer
from fouine_sim.formats.results.loading import read_result
from fouine_sim.language import ENGLISH, FRENCH, speaking
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import amount, percent
from fouine_sim.report.sentences import sentences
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
    """Both READMEs lead with what evaluate prints."""
    fouine_sim.evaluate(seed=SEED, full=True).save(RESULTS / "evaluate.json")
    (RESULTS / "evaluate.md").unlink(missing_ok=True)  # or it would be kept as a .bak
    fouine_sim.load(RESULTS / "evaluate.json").save(RESULTS / "evaluate.md")
    found = read_result(RESULTS / "evaluate.json")
    for page, language in (("README.md", ENGLISH), ("README.fr.md", FRENCH)):
        with speaking(language):
            section(ROOT / page, "headline", [*short_answer(found), sentences(*assumed(found))])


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
