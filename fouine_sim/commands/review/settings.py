"""What review is asked."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from fouine_sim import catalog
from fouine_sim.analysis.positions.layouts import card_players
from fouine_sim.commands.review.people import PARTS
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError
from fouine_sim.findings import Row
from fouine_sim.formats.notebooks.notebook import Notebook, read_notebook
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Lineup, LineupOptions, source_of
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample
from fouine_sim.report.refusals import in_each_language, nothing_readable, refusals_in_words
from fouine_sim.strategy.kinds import Strategy

LAYOUTS = 6000
# The kinds of decision that --only may ask for.
ONLY_KINDS = {"calls": PARTS["bidding"], "cards": PARTS["play"]}


@dataclass(frozen=True, kw_only=True)
class ReviewSettings(DealingSettings):
    command = "review"
    argument = "notebook"
    # More layouts would change the picking of each best choice, so they ask another question.
    sizes = ()
    # The deals count by their digest.
    incidental = ("notebook",)

    path: str
    notebook: Notebook
    refused_in: dict[str, list[Row]]  # by language
    lineup: Lineup
    # Unless --bidder is named: how the seat judged bids, under each deal's own rules.
    reader_for: Callable[[Rules], str] | None
    only: str | None

    @classmethod
    def read(
        cls,
        file: object,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
        *,
        only: object = None,
    ) -> "ReviewSettings":
        if (path := read.file(file, "notebook")) is None:
            raise InputError(
                tr("Name a notebook or a log to review. For one to start from, use --example FILE.")
            )
        sample = Sample.read(deals, seed, usual=LAYOUTS)
        part = None if only is None else read.choice(only, "only", ONLY_KINDS)
        notebook = read_notebook(path, rules)
        if not notebook.deals:
            raise nothing_readable(path, notebook.refused)
        refused_in = in_each_language(notebook.refused, path, rules)
        if part == "cards" and not any(deal.cards for deal in notebook.deals):
            cause = tr("{path} has no play to judge. Drop --only cards.", path=path)
            raise InputError("\n".join([cause, *refusals_in_words(notebook.refused)]))
        if len(own := {deal.rules for deal in notebook.deals}) == 1:
            (rules,) = own
        reader_for = catalog.tuned_for if named.table is None else catalog.pocket_for
        reader = catalog.built_in_bidder(reader_for(rules))
        return cls(
            path=path,
            notebook=notebook,
            refused_in=refused_in,
            rules=rules,
            sample=sample,
            machine=machine,
            lineup=Lineup.read(named.seated(reader), f"{reader.name}+customary", "customary"),
            reader_for=reader_for if named.bidder is None else None,
            only=part,
        )

    @functools.cached_property
    def seatings(self) -> dict[Rules, Seating]:
        """For each set of rules that a deal has. The seat judged is North."""
        usual, found = self.lineup.seating, {}
        for rules in dict.fromkeys(deal.rules for deal in self.notebook.deals):
            found[rules] = usual
            if self.reader_for and self.reader_for(rules) != self.reader_for(self.rules):
                found[rules] = usual.with_bidder(0, catalog.built_in_bidder(self.reader_for(rules)))
        return found

    @property
    def other_bidders(self) -> dict[str, Strategy]:
        """Those that stand in for the lineup's, under some deal's rules."""
        bidders = (
            each.bidders[0] for each in self.seatings.values() if each != self.lineup.seating
        )
        return {each.name: each for each in bidders}

    def options(self) -> RunRecord:
        own: RunRecord = {"notebook": self.path} | ({"only": self.only} if self.only else {})
        return own | super().options() | self.lineup.options()

    def in_a_repeat(self) -> RunRecord:
        if self.other_bidders and self.reader_for is catalog.pocket_for:
            return {"bidder": None, "opponents": None, "table": source_of(self.lineup.theirs)}
        return {"bidder": None} if self.other_bidders else {}

    def strategies_by_role(self) -> dict[str, Strategy]:
        return self.lineup.strategies_by_role() | self.other_bidders | card_players()
