"""Each mistake in words: what was better, by how much, and why."""

from collections import defaultdict
from typing import NamedTuple

from fouine_sim.analysis.endings import THEY_MAKE, WE_FAIL, WE_MAKE
from fouine_sim.commands.review.rows import BETTER, CHOSEN
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.hands.notation.cards import SEAT_NAMES
from fouine_sim.language import tr
from fouine_sim.report.names import call_name, card_name, suit_name
from fouine_sim.report.numbers import amount, percent
from fouine_sim.report.reasons import Choice, call_reason, card_reason

# To put mistakes of both kinds in one order: near an even score, a match is worth so many points.
MATCH_IN_POINTS = 750


class Mistake(NamedTuple):
    row: Row  # of `decisions`
    number: int  # within its deal
    lesson: str
    reason: str

    @property
    def name(self) -> str:
        return person(self.row)

    @property
    def when(self) -> str:
        if self.row["kind"] == "card":
            return tr("trick {n}", n=(self.row["step"] + 3) // 4)
        return (
            tr("call {n}", n=self.row["step"]) if self.row["kind"] == "call" else tr("naming trump")
        )

    @property
    def weight(self) -> float:
        row = self.row
        return float(MATCH_IN_POINTS * row["match_loss"] if row.get("match_best") else row["loss"])


def person(row: Row) -> str:
    """Somebody who has no name goes by their seat's."""
    return tr(row["name"]) if row["name"] in SEAT_NAMES else row["name"]


def mistakes(found: Findings) -> list[Mistake]:
    """In the order in which they were made."""
    ended = defaultdict(list)
    for row in found.rows.get("endings", ()):
        ended[row["deal"], row["kind"], row["step"]].append(row)
    made = (row for row in found.rows.get("decisions", ()) if row["mistake"])
    return [
        Mistake(
            row, number, _lesson(row), _reason(row, ended[row["deal"], row["kind"], row["step"]])
        )
        for own in grouped(made, "deal").values()
        for number, row in enumerate(own, 1)
    ]


def _names(row: Row) -> tuple[str, str]:
    """Of the better choice and the one made."""
    best = "match_best" if row.get("match_best") else "best"
    if row["kind"] == "call":
        return call_name(row[best], row[f"{best}_trump"]), call_name(row["chosen"])
    name = suit_name if row["kind"] == "trump" else card_name
    return name(row[best]), name(row["chosen"])


def _lesson(row: Row) -> str:
    better, chosen = _names(row)
    if row.get("sacrifice"):
        better = tr("{bid}, as a sacrifice", bid=better)
    if row.get("match_best"):
        cost = percent(row, "match_loss")
        return tr(
            "Chose {chosen}, which cut the chance of winning the match by {cost}. "
            "Better: {better}.",
            chosen=chosen,
            cost=cost,
            better=better,
        )
    cost = amount(row, "loss", signed=False)
    return tr(
        "Chose {chosen}, which cost {cost} points. Better: {better}.",
        chosen=chosen,
        cost=cost,
        better=better,
    )


def _reason(row: Row, endings: list[Row]) -> str:
    """A review that an earlier release saved has no endings, and so no reason."""
    if not endings:
        return ""
    names, by_choice = _names(row), grouped(endings, "choice")
    better, chosen = (
        Choice(name, by_choice[key]) for name, key in zip(names, (BETTER, CHOSEN), strict=True)
    )
    if row["kind"] == "call":
        return call_reason(better, chosen, by_match=bool(row["match_best"]))
    made = _share(better, WE_MAKE, THEY_MAKE), _share(chosen, WE_MAKE, THEY_MAKE)
    return card_reason(
        names, made, row["turns_on"], we_declare=_share(better, WE_MAKE, WE_FAIL) > 0
    )


def _share(choice: Choice, *endings: str) -> float:
    return sum(row["share"] for row in choice.endings if row["ending"] in endings)
