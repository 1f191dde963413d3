"""The findings of replay, in words."""

from fouine_sim.findings import Findings, Row
from fouine_sim.formats.logs.log_columns import BIDDERS, PLAYERS
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SEAT_NAMES, parse_seat
from fouine_sim.language import tr, tr_n
from fouine_sim.report.blocks import Block, Heading, Table
from fouine_sim.report.deals import PLACES_IN_TRICK, contract_result, hands_table
from fouine_sim.report.footer import OPEN_CARDS
from fouine_sim.report.names import seat_name, suit_name

SEAT_COLUMNS = ("north", "east", "south", "west")


def replay(found: Findings) -> list[Block]:
    blocks: list[Block] = []
    for record in found.rows["deals"]:
        calls, tricks = (
            [row for row in found.rows[name] if row["deal"] == record["deal"]]
            for name in ("calls", "tricks")
        )
        blocks += _deal(record, calls, tricks)
    checked = tr_n(
        "Checked {n:,} deal against the rules, and found no fault. --deal N shows another.",
        "Checked {n:,} deals against the rules, and found no fault. --deal N shows another.",
        found.run["checked"],
    )
    return [*blocks, checked]


def _seats(record: Row) -> Table:
    """The hands, with who sat where if the seats were not alike."""
    hands = hands_table(record["hands"])
    if not record.get(BIDDERS[0]):
        return hands
    rows = [
        [*row, record.get(bidder) or "", record.get(player) or ""]
        for row, bidder, player in zip(hands.rows, BIDDERS, PLAYERS, strict=True)
    ]
    return Table([*hands.headings, tr("Bidder"), tr("Player")], rows, 4)


def _in_order(trick: Row) -> list[str]:
    """Each seat with its card, from the leader round."""
    seats = [(parse_seat(trick["leader"]) + place) % 4 for place in range(4)]
    width = max(len(tr(name)) for name in SEAT_NAMES)
    return [
        f"{tr(SEAT_NAMES[seat]):{width}} {shown.cards(trick[SEAT_COLUMNS[seat]])}" for seat in seats
    ]


def _deal(record: Row, calls: list[Row], tricks: list[Row]) -> list[Block]:
    said = [
        tr("{seat} passes.", seat=seat_name(row["seat"]))
        if row["call"] == "pass"
        else tr("{seat} bids {bid}.", seat=seat_name(row["seat"]), bid=row["call"])
        for row in calls
    ]
    dealer = seat_name(record["dealer"])
    blocks: list[Block] = [
        Heading(tr("Deal {number}, dealt by {seat}", number=record["deal"], seat=dealer)),
        _seats(record),
        " ".join(said),
    ]
    if not tricks:
        return [*blocks, tr("All four pass, and nobody scores.")]
    cells = [
        [
            row["trick"],
            *_in_order(row),
            seat_name(row["winner"]),
            row["points"] or "",
        ]
        for row in tricks
    ]
    players = [record.get(name) or record["player"] for name in PLAYERS]
    return [
        *blocks,
        tr(
            "{seat} plays for {bid}, with {suit} as trump.",
            seat=seat_name(record["declarer"]),
            bid=record["bid"],
            suit=suit_name(record["trump"]),
        ),
        Table([tr("Trick"), *map(tr, PLACES_IN_TRICK), tr("Won by"), tr("Points")], cells, 6),
        contract_result(record),
        tr(OPEN_CARDS) if "open-cards" in players else "",
    ]
