"""Ceilings and break-even bids in words, for the charts, the page and the text alike."""

from collections.abc import Iterable

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.evaluate.text import is_untested, nobody_to_fight
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.language import tr
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import class_title, short_name
from fouine_sim.report.sentences import sentences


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


def ceilings_table(found: Findings) -> Table:
    """Each class as a whole, whatever its trumps."""
    rows = fights(found)
    tables = list(grouped(rows, "opponents"))
    lines = []
    for name, own in grouped(rows, "name").items():
        best = {row["opponents"]: ceiling_text(row) for row in own}
        lines.append([class_title(name), *(best.get(them, tr("n/a")) for them in tables)])
    headings = (tr("Fight up to,\nagainst {them}", them=short_name(them)) for them in tables)
    return Table([tr("Hand"), *headings], lines)


def who_bids(found: Findings) -> str:
    """For a chart that faces more than one table."""
    partner = tr("Your partner’s bidding is {bidder}.", bidder=found.run["bidder"])
    return sentences(partner, about_tuned(found))


def about_tuned(found: Findings) -> str:
    name = found.rows["pocket"][0]["bidder"]
    if found.run["rules"]["auction"] == "once":
        return tr(
            "The bidder {name} was made for an auction that goes round, so it is weaker here.",
            name=name,
        )
    return tr("The bidder {name} is the best short card that comes with fouine-sim.", name=name)
