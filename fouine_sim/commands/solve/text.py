"""The findings of solve, in words."""

import itertools

from fouine_sim.findings import Findings, Row
from fouine_sim.game.bits import count
from fouine_sim.game.cards import HAND_SIZE
from fouine_sim.hands.notation import shown
from fouine_sim.language import tr, tr_n
from fouine_sim.report.blocks import Block, Table
from fouine_sim.report.deals import cells_shown, dealt_hands, hands_table
from fouine_sim.report.footer import provenance
from fouine_sim.report.names import card_name, seat_name, suit_name, team_name


def _leader(row: Row) -> str:
    """A result that names no leader is from when the declarer always led."""
    return row.get("leader") or row["declarer"]


def solutions(found: Findings) -> list[Block]:
    rows, leads = found.rows["solutions"], found.rows.get("leads", [])
    unit = "tricks" if found.run["tricks"] else "points"
    heading = tr("Tricks") if unit == "tricks" else tr("Points")
    if len(rows) > 1:
        return [*_many_solutions(rows, leads, unit, heading), " ".join(provenance(found))]
    blocks: list[Block] = [_solution(rows[0], unit), hands_table(rows[0]["deal"])]
    if leads:
        whole = len(leads) == HAND_SIZE
        by_lead = [[card_name(lead["lead"]), lead[unit]] for lead in leads]
        blocks.append(Table([tr("Opening lead") if whole else tr("Lead"), heading], by_lead))
    return [*blocks, " ".join(provenance(found))]


def _solution(row: Row, unit: str) -> str:
    declarer, leader = row["declarer"], _leader(row)
    blanks = {
        "team": team_name(declarer),
        "seat": seat_name(declarer),
        "suit": suit_name(row["trump"]),
    }
    if unit == "tricks":
        said = tr_n(
            "{team} take {n} trick when {seat} declares in {suit}, "
            "with all cards face up and perfect play.",
            "{team} take {n} tricks when {seat} declares in {suit}, "
            "with all cards face up and perfect play.",
            row[unit],
            **blanks,
        )
    else:
        said = tr(
            "{team} take {points} points when {seat} declares in {suit}, "
            "with all cards face up and perfect play.",
            points=row[unit],
            **blanks,
        )
    sentences = [said]
    is_ending = count(dealt_hands(row["deal"])[0]) < HAND_SIZE
    if is_ending or leader != declarer:
        sentences.append(tr("{seat} is on lead.", seat=seat_name(leader)))
    if is_ending:
        sentences.append(tr("Only the cards shown count."))
    return " ".join(sentences)


def _many_solutions(rows: list[Row], leads: list[Row], unit: str, heading: str) -> list[Block]:
    columns = {tr("Deal"): "deal", tr("Declarer"): "declarer", tr("Trump"): "trump"}
    if any(_leader(row) != row["declarer"] for row in rows):
        columns[tr("Leader")] = "leader"
    headings = [*columns, heading, *([tr("Each lead")] if leads else [])]
    cells, rest = [cells_shown(row, [*columns.values(), unit]) for row in rows], iter(leads)
    width = len(shown.code("TH"))  # the widest
    for line, row in zip(cells, rows if leads else [], strict=False):
        own = itertools.islice(rest, count(dealt_hands(row["deal"])[0]))
        values = [f"{shown.code(lead['lead']):>{width}} {lead[unit]:>3}" for lead in own]
        line.append("\n".join("  ".join(values[n : n + 2]) for n in range(0, len(values), 2)))
    note = (
        tr("The declaring team's tricks, with all cards face up and perfect play.")
        if unit == "tricks"
        else tr("The declaring team's points, with all cards face up and perfect play.")
    )
    return [Table(headings, cells, len(columns)), note]
