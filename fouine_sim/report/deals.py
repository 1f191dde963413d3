"""A deal's hands, calls and result, as reports show them."""

from collections.abc import Callable, Iterable

from fouine_sim.findings import Findings, Row
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import Cards
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import SEAT_NAMES, hand_text
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import marked, tr
from fouine_sim.options import values as read
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import team_name

PLACES_IN_TRICK = (marked("Lead"), marked("Second"), marked("Third"), marked("Fourth"))
# The columns that are written in the reader's notation.
NOTATION: dict[str, Callable[[str], str]] = {
    "deal": shown.ranks,
    "trump": shown.suit,
    "calls": shown.calls,
}
NOTATION |= dict.fromkeys(("dealer", "declarer", "leader"), shown.seat)


def dealt_hands(deal: str) -> tuple[Cards, ...]:
    return parse_deal(deal, ending=True)


def hands_table(deal: str) -> Table:
    hands = (shown.cards(hand_text(hand)) for hand in dealt_hands(deal))
    rows = list(zip(map(tr, SEAT_NAMES), hands, strict=True))
    return Table([tr("Seat"), tr("Hand")], rows, 2)


def cells_shown(row: Row, names: Iterable[str]) -> list[str]:
    return ["" if row[name] is None else NOTATION.get(name, str)(str(row[name])) for name in names]


def contract_result(record: Row) -> str:
    taken = {"team": team_name(record["declarer"]), "points": record["points"]}
    outcome = (
        tr("{team} take {points} and make the contract.", **taken)
        if record["made"]
        else tr("{team} take {points} and fail the contract.", **taken)
    )
    score = tr(
        "Score: North-South {ns}, East-West {ew}.", ns=record["ns_score"], ew=record["ew_score"]
    )
    return f"{outcome} {score}"


def calls_so_far(found: Findings) -> Auction:
    rules = Rules.of(found.run["rules"])
    calls = read.calls(found.run.get("after") or "none", rules, may_be_over=True)
    return Auction.of(calls, 0, rules)
