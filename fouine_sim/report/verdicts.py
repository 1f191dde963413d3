"""The verdict on each bid, in sentences computed from the figures."""

from dataclasses import dataclass

from fouine_sim.report.charts import words
from fouine_sim.report.context import title
from fouine_sim.report.layout import percent, plural
from fouine_sim.studies.result import Findings, Row

AT_TABLE = {1: "Beats passing", -1: "Worse than passing", 0: "Too close to call"}
PLAYED = {1: "Scores on average", -1: "Loses on average", 0: "Too close to call"}


@dataclass
class Verdict:
    """`side` is 1 for a good bid, -1 for a bad one, and 0 if the figures cannot tell."""

    hand: str
    bid: str
    side: int
    ruling: str
    reasons: list[str]


def verdicts(found: Findings) -> list[Verdict]:
    """One for each hand and bid, those with a usual bid first."""
    settings: dict[tuple[str, int], dict[str, Row]] = {}
    for table in ("declare", "auction"):
        for row in found.rows.get(table, ()):
            settings.setdefault((row["name"], row["bid"]), {})[table] = row
    ordered = sorted(settings.values(), key=lambda both: not next(iter(both.values()))["usual_bid"])
    fights = words.grouped(words.fights(found), "name")
    return [_verdict(both, fights) for both in ordered]


def _verdict(both: dict[str, Row], fights: dict[str, list[Row]]) -> Verdict:
    played, bid = both.get("declare"), both.get("auction")
    row = bid or both["declare"]
    side = words.side(row, "gain_over_pass" if bid else "mean_score")
    ruling = (AT_TABLE if bid else PLAYED)[side]
    reasons = [_at_table(bid)] if bid else []
    if bid and bid["gain_over_pass"] is None:
        ruling = "No verdict"
    if played:
        reasons.append(_played(played))
    elif row["make_rate"] is not None:
        reasons.append(f"When the bid stands, you make it {percent(row, 'make_rate')} of the time.")
    if row["name"] in fights:
        reasons.append(_ceiling(fights[row["name"]]))
    call = f"bidding {row['bid']}"
    if words.is_raise(row["name"]):
        call = f"over partner’s {row['bid'] - 5}" if row["bid"] == row["usual_bid"] else call
    elif not row["usual_bid"]:
        call += " (no usual bid)"
    elif row["usual_bid"] != row["bid"]:
        call += f" (usually {row['usual_bid']})"
    return Verdict(title(row["name"]), call, side, ruling, reasons)


def _at_table(row: Row) -> str:
    if row["gain_over_pass"] is None:
        return f"The chance to bid it never came up in {plural(row['deals'], 'deal')}."
    side = words.side(row, "gain_over_pass")
    if not side:
        return f"Against passing, it comes to {words.amount(row, 'gain_over_pass')} points a deal."
    points = words.amount(row, "gain_over_pass", signed=False, flip=side)
    said = f"It {'gains' if side > 0 else 'costs'} {points} points a deal"
    if row["contract_rate"] == 0:
        return f"{said}, though it never stood: someone always bid higher."
    return f"{said}."


def _played(row: Row) -> str:
    even = (
        f"break even up to {words.level(row, 'break_even_bid')}"
        if row["break_even_bid"]
        else "break even at no bid"
    )
    return f"If you play the hand, you make it {percent(row, 'make_rate')} of the time, and {even}."


def _ceiling(rows: list[Row]) -> str:
    if rows[0]["deals"] < words.FEW_DEALS:
        return "There are too few deals to say how far to fight."
    best = {
        words.table(them): words.level(own[0], "best_ceiling")
        for them, own in words.grouped(rows, "opponents").items()
    }
    if all(level.startswith("pass") for level in best.values()):
        return "Fighting for the contract showed no gain."
    if len(set(best.values())) == 1:
        return f"Fight up to {best.popitem()[1]}."
    parts = words.listed([f"{level} against {them}" for them, level in best.items()])
    opening = "Fight up to" if all(row["best_ceiling"] for row in rows) else "The best ceiling is"
    return f"{opening} {parts}."
