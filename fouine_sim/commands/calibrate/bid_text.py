"""Ceilings and break-even bids in words, for the charts."""

from collections.abc import Iterable

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.evaluate.full_text import is_untested, nobody_to_fight
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.language import tr
from fouine_sim.report.names import bidder_name


def fights(found: Findings) -> list[Row]:
    """The ceilings that mean something: nobody fights partner for the contract."""
    return [
        row
        if "ceiling_tested" in row
        else row | {"ceiling_tested": old_results.ceiling_tested(line)}
        for name, rows in grouped(found.rows.get("ceilings", ()), "name").items()
        if not nobody_to_fight(found, name)
        for line in grouped(rows, "opponents").values()
        for row in line
    ]


def rival_bids(row: Row, name: str) -> str:
    """The range of bids that cannot be told from the chosen one, if there are others."""
    low, high = (row[name + end] or tr("pass") for end in ("_low", "_high"))
    return "" if low == high else f"{low}–{high}"


def chosen_bid(row: Row, name: str) -> str:
    chosen, others = row[name] or tr("pass"), rival_bids(row, name)
    return f"{chosen} ({others})" if others else str(chosen)


def ceiling_text(row: Row) -> str:
    if row["deals"] < FEW_DEALS:
        return "?"
    return f"{row['best_ceiling']}+" if is_untested(row) else chosen_bid(row, "best_ceiling")


def bid_range(bids: Iterable[int]) -> str:
    known = sorted(set(bids))
    if len(known) < 2:
        return str(known[0]) if known else tr("none")
    return tr("{low} to {high}", low=known[0], high=known[-1])


def partners_bidding(found: Findings) -> str:
    """For a chart that faces more than one table."""
    partner = found.run["bidder"].rpartition("+")[2]
    return tr("Your partner follows {bidder}.", bidder=bidder_name(partner))
