"""The findings of strategies and optimize."""

from fouine_sim.report.context import footer
from fouine_sim.report.layout import Block, Heading, Table, amount, plural
from fouine_sim.studies.result import Findings, Row


def strategies(found: Findings) -> list[Block]:
    if "checks" in found.rows:
        return _checks(found.rows["checks"][0], found.run)
    blocks: list[Block] = []
    for kind in ("bidder", "player"):
        rows = [row for row in found.rows["strategies"] if row["kind"] == kind]
        cells = [[row["name"], row["description"]] for row in rows]
        blocks.append(Table([kind.title(), "What it does"], cells, 2))
    advice = (
        "To write your own bidder, start from a copy: fouine-sim strategies cautious > mine.toml. "
        "A strategy in Python is named as file.py:function."
    )
    return [*blocks, advice]


def _checks(row: Row, run: Row) -> list[Block]:
    decision = "call" if row["kind"] == "bidder" else "card"
    return [
        f"The {row['kind']} {row['name']} passes.",
        [
            f"Legal: every {decision} in {plural(row['deals'], 'deal')}, under every house rule.",
            f"Repeatable: seed {run['seed']} gave the same {decision}s twice.",
            f"Speed: about {run['deals_per_second']:,} duplicate deals a second on one thread, "
            f"{run['speed_ratio']:#.2g} times the rate of {run['peer']}.",
        ],
    ]


def card_blocks(lines: list[Row]) -> list[Block]:
    count = [[line["when"], line["then"]] for line in lines if line["part"] == "count"]
    rules = [[line["when"], line["then"]] for line in lines if line["part"] == "rule"]
    blocks: list[Block] = [Table(["Count your hand", "Points"], count, 2)] if count else []
    return [*blocks, Table(["Use the first line that gives a legal bid", "Call"], rules, 2)]


def optimization(found: Findings) -> list[Block]:
    margins = {row["role"]: row for row in found.rows["margins"]}
    reply = margins.pop("best reply")
    names = {"customary": "{}", "start": "your starting card, {}", "against": "its target, {}"}
    lines = [
        f"Against {names[role].format(row['opponent'])}: "
        f"{amount(row, 'margin', digits=2)} points a deal."
        for role, row in margins.items()
        if role == "customary" or row["opponent"] != "customary"
    ]
    lines.append(
        f"The best reply found gains {amount(reply, 'margin', digits=2, flip=-1)} against it."
    )
    place = f"The new card is in {found.run['out']}." if found.run["out"] else "The new card:"
    deals = f"Measured on {plural(reply['deals'], 'duplicate deal')} that the search never saw"
    words = [Heading("The card, in words"), *card_blocks(found.rows["card"])]
    return [place, lines, *words, footer(found, deals)]
