"""The findings of evaluate, in words."""

from fouine_sim.commands.evaluate import length_text, verdict_text
from fouine_sim.findings import Findings, Row
from fouine_sim.formats.old_releases import results as old_results
from fouine_sim.game.auction import min_bid
from fouine_sim.game.tricks import partner_of
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.blocks import Block, Heading, Table
from fouine_sim.report.deals import calls_so_far
from fouine_sim.report.footer import footer, precision_missed
from fouine_sim.report.names import class_title
from fouine_sim.report.numbers import amount, held, percent
from fouine_sim.report.sentences import sentences

MOST_NOTES = 3
UNTESTED = marked(
    "A + after a ceiling means never stop: those opponents gave up first, so the hand’s own limit "
    "was not reached."
)


def evaluation(found: Findings) -> list[Block]:
    if not found.rows.get("verdicts"):
        return [*_settings(found), *closing_blocks(found)]
    if not found.run.get("full"):
        return [*verdict_blocks(found), *closing_blocks(found, tr("--full prints every table."))]
    return [*verdict_blocks(found, full=True), *_settings(found), *closing_blocks(found)]


def verdict_blocks(found: Findings, full: bool = False) -> list[Block]:
    rows = found.rows.get("lengths", []) if full else length_text.common(found)
    tables = [verdict_table(found)]
    if rows:
        tables.append(length_text.full_table(found) if full else length_text.table(rows))
    cells = (cell for table in tables for row in table.rows for cell in row[1:])
    notes = [*verdict_text.grounds(found), *filter(None, [verdict_text.footnote(found, cells)])]
    if not full:
        barred = [row for row in found.rows.get("auction", ()) if row["can_bid_rate"] == 0]
        notes += _why_missing(barred, calls_so_far(found).high_bid)
    blocks: list[Block] = [f"{verdict_text.headline(found)}.", tables[0], notes]
    if full and rows:
        return [
            *blocks,
            Heading(tr("By the length of your trumps")),
            tables[1],
            tr(length_text.KEY),
        ]
    return [*blocks, length_text.legend(rows), tables[1]] if rows else blocks


def verdict_table(found: Findings) -> Table:
    lines = verdict_text.verdicts(found)
    headings = verdict_text.headings(lines)
    cells = [
        [
            *(line.hand, line.bid, line.made),
            *(line.rulings[each].text if each in line.rulings else "" for each in headings),
        ]
        for line in lines
    ]
    return Table([tr("Hand"), tr("Bid"), tr("Makes it"), *headings], cells, 3 + len(headings))


def _settings(found: Findings) -> list[Block]:
    declare, auction = found.rows.get("declare", []), found.rows.get("auction", [])
    blocks: list[Block] = []
    if declare:
        blocks += [
            Heading(tr("If you play the hand: you name trump and lead")),
            declare_table(declare),
        ]
    if auction:
        blocks += [
            Heading(tr("At a real table, from any seat: the bid against passing")),
            auction_table(auction, found),
            sentences(
                tr(
                    '"Stands" is how often you end up playing at exactly that bid. "Fight up to" '
                    "is how high it pays to keep outbidding these opponents, unless partner holds "
                    "the bid."
                ),
                tr(UNTESTED),
            ),
            _why_missing(auction, calls_so_far(found).high_bid),
        ]
    return blocks


def closing_blocks(found: Findings, more: str = "") -> list[Block]:
    declare, auction = found.rows.get("declare", []), found.rows.get("auction", [])
    # The footer leaves out what stands beside the verdicts, and tables that are not printed.
    said = ("bidder", "opponents", "after") if found.rows.get("verdicts") else ()
    run = {name: value for name, value in found.run.items() if name not in said}
    counted = declare + auction or found.rows["verdicts"]
    sample = sentences(_sample(counted, found), verdict_text.certainty(found))
    return [
        precision_missed(found, [(declare, "mean_score"), (auction, "gain_over_pass")]),
        sentences(footer(Findings(found.command, run, {}), sample), more),
    ]


def _sample(rows: list[Row], found: Findings) -> str:
    counts, seed = [row["deals"] for row in rows], found.run["seed"]
    least, most = min(counts), max(counts)
    if least < most:
        return tr(
            "{least:,} to {most:,} deals a row, seed {seed}.", least=least, most=most, seed=seed
        )
    return tr_n(
        "{n:,} deal a row, seed {seed}.", "{n:,} deals a row, seed {seed}.", most, seed=seed
    )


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


def _why_missing(auction: list[Row], high_bid: int) -> list[str]:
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
    if any(row["bid"] <= high_bid for row in shut_out):
        notes.append(
            tr(
                "The bidding has reached {high_bid}. Add --bid {least}, or more.",
                high_bid=high_bid,
                least=min_bid(high_bid),
            )
        )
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
