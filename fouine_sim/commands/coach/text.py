"""The findings of coach."""

from fouine_sim.commands.coach.web_app import is_one_file
from fouine_sim.findings import Findings, Row
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.blocks import Block
from fouine_sim.report.footer import house_rules, who_bids
from fouine_sim.report.numbers import amount

TABLES = {
    "custom": marked("Table by custom"),
    "stubborn": marked("Table that fights back"),
    "well": marked("Table of experts"),
    "own": marked("My own table"),
}
ONE_FILE = marked(
    "Wrote {path}. Send it to your phone, and open it in a browser. An iPhone cannot run one "
    "file: for that, give --out a folder."
)
WEB_APP = marked(
    "Wrote a web app in {path}. Put that folder on a web site with https, open it on your phone, "
    "and add it to the home screen."
)
# A first choice that loses more than this, in points, is not advice to rely on.
SOUND = 2


def exactness(row: Row) -> list[str]:
    """What the check of one table found."""
    if not row["positions"]:
        return [tr("It has too few deals to be checked, so do not rely on it.")]
    lines = [
        tr_n(
            "Checked by simulation on {n:,} position, at 0 to 0, the first choice lost at most "
            "{loss} points.",
            "Checked by simulation on {n:,} positions, at 0 to 0, the first choice lost at most "
            "{loss} points on average.",
            row["positions"],
            loss=amount(row, "loss_at_most", signed=False),
        )
    ]
    if row["gain_error"] is not None:
        lines.append(tr("A gain is typically off by {off:.1f} points.", off=row["gain_error"]))
    if row["make_rate_error"] is not None:
        off = 100 * row["make_rate_error"]
        lines.append(tr("A chance is typically off by {off:.0f} in 100.", off=off))
    if row["loss_at_most"] > SOUND:
        lines.append(tr("That is rough: make the page again with more --deals."))
    return lines


def coaching(found: Findings) -> list[Block]:
    run = found.run
    opening = tr(ONE_FILE if is_one_file(run["out"]) else WEB_APP, path=run["out"])
    tables = [
        tr("{table}. {check}", table=tr(TABLES[row["name"]]), check=" ".join(exactness(row)))
        for row in found.rows["accuracy"]
    ]
    first = found.rows["accuracy"][0]
    notes = [tr("Card play: {player}.", player=run["player"])]
    if run["bidder"] is not None:
        notes.append(who_bids(first["bidder"], first["opponents"]))
    notes.append(house_rules(run))
    notes.append(
        tr_n(
            "{n:,} deal, seed {seed}.",
            "{n:,} deals, seed {seed}.",
            first["deals"],
            seed=run["seed"],
        )
    )
    return [opening, tables, " ".join(notes)]
