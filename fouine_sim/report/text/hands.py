"""The findings of evaluate and calibrate."""

from fouine_sim.game.auction import min_bid
from fouine_sim.language import tr, tr_n
from fouine_sim.report.context import calls_so_far, footer, hand_and_bid, nobody_to_fight, title
from fouine_sim.report.layout import Block, Heading, Table, amount, held, level, percent
from fouine_sim.studies.result import Findings, Row
from fouine_sim.studies.stats import sign

MOST_SENTENCES, MOST_NOTES = 12, 3


def evaluation(found: Findings) -> list[Block]:
    declare, auction = found.rows.get("declare", []), found.rows.get("auction", [])
    blocks: list[Block] = []
    if declare:
        blocks += [
            Heading(tr("If you play the hand: you name trump and lead")),
            declare_table(declare),
        ]
    if auction:
        blocks += [
            Heading(tr("At a real table: is the bid better than passing?")),
            auction_table(auction, found),
        ]
        blocks.append(
            tr(
                '"Stands" is how often you end up playing at exactly that bid. "Fight up to" is '
                "how high it pays to keep outbidding these opponents, unless partner holds the bid."
            )
        )
    if max(len(declare), len(auction)) <= MOST_SENTENCES:
        blocks.append(verdicts(declare, auction))
    blocks += [
        gaps(auction, calls_so_far(found).high_bid),
        unreached(found, [(declare, "mean_score"), (auction, "gain_over_pass")]),
    ]
    return [*blocks, footer(found, _sample(declare + auction, found))]


def calibration(found: Findings) -> list[Block]:
    declare, auction = found.rows.get("declare", []), found.rows.get("auction", [])
    best = {
        (row["name"], row["opponents"]): row
        for row in found.rows.get("ceilings", ())
        if not nobody_to_fight(found, row["name"])
    }
    names, tables = (list(dict.fromkeys(key[part] for key in best)) for part in (0, 1))
    rows = [
        [
            title(name),
            *(
                level(best[name, them], "best_ceiling") if (name, them) in best else tr("n/a")
                for them in tables
            ),
        ]
        for name in names
    ]
    ceilings = Table(
        [tr("Hand"), *(tr("Fight up to,\nagainst {them}", them=them) for them in tables)], rows
    )
    blocks: list[Block] = [verdicts(declare, auction), *([ceilings] if rows else [])]
    # The footer speaks only of what is printed here.
    return [
        *blocks,
        footer(Findings(found.command, found.run, {}), _sample(declare + auction, found)),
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
            *(title(row["name"]), held(row["frequency"]), row["bid"], percent(row, "make_rate")),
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
                title(row["name"]),
                row["bid"],
                _rate(row, "can_bid_rate"),
                _rate(row, "contract_rate"),
            ),
            *(percent(row, "make_rate"), _rate(row, "team_contract_rate")),
            *(percent(row, "team_make_rate"), amount(row, "gain_over_pass")),
            "-" if nobody_to_fight(found, row["name"]) else _stacked(row, "best_ceiling"),
        ]
        for row in rows
    ]
    return Table(headings, cells)


def _stacked(row: Row, name: str) -> str:
    return level(row, name).replace(" ", "\n")


def _rate(row: Row, name: str) -> str:
    return tr("never") if row[name] == 0 else percent(row, name)


def passing_verdict(row: Row) -> str:
    if row["gain_over_pass"] is None:
        return tr("The chance to bid it never came up.")
    side = sign(row["gain_over_pass_low"], row["gain_over_pass_high"])
    if row["gain_over_pass_low"] == row["gain_over_pass_high"] == 0:
        return tr("It scored the same as passing on every deal.")
    if side == 0:
        gain = amount(row, "gain_over_pass")
        return tr("It is too close to call against passing ({gain}).", gain=gain)
    points = amount(row, "gain_over_pass", signed=False, flip=side)
    if side > 0:
        return tr("It beats passing by {points} points a deal.", points=points)
    return tr("It is worse than passing by {points} points a deal.", points=points)


def verdicts(declare: list[Row], auction: list[Row]) -> list[str]:
    said: dict[tuple[str, int], list[str]] = {}
    for row in declare:
        made = tr("Made {rate} of the time.", rate=percent(row, "make_rate"))
        said.setdefault((row["name"], row["bid"]), []).append(made)
    for row in auction:
        said.setdefault((row["name"], row["bid"]), []).append(passing_verdict(row))
    return [
        tr("{hand}: {verdict}", hand=hand_and_bid(*key), verdict=" ".join(sentences))
        for key, sentences in said.items()
    ]


def gaps(auction: list[Row], high_bid: int) -> list[str]:
    """Why a figure is missing."""
    shut_out = [row for row in auction if row["can_bid_rate"] == 0]
    outbid = [row for row in auction if row["can_bid_rate"] and row["make_rate"] is None]
    notes = [
        tr_n(
            "{hand}: n/a, because in {n:,} deal the calls before your turn never left room for a "
            "bid of {bid} in this situation.",
            "{hand}: n/a, because in {n:,} deals the calls before your turn never left room for a "
            "bid of {bid} in this situation.",
            row["deals"],
            hand=title(row["name"]),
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
            hand=title(row["name"]),
            bid=row["bid"],
            rate=percent(row, "partner_contract_rate"),
        )
        for row in outbid
    ]


def unreached(found: Findings, tables: list[tuple[list[Row], str]]) -> str:
    wanted = found.run.get("precision")
    short = sum(
        row[name] is not None
        and (row[f"{name}_high"] is None or row[f"{name}_high"] - row[name] > wanted)
        for rows, name in (tables if wanted else [])
        for row in rows
    )
    if not short or found.run.get("changed"):
        return ""
    return tr_n(
        "{n:,} row reached the cap before ±{precision:g}. Raise --deals to go on.",
        "{n:,} rows reached the cap before ±{precision:g}. Raise --deals to go on.",
        short,
        precision=wanted,
    )
