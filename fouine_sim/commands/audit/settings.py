"""What audit is asked."""

from dataclasses import dataclass
from pathlib import Path

from fouine_sim import catalog
from fouine_sim.catalog.teams import Team, beside, team_named
from fouine_sim.commands.audit import mending
from fouine_sim.commands.audit.leak import Leak
from fouine_sim.commands.audit.search import MOST_LEAKS
from fouine_sim.engine.play import reads_auction
from fouine_sim.engine.seating import Seating
from fouine_sim.errors import InputError
from fouine_sim.game.auction import PASS
from fouine_sim.game.rules import Rules
from fouine_sim.language import tr
from fouine_sim.options import values as read
from fouine_sim.options.lineup import Finder, Lineup, LineupOptions, cost_of
from fouine_sim.options.settings import DealingSettings, Machine, RunRecord, Sample, note_no_matches
from fouine_sim.strategy.kinds import Bidder, Strategy

DEALS = 2_000_000
# Players who read the calls must play a deal again for each auction that is tried on it.
REPLAYING_COST = 8


@dataclass(frozen=True, kw_only=True)
class AuditSettings(DealingSettings):
    command = "audit"
    argument = "bidder"
    # The deals are part of the question: more of them would be another search, not a longer one.
    sizes = ()
    incidental = ("out",)

    out: str | None
    lineup: Lineup
    has_partner: bool  # whether one was named, who then stays as they are
    card: str | None  # the audited bidder's text, if it is a card that can take more rules
    slowed_by: str | None  # the strategy for whose sake the default number of deals was cut

    @classmethod
    def read(
        cls,
        named: LineupOptions,
        rules: Rules,
        machine: Machine,
        deals: object,
        seed: object,
        *,
        partner_bidder: object = None,
        out: object = None,
    ) -> "AuditSettings":
        table = named.table_alone(opponents=named.opponents, partner_bidder=partner_bidder)
        if table is not None and named.bidder is not None:
            named = named._replace(bidder=beside(named.bidder, table), opponents=Team(table))
        path, lineup = read.out(out, may_be_card=True), _lineup(named, partner_bidder)
        writes_card = path is not None and Path(path).suffix.lower() == ".toml"
        note_no_matches(rules)
        cost, slowest = _cost(lineup.seating)
        return cls(
            out=path,
            lineup=lineup,
            has_partner=partner_bidder is not None or team_named(named.bidder).second is not None,
            card=_card(lineup.ours.partners.first.bidder, writes_card),
            slowed_by=slowest.name if cost > 1 and deals is None else None,
            rules=rules,
            sample=Sample.read(deals, seed, usual=max(DEALS // cost, 1)),
            machine=machine,
        )

    @property
    def bidder(self) -> Bidder:
        return self.lineup.ours.partners.first.bidder

    def options(self) -> RunRecord:
        options = {"out": self.out} | super().options() | self.lineup.options()
        # A team of two alike goes by one name, which alone would have both seats mended.
        if self.has_partner and len(set(self.lineup.ours.partners)) == 1:
            options["partner_bidder"] = options["bidder"]
        return options

    def strategies_by_role(self) -> dict[str, Strategy]:
        tables = {f"table {name}": catalog.built_in(name) for name in catalog.TABLES}
        return self.lineup.strategies_by_role() | tables


def _lineup(named: LineupOptions, partner: object) -> Lineup:
    name, them = named.bidder, named.opponents
    if name is None:
        raise InputError(tr("Name the bidder to audit, as in: fouine-sim audit customary"))
    team = team_named(name)
    if partner is not None and team.second is not None:
        raise InputError(
            tr("The team names a partner already. Give a team or --partner-bidder, but not both.")
        )
    with Finder(named.effort) as find:
        us = team if partner is None else Team(team.first, partner)
        return find.lineup(
            find.player(named.player), us, Team(team.first) if them is None else them
        )


def _cost(seating: Seating) -> tuple[int, Strategy]:
    """Roughly, in audits with `club`; and the strategy that costs most."""
    costs: dict[Strategy, int] = {
        each: cost_of(each) for each in (*seating.players, *seating.bidders)
    }
    for player in dict.fromkeys(seating.players):
        costs[player] *= REPLAYING_COST if reads_auction([player]) else 1
    slowest = max(costs, key=costs.__getitem__)
    return costs[slowest], slowest


def _card(bidder: Bidder, is_needed: bool) -> str | None:
    try:
        text = mending.own_text(bidder)
        mending.with_rules(text, [Leak(PASS).written] * MOST_LEAKS, [""] * MOST_LEAKS)
    except InputError as error:
        if not is_needed:
            return None
        advice = tr("So --out cannot be a .toml. Without one, the audit still lists the rules.")
        raise InputError(f"{error} {advice}") from None
    return text
