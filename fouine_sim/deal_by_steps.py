"""`Deal`, for a program that wants to follow one deal a step at a time."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from fouine_sim import limits
from fouine_sim.engine.deal_state import DealState
from fouine_sim.engine.dealing import deal
from fouine_sim.errors import InputError, quoted, suggestion
from fouine_sim.game.rules import KINDS
from fouine_sim.hands.notation.cards import folded, parse_card, parse_seat, parse_suit
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, LineupOptions


class Deal(DealState):
    """One deal, a step at a time: `seat`, `view`, `legal_moves`, `move(...)`, then `result`.

    pbn: The four hands, as in "N:Q97.AK6..J965 AT.Q87.65.KQ8 K65.JT9.AK8.7 J8.5.QJT97.AT".
    seed, number: With no `pbn`, this is the deal of that number in a log of that seed. They also
        fix the chance that strategies draw on.
    dealer: "N", "E", "S" or "W", or 0 to 3. By default the seed's, or North with a `pbn`.
    score: The match totals before it, North-South's first.
    house_rules: As for the commands, such as auction="once".
    """

    def __init__(
        self,
        pbn: str | None = None,
        *,
        seed: int | None = None,
        number: int = 0,
        dealer: str | int | None = None,
        score: Sequence[int] | str = (0, 0),
        **house_rules: object,
    ) -> None:
        if not pbn and seed is None:
            raise InputError(tr("Give a deal in PBN, or a seed, as in Deal(seed=1)."))
        for name in house_rules.keys() - KINDS.keys():
            cause = tr("{function} has no option {name}.", function="Deal", name=quoted(name))
            raise InputError(f"{cause} {suggestion(name, KINDS)}")
        rules, seed = read.rules(house_rules), read.count(seed or 0, "seed", limits.SEED, least=0)
        dealt = deal(seed, np.array([read.count(number, "number", 2 * limits.DEALS, least=0)]))
        hands, usual = (parse_deal(str(pbn)), 0) if pbn else (dealt.hands[0], dealt.dealer[0])
        seat = (
            usual if dealer is None else dealer if dealer in range(4) else parse_seat(str(dealer))
        )
        super().__init__(hands, int(seat), rules, read.score(score, rules), dealt.key[0])

    def move(self, move: int | str) -> None:
        """A number from `legal_moves`, or text such as "pass", "55", "H" or "KS"."""
        if not isinstance(move, str):
            super().move(move)
        elif self.stage == "call":
            super().move(read.call(folded(move)))
        else:
            super().move(parse_suit(move) if self.stage == "trump" else parse_card(move))

    def finish(
        self, bidder: object = "customary", player: object = "club", opponents: object = None
    ) -> Self:
        """Have these strategies make every move that is left, as plain Python.

        `bidder` is a bidder or a team, and sits East-West too unless `opponents` are named.
        """
        seating = Lineup.read(LineupOptions(player, None, bidder, opponents)).seating
        while (seat := self.seat) is not None:
            self.move(self.choice_of(seating.bidders[seat], seating.players[seat]))
        return self
