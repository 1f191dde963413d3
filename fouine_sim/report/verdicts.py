"""The verdict on each bid, in sentences computed from the figures."""

from dataclasses import dataclass

from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.charts import words
from fouine_sim.report.context import title
from fouine_sim.report.layout import percent
from fouine_sim.studies.result import Findings, Row

AT_TABLE = {
    1: marked("Beats passing"),
    -1: marked("Worse than passing"),
    0: marked("Too close to call"),
}
PLAYED = {
    1: marked("Scores on average"),
    -1: marked("Loses on average"),
    0: marked("Too close to call"),
}
# By the side of the gain, and whether the bid ever stood.
WORTH = {
    (1, True): marked("It gains {points} points a deal."),
    (-1, True): marked("It costs {points} points a deal."),
    (1, False): marked(
        "It gains {points} points a deal, though it never stood: someone always bid higher."
    ),
    (-1, False): marked(
        "It costs {points} points a deal, though it never stood: someone always bid higher."
    ),
}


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
    ruling = tr((AT_TABLE if bid else PLAYED)[side])
    reasons = [_at_table(bid)] if bid else []
    if bid and bid["gain_over_pass"] is None:
        ruling = tr("No verdict")
    if played:
        reasons.append(_played(played))
    elif row["make_rate"] is not None:
        reasons.append(
            tr(
                "When the bid stands, you make it {rate} of the time.",
                rate=percent(row, "make_rate"),
            )
        )
    if row["name"] in fights:
        reasons.append(_ceiling(fights[row["name"]]))
    return Verdict(title(row["name"]), _call(row), side, ruling, reasons)


def _call(row: Row) -> str:
    bid, usual, raising = row["bid"], row["usual_bid"], words.is_raise(row["name"])
    if raising and bid == usual:
        return tr("over partner’s {bid}", bid=bid - 5)
    if raising or bid == usual:
        return tr("bidding {bid}", bid=bid)
    if usual:
        return tr("bidding {bid} (usually {usual})", bid=bid, usual=usual)
    return tr("bidding {bid} (no usual bid)", bid=bid)


def _at_table(row: Row) -> str:
    if row["gain_over_pass"] is None:
        return tr_n(
            "The chance to bid it never came up in {n:,} deal.",
            "The chance to bid it never came up in {n:,} deals.",
            row["deals"],
        )
    side = words.side(row, "gain_over_pass")
    points = words.amount(row, "gain_over_pass", signed=not side, flip=side or 1)
    if not side:
        return tr("Against passing, it comes to {points} points a deal.", points=points)
    return tr(WORTH[side, row["contract_rate"] != 0], points=points)


def _played(row: Row) -> str:
    rate = percent(row, "make_rate")
    if row["break_even_bid"]:
        return tr(
            "If you play the hand, you make it {rate} of the time, and break even up to {level}.",
            rate=rate,
            level=words.level(row, "break_even_bid"),
        )
    return tr(
        "If you play the hand, you make it {rate} of the time, and break even at no bid.", rate=rate
    )


def _ceiling(rows: list[Row]) -> str:
    if rows[0]["deals"] < words.FEW_DEALS:
        return tr("There are too few deals to say how far to fight.")
    if not any(row["best_ceiling"] for row in rows):
        return tr("Fighting for the contract showed no gain.")
    best = {
        words.table(them): words.level(own[0], "best_ceiling")
        for them, own in words.grouped(rows, "opponents").items()
    }
    if len(set(best.values())) == 1:
        return tr("Fight up to {ceilings}.", ceilings=best.popitem()[1])
    parts = words.listed(words.against(best))
    if all(row["best_ceiling"] for row in rows):
        return tr("Fight up to {ceilings}.", ceilings=parts)
    return tr("The best ceiling is {ceilings}.", ceilings=parts)
