"""Does the answer depend on how well we play?"""

from fouine_sim.report.charts import curves, words
from fouine_sim.report.charts.pane import scale
from fouine_sim.report.charts.rows import Line, dot_key, estimate, listing
from fouine_sim.report.charts.sheet import Chart
from fouine_sim.report.context import OPEN_CARDS, title
from fouine_sim.report.layout import plural
from fouine_sim.studies.result import Findings, Row

# A row with under a tenth of the deals of the fullest says so, and does not set the scale.
THIN = 10


def chart(found: Findings) -> Chart | None:
    if not (rows := found.rows.get("players")):
        return None
    at_table = any(row["auction_deals"] for row in rows)
    name, deals = ("gain_over_pass", "auction_deals") if at_table else ("mean_score", "deals")
    label = "Gain over passing" if at_table else "Score per deal"
    classes = words.grouped(rows, "name")
    full = {each: max(row[deals] for row in own) for each, own in classes.items()}
    solid = [row for row in rows if THIN * row[deals] >= full[row["name"]]]
    shared = scale([*curves.extent(solid, name), *(row[name] for row in rows)], steps=4)
    panels, every = [], []
    for each, own in classes.items():
        made = own[0]["make_rate"] is not None
        lines = [_line(row, name, 0 if row in solid else row[deals], made) for row in own]
        heading = title(each) + ("" if words.is_raise(each) else f", bidding {own[0]['bid']}")
        titles = ["Gain" if at_table else "Score", *["Made"] * made]
        panels.append(listing(heading, "", lines, shared, label, titles=titles))
        every += lines
    return Chart(
        "Does the answer depend on how well we play?",
        _finding(list(classes.values()), name),
        f"{label} for each bid, in points, with each kind of player in all four seats",
        panels,
        rows,
        "Lines are 95% intervals, and an arrow means that one runs off the chart. Slow players get "
        "fewer deals, so their lines are long. “Made” is how often the bid is made if you play the "
        "hand." + f" The player {OPEN_CARDS}" * any(row["player"] == "open-cards" for row in rows),
        dot_key(every, *(("Beats passing", "Worse") if at_table else ("Scores", "Loses"))),
    )


def _line(row: Row, name: str, few_deals: int, made: bool) -> Line:
    asides = ["sees all hands"] * (row["player"] == "open-cards")
    asides += [plural(few_deals, "deal")] * bool(few_deals)
    value = "n/a" if row[name] is None else f"{row[name]:+.1f}".replace("-", "−")
    cells = [value, words.whole_percent(row["make_rate"])] if made else [value]
    return Line(row["player"], estimate(row, name), cells, ", ".join(asides))


def _finding(classes: list[list[Row]], name: str) -> str:
    sides = [{words.side(row, name) for row in own} - {0} for own in classes]
    turning = [own[0]["name"] for own, seen in zip(classes, sides, strict=True) if len(seen) == 2]
    if len(turning) == 1:
        return f"Card play overturns one verdict: {words.mention(turning[0])}"
    if turning:
        return f"Card play overturns {len(turning)} of the {len(classes)} verdicts"
    if not any(sides):
        return "It is too close to call under every player"
    return "No verdict is clearly overturned by better or worse card play"
