"""Does the answer depend on how well we play?"""

from fouine_sim.analysis.stats import FEW_DEALS, Estimate, sign
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.language import marked, numerals, tr
from fouine_sim.report.charts.drawing import Chart
from fouine_sim.report.charts.estimates import EstimateLine, EstimateList, dot_key, estimate
from fouine_sim.report.charts.scales import extent, scale
from fouine_sim.report.names import class_mention, class_title, short_name
from fouine_sim.report.numbers import whole_percent, with_minus_sign
from fouine_sim.report.sentences import capitalised, deal_count, listed, sentences

# A row with under a tenth of the deals of the fullest says so, and does not set the scale.
THIN = 10
FEWEST = 15  # deals, for a figure worth printing
# An estimate with a wider margin than this, in points, is written without decimals.
ROUGH = 5
# An estimate that cannot be told from zero says something only if its margin is within this.
NEAR = 2
PLAYERS = {
    "random": marked("random play"),
    "club": marked("rules of thumb"),
    "expert": marked("trained play"),
    "search": marked("looking ahead"),
    "open-cards": marked("all hands seen"),
}


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("players")):
        return None
    at_table = any(row["auction_deals"] for row in rows)
    name, deals = ("gain_over_pass", "auction_deals") if at_table else ("mean_score", "deals")
    label = tr("Gain over passing") if at_table else tr("Score per deal")
    classes = grouped(rows, "name")
    full = {each: max(row[deals] for row in own) for each, own in classes.items()}
    solid = [row for row in rows if THIN * row[deals] >= full[row["name"]]]
    shown = [row for row in rows if row[deals] >= FEWEST and row[f"{name}_high"] is not None]
    shared = scale([*extent(solid, name), *(row[name] for row in shown)], steps=4)
    made = any(row["make_rate"] is not None for row in rows)
    first = tr("Gain") if at_table else tr("Score")
    listing = EstimateList(shared, [first, tr("Made")] if made else [first])
    panels = []
    for each, own in classes.items():
        lines = [
            _line(row, name, 0 if row in solid else row[deals], made, row in shown) for row in own
        ]
        panels.append(listing.panel(_heading(each, own[0]["bid"]), "", lines, label))
    return Chart(
        question=tr("Does the answer depend on how well we play?"),
        title=_title(rows, name, deals),
        subtitle=tr(
            "{figure} for each bid, in points, with each kind of player in all four seats",
            figure=label,
        ),
        panels=panels,
        rows=rows,
        caption=sentences(
            tr(
                "Lines are 95% intervals, and an arrow means that one runs off the chart. Slow "
                "players get fewer deals, so their lines are long. “Made” is how often the bid is "
                "made if you play the hand."
            ),
        ),
        key=dot_key(
            listing.lines,
            *((tr("Beats passing"), tr("Worse")) if at_table else (tr("Scores"), tr("Loses"))),
        ),
        ignores=("player",),
    )


def _play(player: str) -> str:
    return tr(PLAYERS[player]) if player in PLAYERS else short_name(player)


def _heading(name: str, bid: int) -> str:
    """A raise has its bid in its name already."""
    if name.startswith(f"raise-to-{bid}"):
        return class_title(name)
    return tr("{hand}, bidding {bid}", hand=class_title(name), bid=bid)


def _line(row: Row, name: str, few_deals: int, made: bool, shown: bool) -> EstimateLine:
    label = capitalised(_play(row["player"])) if row["player"] in PLAYERS else row["player"]
    asides = [deal_count(few_deals, few_deals)] if few_deals else []
    if not shown:
        cells = [tr("too few"), "–"] if made else [tr("too few")]
        return EstimateLine(label, Estimate(), cells, asides)
    rough = row[f"{name}_high"] - row[name] > ROUGH
    written = "≈{:+.0f}" if rough else "{:+.1f}"
    value = with_minus_sign(numerals(written.format(row[name])))
    rate = "–" if row["make_rate"] is None else whole_percent(row["make_rate"])
    return EstimateLine(label, estimate(row, name), [value, rate] if made else [value], asides)


def _side(row: Row, name: str) -> int:
    return sign(row[f"{name}_low"], row[f"{name}_high"])


def _title(rows: list[Row], name: str, deals: str) -> str:
    """It speaks only of players whose every figure is clear of zero, or known to be near it."""

    def is_known(row: Row) -> bool:
        if row[deals] < FEW_DEALS or row[f"{name}_high"] is None:
            return False
        return bool(_side(row, name)) or row[f"{name}_high"] - row[name] <= NEAR

    classes = grouped(filter(is_known, rows), "name")
    sides = {each: {_side(row, name) for row in own} - {0} for each, own in classes.items()}
    turning = [each for each, seen in sides.items() if len(seen) == 2]
    if len(turning) == 1:
        against = [row["player"] for row in classes[turning[0]] if _side(row, name) < 0]
        players = listed([_play(player) for player in against])
        hand = class_mention(turning[0])
        return tr(
            "One bid depends on card play: {hand} loses with {players}",
            hand=hand,
            players=players,
        )
    if turning:
        return tr(
            "Card play decides whether {some} of the {all} bids pay",
            some=len(turning),
            all=len(grouped(rows, "name")),
        )
    everyone = grouped(rows, "player")
    known = [_play(player) for player, own in everyone.items() if all(map(is_known, own))]
    unknown = [_play(each) for each in everyone if _play(each) not in known]
    if len(known) < 2:
        return tr("There are too few deals to say whether card play matters")
    alike = tr("The same bids pay with {players}", players=listed(known))
    if not unknown:
        return alike
    return f"{alike}. {tr('For {players}, there are too few deals', players=listed(unknown))}"
