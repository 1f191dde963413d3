"""Does the answer depend on how well we play?"""

from fouine_sim.analysis.stats import Estimate
from fouine_sim.findings import Findings, Row
from fouine_sim.language import numerals, tr
from fouine_sim.report import words
from fouine_sim.report.charts import curves
from fouine_sim.report.charts.drawing import Chart
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import EstimateLine, Listing, dot_key, estimate
from fouine_sim.report.context import hand_and_bid

# A row with under a tenth of the deals of the fullest says so, and does not set the scale.
THIN = 10
FEWEST = 15  # deals, for a figure worth printing
# An estimate with a wider margin than this, in points, is written without decimals.
ROUGH = 5
# An estimate that cannot be told from zero says something only if its margin is within this.
NEAR = 2


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("players")):
        return None
    at_table = any(row["auction_deals"] for row in rows)
    name, deals = ("gain_over_pass", "auction_deals") if at_table else ("mean_score", "deals")
    label = tr("Gain over passing") if at_table else tr("Score per deal")
    classes = words.grouped(rows, "name")
    full = {each: max(row[deals] for row in own) for each, own in classes.items()}
    solid = [row for row in rows if THIN * row[deals] >= full[row["name"]]]
    shown = [row for row in rows if row[deals] >= FEWEST and row[f"{name}_high"] is not None]
    shared = scale([*curves.extent(solid, name), *(row[name] for row in shown)], steps=4)
    made = any(row["make_rate"] is not None for row in rows)
    listing = Listing(shared, [tr("Gain") if at_table else tr("Score"), *[tr("Made")] * made])
    panels = []
    for each, own in classes.items():
        lines = [
            _line(row, name, 0 if row in solid else row[deals], made, row in shown) for row in own
        ]
        panels.append(listing.panel(hand_and_bid(each, own[0]["bid"]), "", lines, label))
    return Chart(
        tr("Does the answer depend on how well we play?"),
        _finding(rows, name, deals),
        tr(
            "{figure} for each bid, in points, with each kind of player in all four seats",
            figure=label,
        ),
        panels,
        rows,
        words.sentences(
            tr(
                "Lines are 95% intervals, and an arrow means that one runs off the chart. Slow "
                "players get fewer deals, so their lines are long. “Made” is how often the bid is "
                "made if you play the hand."
            ),
            tr("The player open-cards sees all four hands, which no real player can.")
            if any(row["player"] == "open-cards" for row in rows)
            else "",
        ),
        dot_key(
            listing.lines,
            *((tr("Beats passing"), tr("Worse")) if at_table else (tr("Scores"), tr("Loses"))),
        ),
        ignores=("player",),
    )


def _line(row: Row, name: str, few_deals: int, made: bool, shown: bool) -> EstimateLine:
    asides = [tr("sees all hands")] * (row["player"] == "open-cards")
    asides += [words.deals(few_deals, few_deals)] * bool(few_deals)
    if not shown:
        return EstimateLine(row["player"], Estimate(), [tr("too few"), *["–"] * made], asides)
    rough = row[f"{name}_high"] - row[name] > ROUGH
    written = "≈{:+.0f}" if rough else "{:+.1f}"
    value = numerals(written.format(row[name])).replace("-", "−")
    rate = "–" if row["make_rate"] is None else words.whole_percent(row["make_rate"])
    return EstimateLine(row["player"], estimate(row, name), [value, *[rate] * made], asides)


def _finding(rows: list[Row], name: str, deals: str) -> str:
    """It speaks only of players whose every figure is clear of zero, or known to be near it."""

    def is_known(row: Row) -> bool:
        if row[deals] < words.FEW_DEALS or row[f"{name}_high"] is None:
            return False
        return bool(words.side(row, name)) or row[f"{name}_high"] - row[name] <= NEAR

    classes = words.grouped(filter(is_known, rows), "name")
    sides = {each: {words.side(row, name) for row in own} - {0} for each, own in classes.items()}
    turning = [each for each, seen in sides.items() if len(seen) == 2]
    if len(turning) == 1:
        against = [row["player"] for row in classes[turning[0]] if words.side(row, name) < 0]
        players = words.listed([words.short(player) for player in against])
        hand = words.mention(turning[0])
        return tr(
            "One bid depends on card play: {hand} loses with {players} play",
            hand=hand,
            players=players,
        )
    if turning:
        return tr(
            "Card play decides whether {some} of the {all} bids pay",
            some=len(turning),
            all=len(words.grouped(rows, "name")),
        )
    everyone = words.grouped(rows, "player")
    known = [words.short(player) for player, own in everyone.items() if all(map(is_known, own))]
    unknown = [words.short(each) for each in everyone if words.short(each) not in known]
    if len(known) < 2:
        return tr("There are too few deals to say whether card play matters")
    alike = tr("The same bids pay with {players} play", players=words.listed(known))
    if not unknown:
        return alike
    return f"{alike}. {tr('For {players}, there are too few deals', players=words.listed(unknown))}"
