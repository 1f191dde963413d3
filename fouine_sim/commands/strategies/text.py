"""The findings of strategies, in words."""

from fouine_sim.catalog.descriptions import described
from fouine_sim.findings import Findings, Row
from fouine_sim.language import marked, tr
from fouine_sim.report.blocks import Block, Table

KINDS = {"bidder": marked("Bidder"), "player": marked("Player")}
CHECKS = {
    "bidder": (
        marked("The bidder {name} passes."),
        marked("Legal: every call, under every house rule. Deals tried: {deals:,}."),
        marked("Repeatable: seed {seed} gave the same calls twice."),
    ),
    "player": (
        marked("The player {name} passes."),
        marked("Legal: every card, under every house rule. Deals tried: {deals:,}."),
        marked("Repeatable: seed {seed} gave the same cards twice."),
    ),
}


def strategies(found: Findings) -> list[Block]:
    if "checks" in found.rows:
        return _checks(found.rows["checks"][0], found.run)
    blocks: list[Block] = []
    for kind, heading in KINDS.items():
        rows = [row for row in found.rows["strategies"] if row["kind"] == kind]
        cells = [[row["name"], described(row["description"])] for row in rows]
        blocks.append(Table([tr(heading), tr("What it does")], cells, 2))
    advice = tr(
        "To write your own bidder, start from a copy: fouine-sim strategies cautious --out "
        "mine.toml. A strategy in Python is named as file.py:function."
    )
    return [*blocks, advice]


def _checks(row: Row, run: Row) -> list[Block]:
    passes, legal, repeatable = CHECKS[row["kind"]]
    speed = tr(
        "Speed: about {rate:,} duplicate deals a second on one thread, "
        "{ratio:#.2g} times the rate of {peer}.",
        rate=run["deals_per_second"],
        ratio=run["speed_ratio"],
        peer=run["peer"],
    )
    return [
        tr(passes, name=row["name"]),
        [tr(legal, deals=row["deals"]), tr(repeatable, seed=run["seed"]), speed],
    ]
