"""The findings of solve, simulate and replay."""

import itertools
from collections.abc import Callable, Iterable

from fouine_sim.game.bits import count
from fouine_sim.game.cards import HAND_SIZE, Cards
from fouine_sim.game.tricks import team_of
from fouine_sim.hands import shown
from fouine_sim.hands.deals import parse_deal
from fouine_sim.hands.notation import SEAT_NAMES, cards_shown, hand_text, parse_card, parse_seat
from fouine_sim.language import marked, tr, tr_n
from fouine_sim.report.context import OPEN_CARDS, assumptions, command_line, provenance, suit_name
from fouine_sim.report.layout import Block, Heading, Table, Verbatim
from fouine_sim.studies.deal_table import DealTable
from fouine_sim.studies.log_columns import BIDDERS, PLAYERS
from fouine_sim.studies.result import Findings, Row

TEAMS = (marked("North-South"), marked("East-West"))
SEAT_COLUMNS = ("north", "east", "south", "west")
PLACES_IN_TRICK = (marked("Lead"), marked("Second"), marked("Third"), marked("Fourth"))
DEALS_SHOWN = 5
RESPELLED: dict[str, Callable[[str], str]] = {
    "deal": shown.ranks,
    "trump": shown.suit,
    "calls": shown.calls,
}
RESPELLED |= dict.fromkeys(("dealer", "declarer", "leader"), shown.seat)


def _seat(letter: str) -> str:
    return tr(SEAT_NAMES[parse_seat(letter)])


def _team(letter: str) -> str:
    return tr(TEAMS[team_of(parse_seat(letter))])


def _dealt(deal: str) -> tuple[Cards, ...]:
    return parse_deal(deal, ending=True)


def _hands(deal: str) -> Table:
    hands = (shown.cards(hand_text(hand)) for hand in _dealt(deal))
    rows = list(zip(map(tr, SEAT_NAMES), hands, strict=True))
    return Table([tr("Seat"), tr("Hand")], rows, 2)


def _cells(row: Row, names: Iterable[str]) -> list[str]:
    return ["" if row[name] is None else RESPELLED.get(name, str)(str(row[name])) for name in names]


def _leader(row: Row) -> str:
    """A result that names no leader is from when the declarer always led."""
    return row.get("leader") or row["declarer"]


def solutions(found: Findings) -> list[Block]:
    rows, leads = found.rows["solutions"], found.rows.get("leads", [])
    unit = "tricks" if found.run["tricks"] else "points"
    heading = tr("Tricks") if unit == "tricks" else tr("Points")
    if len(rows) > 1:
        return [*_many_solutions(rows, leads, unit, heading), " ".join(provenance(found))]
    blocks: list[Block] = [_solution(rows[0], unit), _hands(rows[0]["deal"])]
    if leads:
        whole = len(leads) == HAND_SIZE
        by_lead = [[cards_shown(parse_card(lead["lead"])), lead[unit]] for lead in leads]
        blocks.append(Table([tr("Opening lead") if whole else tr("Lead"), heading], by_lead))
    return [*blocks, " ".join(provenance(found))]


def _solution(row: Row, unit: str) -> str:
    declarer, leader = row["declarer"], _leader(row)
    blanks = {"team": _team(declarer), "seat": _seat(declarer), "suit": suit_name(row["trump"])}
    if unit == "tricks":
        said = tr_n(
            "{team} take {n} trick when {seat} declares in {suit}, "
            "with all cards face up and perfect play.",
            "{team} take {n} tricks when {seat} declares in {suit}, "
            "with all cards face up and perfect play.",
            row[unit],
            **blanks,
        )
    else:
        said = tr(
            "{team} take {points} points when {seat} declares in {suit}, "
            "with all cards face up and perfect play.",
            points=row[unit],
            **blanks,
        )
    sentences = [said]
    is_ending = count(_dealt(row["deal"])[0]) < HAND_SIZE
    if is_ending or leader != declarer:
        sentences.append(tr("{seat} is on lead.", seat=_seat(leader)))
    if is_ending:
        sentences.append(tr("Only the cards shown count."))
    return " ".join(sentences)


def _many_solutions(rows: list[Row], leads: list[Row], unit: str, heading: str) -> list[Block]:
    columns = {tr("Deal"): "deal", tr("Declarer"): "declarer", tr("Trump"): "trump"}
    if any(_leader(row) != row["declarer"] for row in rows):
        columns[tr("Leader")] = "leader"
    headings = [*columns, heading, *([tr("Each lead")] if leads else [])]
    cells, rest = [_cells(row, [*columns.values(), unit]) for row in rows], iter(leads)
    width = len(shown.code("TH"))  # the widest
    for line, row in zip(cells, rows if leads else [], strict=False):
        own = itertools.islice(rest, count(_dealt(row["deal"])[0]))
        values = [f"{shown.code(lead['lead']):>{width}} {lead[unit]:>3}" for lead in own]
        line.append("\n".join("  ".join(values[n : n + 2]) for n in range(0, len(values), 2)))
    note = (
        tr("The declaring team's tricks, with all cards face up and perfect play.")
        if unit == "tricks"
        else tr("The declaring team's points, with all cards face up and perfect play.")
    )
    return [Table(headings, cells, len(columns)), note]


def simulation(found: Findings) -> list[Block]:
    run, notes = found.run, assumptions(found)
    if run.get("hand"):
        notes.insert(0, tr("North holds: {hand}.", hand=shown.cards(run["hand"])))
    if run.get("all_contracts"):
        notes.append(tr("In points_N_S and the like, that seat declares without an auction."))
    notes.append(tr("One record a deal, seed {seed}.", seed=run["seed"]))
    opening = _first_deals(found) if isinstance(found, DealTable) else _written(run)
    return [*opening, " ".join(notes)]


def _first_deals(found: DealTable) -> list[Block]:
    columns = {
        tr("Deal"): "deal",
        tr("Dealer"): "dealer",
        tr("Calls"): "calls",
        tr("Declarer"): "declarer",
        tr("Trump"): "trump",
        tr("Bid"): "bid",
        tr("Points"): "points",
    }
    cells = [_cells(row, columns.values()) for row in found.deals[:DEALS_SHOWN].to_pylist()]
    return [
        tr_n(
            "Played {n:,} deal. It is in this result's table deals.",
            "Played {n:,} deals. They are in this result's table deals, which begins:",
            len(found.deals),
        ),
        Table(list(columns), cells, 5),
        tr("Its columns are: {names}.", names=", ".join(found.deals.column_names)),
    ]


def _written(run: Row) -> list[Block]:
    return [
        tr_n(
            "Wrote {n:,} deal to {path}. To see it:",
            "Wrote {n:,} deals to {path}. To see one:",
            run["deals"],
            path=run["out"],
        ),
        Verbatim(command_line(["fouine-sim", "replay", run["out"], "--deal", run["first"]])),
    ]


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
    hands = _hands(record["hands"])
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


def contract_result(record: Row) -> str:
    taken = {"team": _team(record["declarer"]), "points": record["points"]}
    outcome = (
        tr("{team} take {points} and make the contract.", **taken)
        if record["made"]
        else tr("{team} take {points} and fail the contract.", **taken)
    )
    score = tr(
        "Score: North-South {ns}, East-West {ew}.", ns=record["ns_score"], ew=record["ew_score"]
    )
    return f"{outcome} {score}"


def _deal(record: Row, calls: list[Row], tricks: list[Row]) -> list[Block]:
    said = [
        tr("{seat} passes.", seat=_seat(row["seat"]))
        if row["call"] == "pass"
        else tr("{seat} bids {bid}.", seat=_seat(row["seat"]), bid=row["call"])
        for row in calls
    ]
    dealer = _seat(record["dealer"])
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
            _seat(row["winner"]),
            row["points"] or "",
        ]
        for row in tricks
    ]
    players = [record.get(name) or record["player"] for name in PLAYERS]
    return [
        *blocks,
        tr(
            "{seat} plays for {bid}, with {suit} as trump.",
            seat=_seat(record["declarer"]),
            bid=record["bid"],
            suit=suit_name(record["trump"]),
        ),
        Table([tr("Trick"), *map(tr, PLACES_IN_TRICK), tr("Won by"), tr("Points")], cells, 6),
        contract_result(record),
        tr(OPEN_CARDS) if "open-cards" in players else "",
    ]
