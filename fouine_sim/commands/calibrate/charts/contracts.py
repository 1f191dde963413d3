"""Is this bidder well calibrated? The contracts that it really buys."""

from fouine_sim.commands.calibrate.charts.shared import SITUATION, swatch
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import tr, tr_n
from fouine_sim.report.charts import style
from fouine_sim.report.charts.drawing import Chart
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, estimate
from fouine_sim.report.charts.scales import extent, scale
from fouine_sim.report.names import bidder_name, table_name
from fouine_sim.report.numbers import percent, whole_percent
from fouine_sim.report.sentences import capitalised, sentences

FEWEST = 30  # contracts, for a make rate worth printing


def chart(found: Findings) -> Chart | None:
    rows = found.rows.get("contracts", [])
    if not (bought := [row for row in rows if row["contracts"]]):
        return None
    highest = max(row["bid"] for row in bought)
    shares = scale(extent(bought, "share"), share=True, steps=4)
    bidders = grouped(rows, "bidder")
    listing = EstimateList(shares, (tr("Share"), tr("Made")), bars=True)
    panels = [
        listing.panel(
            capitalised(
                tr(
                    "{bidder}, facing {them}",
                    bidder=bidder_name(bidder),
                    them=table_name(own[0]["opponents"]),
                )
            ),
            tr_n(
                "{n:,} contract in {auctions:,} auctions",
                "{n:,} contracts in {auctions:,} auctions",
                sum(row["contracts"] for row in own),
                auctions=2 * own[0]["deals"],
            ),
            [_line(row) for row in own if row["bid"] <= highest],
            tr("Share of its contracts"),
        )
        for bidder, own in bidders.items()
    ]
    findings = [_record(bidder, own) for bidder, own in bidders.items()]
    return Chart(
        question=tr("Is this way of bidding well calibrated?"),
        title=capitalised("; ".join(findings)),
        subtitle=tr(
            "The contracts that each way of bidding buys at each level, and how many it makes"
        ),
        panels=panels,
        rows=rows,
        caption=sentences(
            tr(
                "A high make rate is not the aim: a side that makes nearly everything may be "
                "leaving contracts to the other side. Each deal is played twice, with the teams "
                "swapped. The line at the end of a bar is the 95% interval of its share."
            ),
            tr("Neither buys above {bid}.", bid=highest)
            if highest < rows[-1]["bid"] and len(panels) > 1
            else "",
        ),
        key={tr("Made"): swatch(style.BLUE), tr("Failed"): swatch(style.PALE_ORANGE)},
        ignores=("bidder", "opponents", *SITUATION),
    )


def _line(row: Row) -> EstimateLine:
    share = whole_percent(row["share"]) if row["contracts"] else tr("never")
    thin = tr("too few") if row["contracts"] else "–"
    made = percent(row, "make_rate") if row["contracts"] >= FEWEST else thin
    return EstimateLine(
        tr("At {bid}", bid=row["bid"]),
        estimate(row, "share"),
        [share, made],
        made=row["make_rate"] or 0,
    )


def _record(bidder: str, rows: list[Row]) -> str:
    if not (contracts := sum(row["contracts"] for row in rows)):
        return tr("{name} buys nothing", name=bidder_name(bidder))
    made = sum(row["contracts"] * (row["make_rate"] or 0) for row in rows) / contracts
    bought = whole_percent(contracts / (2 * rows[0]["deals"]))
    return tr(
        "{name} wins {bought} of auctions and makes {made}",
        name=bidder_name(bidder),
        bought=bought,
        made=whole_percent(made),
    )
