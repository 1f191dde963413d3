"""The findings of simulate, in words."""

from fouine_sim.findings import DealTable, Findings, Row
from fouine_sim.hands.expressions.french_words import as_spoken
from fouine_sim.hands.notation import shown
from fouine_sim.language import tr, tr_n
from fouine_sim.report.blocks import Block, Table, Verbatim
from fouine_sim.report.command_line import command_line
from fouine_sim.report.deals import cells_shown
from fouine_sim.report.footer import assumptions

DEALS_SHOWN = 5


def simulation(found: Findings) -> list[Block]:
    run, notes = found.run, assumptions(found)
    if run.get("hand"):
        notes.insert(0, tr("North holds: {hand}.", hand=shown.cards(as_spoken(run["hand"]))))
    if run.get("all_contracts"):
        notes.append(tr("In points_N_S and the like, that seat declares without an auction."))
    notes.append(tr("One record a deal, seed {seed}.", seed=run["seed"]))
    opening = _first_deals(found) if isinstance(found, DealTable) else _written(run)
    return [*opening, " ".join(notes)]


def _first_deals(found: DealTable) -> list[Block]:
    columns = {
        tr("Deal"): "deal",
        tr("Dealer"): "dealer",
        tr("Calls"): "calls",
        tr("Declarer"): "declarer",
        tr("Trump"): "trump",
        tr("Bid"): "bid",
        tr("Points"): "points",
    }
    cells = [cells_shown(row, columns.values()) for row in found.deals[:DEALS_SHOWN].to_pylist()]
    return [
        tr_n(
            "Played {n:,} deal. It is in this result's table deals.",
            "Played {n:,} deals. They are in this result's table deals, which begins:",
            len(found.deals),
        ),
        Table(list(columns), cells, 5),
        tr("Its columns are: {names}.", names=", ".join(found.deals.column_names)),
    ]


def _written(run: Row) -> list[Block]:
    return [
        tr_n(
            "Wrote {n:,} deal to {path}. To see it:",
            "Wrote {n:,} deals to {path}. To see one:",
            run["deals"],
            path=run["out"],
        ),
        Verbatim(command_line(["fouine-sim", "replay", run["out"], "--deal", run["first"]])),
    ]
