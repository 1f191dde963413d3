"""Is this bidder well calibrated? The contracts that it really buys."""

from fouine_sim.report.charts import curves, style, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, Listing, estimate
from fouine_sim.report.charts.sheet import SITUATION, Chart, swatch
from fouine_sim.report.layout import percent, plural
from fouine_sim.studies.result import Findings, Row

FEWEST = 30  # contracts, for a make rate worth printing


def chart(found: Findings) -> Chart | None:
    rows = found.rows.get("contracts", [])
    if not (bought := [row for row in rows if row["contracts"]]):
        return None
    highest = max(row["bid"] for row in bought)
    shares = scale(curves.extent(bought, "share"), share=True, steps=4)
    bidders = words.grouped(rows, "bidder")
    listing = Listing(shares, ("Share", "Made"), bars=True)
    panels = [
        listing.panel(
            f"{bidder}, facing {own[0]['opponents']}",
            f"{plural(sum(row['contracts'] for row in own), 'contract')} in "
            f"{plural(2 * own[0]['deals'], 'auction')}",
            [_line(row) for row in own if row["bid"] <= highest],
            "Share of its contracts",
        )
        for bidder, own in bidders.items()
    ]
    findings = [_record(bidder, own) for bidder, own in bidders.items()]
    return Chart(
        "Is this way of bidding well calibrated?",
        f"Bidder {'; '.join(findings)}",
        "The contracts that each bidder buys: how many at each level, and how many it makes",
        panels,
        rows,
        "A high make rate is not the aim: a bidder that makes nearly everything may be leaving "
        "contracts to the other side. Each deal is played twice, with the teams swapped. The line "
        "at the end of a bar is the 95% interval of its share."
        + (
            f" Neither buys above {highest}."
            if highest < rows[-1]["bid"] and len(panels) > 1
            else ""
        ),
        {"Made": swatch(style.BLUE), "Failed": swatch(style.PALE_ORANGE)},
        ignores=("bidder", "opponents", *SITUATION),
    )


def _line(row: Row) -> Line:
    share = words.whole_percent(row["share"]) if row["contracts"] else "never"
    thin = "too few" if row["contracts"] else "–"
    made = percent(row, "make_rate") if row["contracts"] >= FEWEST else thin
    return Line(
        f"At {row['bid']}", estimate(row, "share"), [share, made], made=row["make_rate"] or 0
    )


def _record(bidder: str, rows: list[Row]) -> str:
    if not (contracts := sum(row["contracts"] for row in rows)):
        return f"{words.short(bidder)} buys nothing"
    made = sum(row["contracts"] * (row["make_rate"] or 0) for row in rows) / contracts
    bought = words.whole_percent(contracts / (2 * rows[0]["deals"]))
    return f"{words.short(bidder)} wins {bought} of auctions and makes {words.whole_percent(made)}"
