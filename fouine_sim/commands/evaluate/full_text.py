"""The tables that evaluate prints under --full."""

from fouine_sim.analysis.stats import FEW_DEALS
from fouine_sim.commands.evaluate import verdict_text
from fouine_sim.commands.evaluate.verdict_job import NEGLIGIBLE, RIGHT, TOO_HIGH, TOO_LOW
from fouine_sim.findings import Findings, Row, grouped
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.game.tricks import partner_of
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.blocks import Block, Heading, Table
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.names import class_title, table_name
from fouine_sim.report.numbers import amount, held, percent
from fouine_sim.report.sentences import sentences

MOST_NOTES = 3
UNTESTED = marked(
    "A + after a ceiling means that the opponents never bid past it in these deals, so the hand’s "
    "own limit was not reached."
)
RULINGS = {
    TOO_LOW: marked("Too low: {call} gains {cost}"),
    TOO_HIGH: marked("Too high: {call} gains {cost}"),
}


def every_table(found: Findings) -> list[Block]:
    rows = {
        name: found.rows.get(name, []) for name in ("declare", "auction", "verdicts", "lengths")
    }
    blocks: list[Block] = []
    if rows["declare"]:
        heading = Heading(tr("If you play the hand: you name trump and lead"))
        blocks += [heading, declare_table(rows["declare"])]
    if rows["auction"]:
        key = tr(
            '"Stands" is how often you end up playing at exactly that bid. "Fight up to" '
            "is how high it pays to keep outbidding these opponents, unless partner holds "
            "the bid."
        )
        heading = Heading(tr("At a real table, from any seat: the bid against passing"))
        blocks += [heading, auction_table(rows["auction"], found), sentences(key, tr(UNTESTED))]
        blocks.append(_why_missing(rows["auction"]))
    if rows["verdicts"]:
        key = tr(
            "Here you speak first, or raise, and then bid as usual. So the best call may differ "
            "from the pocket card’s. A * marks a sacrifice: a bid that you should expect to fail."
        )
        blocks += [Heading(tr("If you change one call alone")), key, _one_call_table(found)]
    for them, own in grouped(rows["lengths"], "opponents").items():
        heading = Heading(tr("By your trumps, against {them}", them=table_name(them)))
        blocks += [heading, _lengths_table(own)]
    return blocks


def _one_call_table(found: Findings) -> Table:
    columns = {
        tr("Against {them}", them=table_name(them)): rows
        for them, rows in grouped(found.rows["verdicts"], "opponents").items()
    }
    if scoring := found.rows.get("defenders"):
        columns[tr("If defenders score")] = scoring
    cells: dict[tuple[str, int], dict[str, str]] = {}
    for heading, rows in columns.items():
        for row in rows:
            cells.setdefault((row["name"], row["bid"]), {})[heading] = _ruling(row)
    lines = [
        [class_title(name), bid, *(own.get(heading, "") for heading in columns)]
        for (name, bid), own in cells.items()
    ]
    return Table([tr("Hand"), tr("Bid"), *columns], lines, 2 + len(columns))


def _best_call(row: Row) -> str:
    call = tr("pass") if row["best_call"] == "pass" else row["best_call"]
    return f"{call}{'*' if row['sacrifice'] else ''}"


def _ruling(row: Row) -> str:
    if row["best_call"] is None:
        return tr("Never came up")
    if row["verdict"] is None:
        return tr("Not allowed: {call} is best", call=_best_call(row))
    if row["verdict"] == RIGHT:
        is_close = row["cost"] >= NEGLIGIBLE or row["deals"] < FEW_DEALS
        return tr("Too close to call") if is_close else tr("Right")
    cost = amount(row, "cost", signed=False)
    return tr(RULINGS[row["verdict"]], call=_best_call(row), cost=cost)


def _lengths_table(rows: list[Row]) -> Table:
    headings = [tr("Hand"), tr("Trumps"), tr("Share of\nthe class"), tr("Bid")]
    headings += [tr("Its gain over\npassing"), tr("Best\ncall"), tr("Outbid\nup to")]
    lines = [
        [
            *(class_title(row["name"]), row["trumps"], percent(row, "share")),
            *(row["bid"], amount(row, "gain_over_pass"), *_best_calls(row)),
        ]
        for row in rows
    ]
    return Table(headings, lines)


def _best_calls(row: Row) -> tuple[str, str]:
    """The first call, and the ceiling."""
    call, ceiling = _best_call(row), row["best_ceiling"] or 0
    if row["deals"] < FEW_DEALS:
        return tr("too few"), ""
    if row["partner_holds_bid"]:
        return call, "-"
    if not ceiling or (row["best_call"] != "pass" and ceiling < row["best_call"]):
        return call, tr("no higher")
    return call, f"{ceiling}{'' if row['ceiling_tested'] else '+'}"


def declare_table(rows: list[Row]) -> Table:
    headings = [tr("Hand"), tr("Held"), tr("Bid"), tr("Makes it")]
    headings += [tr("Makes {bid}", bid=bid) for bid in (50, 55, 60)]
    headings += [tr("Points"), tr("Score\nper deal"), tr("Breaks\neven to")]
    cells = [
        [
            *(
                class_title(row["name"]),
                held(row["frequency"]),
                row["bid"],
                percent(row, "make_rate"),
            ),
            *(percent(row, f"make_rate_{bid}") for bid in (50, 55, 60)),
            amount(row, "mean_points", signed=False),
            *(amount(row, "mean_score"), _stacked(row, "break_even_bid")),
        ]
        for row in rows
    ]
    return Table(headings, cells)


def auction_table(rows: list[Row], found: Findings) -> Table:
    headings = [tr("Hand"), tr("Bid"), tr("Can bid it"), tr("Stands"), tr("Makes it")]
    headings += [tr("Your team\nplays"), tr("Your team\nmakes it")]
    headings += [tr("Gain over\npassing"), tr("Fight\nup to")]
    cells = [
        [
            *(
                class_title(row["name"]),
                row["bid"],
                _rate(row, "can_bid_rate"),
                _rate(row, "contract_rate"),
            ),
            *(percent(row, "make_rate"), _rate(row, "team_contract_rate")),
            *(percent(row, "team_make_rate"), amount(row, "gain_over_pass")),
            _ceiling(row, found),
        ]
        for row in rows
    ]
    return Table(headings, cells)


def nobody_to_fight(found: Findings, name: str) -> bool:
    """Whether partner holds the high bid at our turn, so that every ceiling means a pass."""
    auction = calls_so_far(found)
    return verdict_text.is_raise(name) or auction.declarer == partner_of(auction.seat)


def is_untested(row: Row) -> bool:
    """Whether the opponents stopped before the hand did, so that its ceiling is no limit."""
    if "ceiling_tested" in row:
        return row["ceiling_tested"] is False
    return old_results.ceiling_is_past_custom(row)


def _ceiling(row: Row, found: Findings) -> str:
    if nobody_to_fight(found, row["name"]):
        return "-"
    if is_untested(row | {"opponents": found.run["opponents"]}):
        return f"{row['best_ceiling']}+"
    return _stacked(row, "best_ceiling")


def _stacked(row: Row, name: str) -> str:
    """A bid that was chosen from the figures, above the range of those that might be right."""
    value, low, high = (row[name + end] or tr("none") for end in ("", "_low", "_high"))
    return str(value) if low == high else f"{value}\n({low}-{high})"


def _rate(row: Row, name: str) -> str:
    return tr("never") if row[name] == 0 else percent(row, name)


def _why_missing(auction: list[Row]) -> list[str]:
    shut_out = [row for row in auction if row["can_bid_rate"] == 0]
    outbid = [row for row in auction if row["can_bid_rate"] and row["make_rate"] is None]
    notes = [
        tr_n(
            "{hand}: n/a, because in {n:,} deal the calls before your turn never left room for a "
            "bid of {bid} in this situation.",
            "{hand}: n/a, because in {n:,} deals the calls before your turn never left room for a "
            "bid of {bid} in this situation.",
            row["deals"],
            hand=class_title(row["name"]),
            bid=row["bid"],
        )
        for row in shut_out
    ]
    if len(shut_out) > MOST_NOTES:
        notes = [
            tr('Where "Can bid it" is never, the calls before your turn never left room for it.')
        ]
    if len(outbid) > MOST_NOTES:
        return [*notes, tr("A bid that never stood has no make rate: someone always went higher.")]
    return notes + [
        tr(
            "{hand}: a bid of {bid} never stood, so it has no make rate of its own. Someone always "
            "went higher: partner ended as declarer {rate} of the time.",
            hand=class_title(row["name"]),
            bid=row["bid"],
            rate=percent(row, "partner_contract_rate"),
        )
        for row in outbid
    ]
