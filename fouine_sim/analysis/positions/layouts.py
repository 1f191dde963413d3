"""Layouts of the hidden hands that fit the calls, the trump named and the cards seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fouine_sim import catalog
from fouine_sim.analysis.positions.hidden import Hidden
from fouine_sim.analysis.positions.playing_on import cards_won
from fouine_sim.analysis.positions.position import Position
from fouine_sim.analysis.reading_calls import read_calls
from fouine_sim.arrays import Int64Array
from fouine_sim.engine.dealing import blank_deals
from fouine_sim.engine.records import Deals
from fouine_sim.engine.scenario import PILOT_HITS, Scenario
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Row
from fouine_sim.game.cards import Card
from fouine_sim.game.tricks import NORTH
from fouine_sim.hands.classes import NAMED
from fouine_sim.strategy.kinds import Player, Strategy

# The calls and the trump must come up together once in this many layouts.
RAREST = 2000
FEWEST = 100
BATCH = 2048


@dataclass(frozen=True, kw_only=True)
class AtATurn(Scenario):
    """A scenario that knows North's ten cards, and any that have been played."""

    hidden: Hidden

    def candidates(self, seed: int, numbers: Int64Array, tries: Int64Array) -> Deals:
        deals = blank_deals(seed, numbers, tries)
        self.hidden.deal(deals.key, deals.hands)
        deals.dealer[:] = self.dealer
        if any(self.score):
            deals.score[:] = self.score
        return deals


class Layouts(NamedTuple):
    position: Position
    scenario: Scenario  # which draws them
    relaxed: list[Row]  # what was read more loosely, for `assumption_in_words`
    share: float  # of the layouts tried, about how many fit

    def affordable(self, size: int, tries: int) -> int:
        """How many of those asked for to draw, at no more than so many tries for each."""
        if self.position.is_placed:
            return 1
        return min(size, max(FEWEST, int(size * tries * self.share)))

    def narrows(self, earlier: "Layouts") -> bool:
        """Whether these are those of an earlier card that fit the cards played since."""
        own, other = (
            (each.seating, each.calls, each.named, each.sense)
            for each in (self.scenario, earlier.scenario)
        )
        return own == other and earlier.position.trump is not None

    def try_cards(self, cards: Sequence[Card], deals: Deals) -> Int64Array:
        """The cards that the declarers win, by card and layout, if the seat lays that card now."""
        player = card_player(self.position.is_placed)
        return cards_won(self.position.view, cards, deals.hands, player)


def layouts_at(position: Position, seating: Seating) -> Layouts:
    """Calls that hardly fit are read more loosely. If that is not enough, the trump is let go."""
    scenario = AtATurn(
        NAMED["any"],  # `hidden` has North's hand
        seating,
        position.rules,
        score=position.score,
        dealt_by=position.dealer,
        hidden=position.hidden,
    )
    if position.is_placed:
        # The one layout stands, whatever was called.
        return Layouts(position, scenario, [], 1.0)
    is_named = position.trump is not None and position.view.declarer != NORTH
    scenario = replace(scenario, calls=position.calls, named=position.trump if is_named else None)
    found = _read(position, scenario)
    if found.share < 1 / RAREST and scenario.named is not None:
        found = _read(position, replace(scenario, named=None))
        found.relaxed.append({"code": "trump_ignored"})
    return found


def _read(position: Position, usual: Scenario) -> Layouts:
    scenario, relaxed = read_calls(usual, quick=True)
    hits = tries = 0
    for deals in scenario.pilot_deals(RAREST):
        hits, tries = hits + int(np.count_nonzero(scenario.fits(deals))), tries + len(deals)
        if hits >= PILOT_HITS:
            break
    return Layouts(position, scenario, relaxed, hits / tries if tries else 1.0)


def card_players() -> dict[str, Strategy]:
    """The players that judge a card, by role."""
    return {"cards": card_player(False), "endings": card_player(True)}


def card_player(is_placed: bool) -> Player:
    return catalog.player("open-cards" if is_placed else "expert")
