"""The findings of solve, simulate and replay."""

import shlex

from fouine_sim.hands.deals import parse_deal
from fouine_sim.hands.notation import (
    SEAT_NAMES,
    SUIT_NAMES,
    cards_text,
    hand_text,
    parse_card,
    parse_seat,
    parse_suit,
)
from fouine_sim.report.context import OPEN_CARDS, footer
from fouine_sim.report.layout import Block, Heading, Table, Verbatim, plural
from fouine_sim.studies.result import Findings, Row

TEAMS = ("North-South", "East-West")


def _hands(deal: str) -> Table:
    return Table(
        ["Seat", "Hand"], list(zip(SEAT_NAMES, map(hand_text, parse_deal(deal)), strict=True)), 2
    )


def solutions(found: Findings) -> list[Block]:
    rows, leads = found.rows["solutions"], found.rows.get("leads", [])
    unit = "tricks" if found.run["tricks"] else "points"
    each = [leads[start : start + 10] for start in range(0, 10 * len(rows), 10)]
    if len(rows) > 1:
        cells = [[row["deal"], row["declarer"], row["trump"], row[unit]] for row in rows]
        headings = ["Deal", "Declarer", "Trump", unit.title()]
        if leads:
            headings.append("Each lead")
            for line, own in zip(cells, each, strict=True):
                values = [f"{lead['lead']} {lead[unit]:>3}" for lead in own]
                line.append("\n".join("  ".join(values[n : n + 2]) for n in range(0, 10, 2)))
        note = f"The declaring team's {unit}, with all cards face up and perfect play."
        return [Table(headings, cells, 3), note]
    row, seat = rows[0], parse_seat(rows[0]["declarer"])
    blocks: list[Block] = [
        f"{TEAMS[seat % 2]} take {plural(row[unit], unit[:-1])} when {SEAT_NAMES[seat]} declares "
        f"in {SUIT_NAMES[parse_suit(row['trump'])]}, with all cards face up and perfect play.",
        _hands(row["deal"]),
    ]
    by_lead = [[cards_text(parse_card(lead["lead"])), lead[unit]] for lead in leads]
    return blocks + ([Table(["Opening lead", unit.title()], by_lead)] if leads else [])


def simulation(found: Findings) -> list[Block]:
    run = found.run
    return [
        f"Wrote {plural(run['deals'], 'deal')} to {run['out']}. To see one:",
        Verbatim(shlex.join(["fouine-sim", "replay", run["out"], "--deal", str(run["first"])])),
        footer(found, "One record a deal").removesuffix(" ± is the 95% interval."),
    ]


def replay(found: Findings) -> list[Block]:
    blocks: list[Block] = []
    for record in found.rows["deals"]:
        calls, tricks = (
            [row for row in found.rows[name] if row["deal"] == record["deal"]]
            for name in ("calls", "tricks")
        )
        blocks += _deal(record, calls, tricks)
    checked = plural(found.run["checked"], "deal")
    return [
        *blocks,
        f"Checked {checked} against the rules, and found no fault. --deal N shows another.",
    ]


def _deal(record: Row, calls: list[Row], tricks: list[Row]) -> list[Block]:
    def name(letter: str) -> str:
        return SEAT_NAMES[parse_seat(letter)]

    said = [
        f"{name(row['seat'])} {'passes' if row['call'] == 'pass' else 'bids ' + str(row['call'])}."
        for row in calls
    ]
    blocks: list[Block] = [
        Heading(f"Deal {record['deal']}, dealt by {name(record['dealer'])}"),
        _hands(record["hands"]),
        " ".join(said),
    ]
    if not tricks:
        return [*blocks, "All four pass, and nobody scores."]
    cells = [
        [
            row["trick"],
            name(row["leader"]),
            *(row[seat.lower()] for seat in SEAT_NAMES),
            name(row["winner"]),
            row["points"] or "",
        ]
        for row in tricks
    ]
    team = TEAMS[parse_seat(record["declarer"]) % 2]
    return [
        *blocks,
        f"{name(record['declarer'])} plays for {record['bid']}, "
        f"with {SUIT_NAMES[parse_suit(record['trump'])]} as trump.",
        Table(["Trick", "Led by", *SEAT_NAMES, "Won by", "Points"], cells, 7),
        f"{team} take {record['points']} and {'make' if record['made'] else 'fail'} the contract. "
        f"Score: {TEAMS[0]} {record['ns_score']}, {TEAMS[1]} {record['ew_score']}.",
        OPEN_CARDS if record["player"] == "open-cards" else "",
    ]
