"""The pocket card for a table and its house rules, and what a card gains at each table."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from fouine_sim import catalog
from fouine_sim.analysis.duplicate import DuplicateJob, rates_of
from fouine_sim.analysis.pocket.grid import Grid
from fouine_sim.analysis.pocket.search import GridSearch
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.engine.seating import Partners, Seat, Seating
from fouine_sim.findings import Row
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import NORTH, SOUTH
from fouine_sim.language import tr
from fouine_sim.options.lineup import Lineup, Side, cost_of
from fouine_sim.runner.gathering import RowSource
from fouine_sim.runner.jobs import Tally
from fouine_sim.runner.study import Study
from fouine_sim.strategy.kinds import Bidder

# A search takes the run's deals, within these bounds. A slow bidder gets fewer, down to the last.
MOST_DEALS, FEW_DEALS, FEWEST_DEALS = 100_000, 20_000, 2000


def table_of(bidders: Sequence[Bidder]) -> Seating:
    """Whatever North bids. `club` plays, since a better player would take minutes."""
    seating = Seating(tuple(bidders), (catalog.player("club"),) * 4)
    return seating.with_bidder(NORTH, bidders[SOUTH])


def standard_tables() -> dict[str, Seating]:
    return {name: table_of([catalog.built_in_bidder(name)] * 4) for name in catalog.TABLES}


def with_the_standard(lineup: Lineup) -> dict[str, Seating]:
    """The lineup's table by its name, and then the other standard ones."""
    own, standard = table_of(lineup.seating.bidders), standard_tables()
    name = next((name for name, each in standard.items() if each == own), None)
    if name is None:
        name = "+".join(dict.fromkeys(lineup.names[each] for each in lineup.seating.bidders[1:]))
        name += " (2)" if name in standard else ""
    return {name: own} | standard


def built_in_grid(rules: Rules) -> Grid | None:
    """If one was made for these rules."""
    is_other = rules.once or rules.dealer_must_bid or rules.reads_score
    return None if is_other else _nearest_grid(rules)


def _nearest_grid(rules: Rules) -> Grid:
    card = catalog.built_in(catalog.pocket_for(rules))
    grid = Grid.of(parse_card(catalog.card_text(card)))
    assert grid
    return grid


def grid_for(lineup: Lineup, rules: Rules, study: Study, deals: int) -> Grid:
    """The built-in card, if it was made for this table and these rules. Else one is searched."""
    table, grid = table_of(lineup.seating.bidders), built_in_grid(rules)
    if grid and table in standard_tables().values():
        return grid
    return searched_grid(table, rules, study, min(max(deals, FEW_DEALS), MOST_DEALS))


def weighed(table: Seating) -> list[Seating]:
    """What a card for this table is judged at. The others count in case it turns out otherwise."""
    return [table, table, *(each for each in standard_tables().values() if each != table)]


def searched_grid(table: Seating, rules: Rules, study: Study, deals: int) -> Grid:
    study.runner.progress.stage(tr("Searching for a pocket card"))
    deals = max(deals // max(map(cost_of, table.bidders)), min(deals, FEWEST_DEALS))
    search = GridSearch(study.runner, weighed(table), rules, study.seed, deals)
    return search.best(_nearest_grid(rules))


def gain_sources(
    card: WrittenCard, tables: Mapping[str, Seating], rules: Rules, seed: int, deals: int
) -> Iterator[RowSource]:
    """The margin that `compare` gives for the card with a partner from each table, over it."""
    # A checkpoint that is given more deals may come to another card.
    bidder, unnamed = card.bidder(), replace(card, name="", description="")
    label = hashlib.sha256(unnamed.toml().encode()).hexdigest()[:20]
    for name, table in tables.items():
        ours = Partners(Seat(bidder, table.players[NORTH]), table.partners(0).second)
        job = DuplicateJob(Side(ours, label), Side(table.partners(1), name), rules, seed)
        yield RowSource(job, deals, ("pocket_gains",), [name], partial(_gain_rows, job))


def _gain_rows(job: DuplicateJob, tally: Tally) -> dict[str, list[Row]]:
    """With how often the card's side declares, and makes it."""
    row: Row = {"table": job.b.name, "deals": int(tally["states"].sum())}
    declares, makes = rates_of(tally["states"], side=0)
    row |= job.margin(tally).columns("gain")
    return {"pocket_gains": [row | declares.columns("declare_rate") | makes.columns("make_rate")]}
