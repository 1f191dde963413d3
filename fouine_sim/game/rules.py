"""House rules: the table's choices where the written rules are silent."""

from dataclasses import dataclass

from fouine_sim import limits
from fouine_sim.errors import InputError, quoted, suggestion

AUCTIONS = ("rounds", "once")
DEFENDERS_SCORE = ("never", "always", "under-100")


@dataclass(frozen=True)
class Rules:
    auction: str = "rounds"
    dealer_must_bid: bool = False
    defenders_score: str = "never"
    target: int = 300

    def __post_init__(self) -> None:
        for name, choices in (("auction", AUCTIONS), ("defenders_score", DEFENDERS_SCORE)):
            value = getattr(self, name)
            if value not in choices:
                advice = suggestion(str(value), choices)
                raise InputError(f"{name} cannot be {quoted(value)}. {advice}")
        if not isinstance(self.dealer_must_bid, bool):
            raise InputError("dealer_must_bid must be True or False.")
        if type(self.target) is not int or not 1 <= self.target <= limits.TARGET:
            raise InputError(f"The target must be a whole number from 1 to {limits.TARGET:,}.")

    @property
    def once(self) -> bool:
        return self.auction == "once"

    @property
    def defenders_rule(self) -> int:
        """As the scoring functions number it."""
        return DEFENDERS_SCORE.index(self.defenders_score)

    def __str__(self) -> str:
        defenders = {
            "never": "defenders never score",
            "always": "defenders score their points",
            "under-100": "defenders score while under 100 or if they bid",
        }
        parts = (
            "one call each" if self.once else "bidding goes round until three pass",
            "the dealer must bid after three passes" if self.dealer_must_bid else "all may pass",
            defenders[self.defenders_score],
            f"first to {self.target}",
        )
        return "; ".join(parts)
