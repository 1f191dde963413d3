"""What a sweep found, for its report and its chart alike."""

from dataclasses import dataclass
from functools import cached_property

from fouine_sim.analysis import stats
from fouine_sim.commands.compare.standings import Challengers, score_counts
from fouine_sim.findings import Findings, Row
from fouine_sim.language import tr, tr_n
from fouine_sim.report.numbers import amount, percent


@dataclass
class SweepStandings:
    """The variants against one rival, and any other strategies that met it."""

    number: str
    rival: str
    variants: list[Row]
    others: list[Row]
    score_counts: bool

    @cached_property
    def challengers(self) -> Challengers:
        return Challengers(self.variants, self.score_counts)

    @cached_property
    def figure(self) -> str:
        """The column that ranks the variants."""
        return "win_rate" if self.challengers.by_matches else "margin"

    @cached_property
    def best(self) -> Row:
        return self.challengers.order[0]

    @property
    def close(self) -> list[Row]:
        """The best, and those that cannot be told from it."""
        if self.challengers.by_matches:
            return self.challengers.level_in_matches
        ends = ("behind_best_low", "behind_best_high")
        return [row for row in self.variants if not stats.sign(*(row[end] for end in ends))]

    def _equals_best(self, row: Row) -> bool:
        return bool(row.get(self.figure) == self.best[self.figure])

    def verdict(self) -> str:
        if self.challengers.by_matches:
            return tr(
                "Against {rival}, {number} = {value} does best, and wins {rate} of the matches.",
                rival=self.rival,
                number=self.number,
                value=self.best["value"],
                rate=percent(self.best, "win_rate"),
            )
        return tr(
            "Against {rival}, {number} = {value} does best, with {margin} points a deal.",
            rival=self.rival,
            number=self.number,
            value=self.best["value"],
            margin=amount(self.best, "margin", digits=2),
        )

    def doubts(self) -> list[str]:
        if len(self.variants) == 1:
            return [tr("No other value was tried.")]
        if all(self._equals_best(row) and row["behind_best"] == 0 for row in self.variants):
            return [
                tr(
                    "But every value scored the same. Try a wider range or more deals, and check "
                    "that the card uses {number}.",
                    number=self.number,
                )
            ]
        return list(filter(None, [self._ties(), *self._ends(), self.challengers.by_points()]))

    def _ties(self) -> str:
        best = self.best
        values = [str(row["value"]) for row in self.close if row is not best]
        if not values:
            return tr("Every other value is clearly behind it.")
        return tr_n(
            "The value {values} cannot be told from it.",
            "The values {values} cannot be told from it.",
            len(values),
            values=", ".join(values),
        )

    def _ends(self) -> list[str]:
        ends = (
            (0, tr("The best is at the low end of the range, so try lower values too.")),
            (-1, tr("The best is at the high end of the range, so try higher values too.")),
        )
        return [words for end, words in ends if self._equals_best(self.variants[end])]


def sweeps_of(found: Findings) -> list[SweepStandings]:
    number, sweeps = found.run["vary"].partition("=")[0], dict[str, SweepStandings]()
    for row in found.rows["pairs"]:
        sweep = sweeps.setdefault(
            row["b"], SweepStandings(number, row["b"], [], [], score_counts(found))
        )
        (sweep.others if row["value"] is None else sweep.variants).append(row)
    return list(sweeps.values())
