"""What a sweep found, for its report and its chart alike."""

from dataclasses import dataclass

from fouine_sim.language import tr, tr_n
from fouine_sim.report.layout import amount
from fouine_sim.studies import stats
from fouine_sim.studies.result import Findings, Row


@dataclass
class Curve:
    """The variants against one rival, and any other strategies that met it."""

    number: str
    rival: str
    variants: list[Row]
    others: list[Row]

    @property
    def best(self) -> Row:
        return max(self.variants, key=lambda row: row["margin"])

    @property
    def close(self) -> list[Row]:
        """The best, and those that cannot be told from it."""
        ends = ("behind_best_low", "behind_best_high")
        return [row for row in self.variants if not stats.sign(*(row[end] for end in ends))]

    def verdict(self) -> str:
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
        if all(row["behind_best"] == 0 for row in self.variants):
            return [
                tr(
                    "But every value scored the same. Try a wider range or more deals, and check "
                    "that the card uses {number}.",
                    number=self.number,
                )
            ]
        return [self._ties(), *self._ends()]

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
        return [words for end, words in ends if self.variants[end]["behind_best"] == 0]


def curves_of(found: Findings) -> list[Curve]:
    number, curves = found.run["vary"].partition("=")[0], dict[str, Curve]()
    for row in found.rows["pairs"]:
        curve = curves.setdefault(row["b"], Curve(number, row["b"], [], []))
        (curve.others if row["value"] is None else curve.variants).append(row)
    return list(curves.values())
