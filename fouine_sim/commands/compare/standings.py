"""Who comes out ahead in a comparison, for its report and its chart alike."""

import math
from dataclasses import dataclass

from fouine_sim.analysis import stats
from fouine_sim.commands.compare.ranking import ranking, verdict_columns
from fouine_sim.findings import Findings, Row
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr, tr_n
from fouine_sim.report.numbers import amount, percent


def with_verdicts(found: Findings) -> Findings:
    """The first release let the margin decide. Its results are judged as today's are."""
    if all("decided_by" in row for row in found.rows["pairs"]):
        return found
    pairs = [row | verdict_columns(row, score_counts(found)) for row in found.rows["pairs"]]
    rows = found.rows | {"pairs": pairs}
    if "ranking" in rows:
        rows["ranking"] = ranking([row["name"] for row in rows["ranking"]], pairs)
    return Findings(found.command, found.run, rows)


def score_counts(found: Findings) -> bool:
    """Whether the scoring rule or any strategy reads the match score."""
    return bool(found.run.get("reads_score")) or Rules.of(found.run["rules"]).reads_score


def side_of(pair: Row) -> int:
    """1 if a is better, -1 if b is, else 0."""
    return {"a": 1, "b": -1}.get(pair["better"], 0)


def swapped(pair: Row) -> Row:
    """A pair as its second strategy sees it."""
    row = pair | {"a": pair["b"], "b": pair["a"]}
    row["better"] = {"a": "b", "b": "a"}.get(pair["better"], pair["better"])
    for name, whole in (("margin", 0), ("card_points", 0), ("win_rate", 1)):
        if name in pair:
            ends = (pair[name + end] for end in ("", "_high", "_low"))
            row |= stats.Estimate(*(None if n is None else whole - n for n in ends)).columns(name)
    return row


def winner_first(pair: Row) -> Row:
    return swapped(pair) if side_of(pair) < 0 else pair


def unfinished(pairs: list[Row]) -> str:
    """To stand beside any claim that rests on these rows' win rates."""
    count = sum(row.get("unfinished") or 0 for row in pairs)
    if not count:
        return ""
    return tr_n(
        "Of {matches:,} matches, {n:,} was unfinished after 1,000 deals and is left out.",
        "Of {matches:,} matches, {n:,} were unfinished after 1,000 deals and are left out.",
        count,
        matches=sum(row.get("matches") or 0 for row in pairs),
    )


def why_score_counts(found: Findings, pairs: list[Row]) -> list[str]:
    """What single deals cannot show about these pairs. Empty if they show it all."""
    sides = {row[side] for row in pairs for side in "ab"}
    names = [name for name in found.run.get("reads_score", ()) if name in sides]
    said = []
    if names:
        said.append(
            tr_n(
                "Single deals start from 0 to 0, so they cannot show how {names} minds the score.",
                "Single deals start from 0 to 0, so they cannot show how these mind the score: "
                "{names}.",
                len(names),
                names=", ".join([*names[:4], "…"] if len(names) > 4 else names),
            )
        )
    if Rules.of(found.run["rules"]).reads_score:
        said.append(
            tr(
                "In single deals the defenders always score, but in a match those who have "
                "reached 100 score only if they bid."
            )
        )
    return said


def _wins_fewer(row: Row, other: Row) -> bool:
    """Clearly. Both played the same runs of deals, so to take them as independent is cautious."""
    if row.get("win_rate") is None or other.get("win_rate") is None:
        return False
    doubts = row["win_rate_high"] - row["win_rate"], other["win_rate"] - other["win_rate_low"]
    return bool(other["win_rate"] - row["win_rate"] > math.hypot(*doubts))


@dataclass
class Challengers:
    """Strategies that each met the same rival."""

    rows: list[Row]
    score_counts: bool

    @property
    def highest_margin(self) -> Row:
        return max(self.rows, key=lambda row: row["margin"])

    @property
    def by_matches(self) -> bool:
        """As for a pair: if something reads the score, or if matches overturn the margins."""
        if all(row.get("win_rate") is None for row in self.rows):
            return False
        top = self.highest_margin
        return self.score_counts or any(_wins_fewer(top, row) for row in self.rows)

    @property
    def order(self) -> list[Row]:
        if self.by_matches:
            return sorted(self.rows, key=lambda row: (-(row.get("win_rate") or 0), -row["margin"]))
        return sorted(self.rows, key=lambda row: -row["margin"])

    @property
    def level_in_matches(self) -> list[Row]:
        best = self.order[0]
        return [row for row in self.rows if not _wins_fewer(row, best)]

    def lead(self) -> str:
        best = self.order[0]
        if self.by_matches:
            rate = percent(best, "win_rate")
            return tr("Against {b}, {a} wins the most matches: {rate}.", rate=rate, **best)
        points = amount(best, "margin", digits=2)
        return tr(
            "Against {b}, {a} has the highest margin: {points} points a deal.",
            points=points,
            **best,
        )

    def by_points(self) -> str:
        """Who leads in single deals, if that is another."""
        top = self.highest_margin
        if top["margin"] == self.order[0]["margin"]:
            return ""
        points = amount(top, "margin", digits=2)
        return tr(
            "In single deals, {a} has the highest margin: {points} points a deal.",
            points=points,
            **top,
        )
