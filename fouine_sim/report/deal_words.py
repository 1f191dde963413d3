"""Seats, hands and a contract's result, as reports show them."""

from collections.abc import Callable, Iterable

from fouine_sim.findings import Row
from fouine_sim.game.cards import Cards
from fouine_sim.game.tricks import team_of
from fouine_sim.hands.notation import shown
from fouine_sim.hands.notation.cards import (
    SEAT_NAMES,
    cards_shown,
    hand_text,
    parse_card,
    parse_seat,
)
from fouine_sim.hands.notation.deals import parse_deal
from fouine_sim.language import marked, tr
from fouine_sim.report.layout import Table

TEAMS = (marked("North-South"), marked("East-West"))
PLACES_IN_TRICK = (marked("Lead"), marked("Second"), marked("Third"), marked("Fourth"))
RESPELLED: dict[str, Callable[[str], str]] = {
    "deal": shown.ranks,
    "trump": shown.suit,
    "calls": shown.calls,
}
RESPELLED |= dict.fromkeys(("dealer", "declarer", "leader"), shown.seat)


def seat_name(letter: str) -> str:
    return tr(SEAT_NAMES[parse_seat(letter)])


def team_name(letter: str) -> str:
    return tr(TEAMS[team_of(parse_seat(letter))])


def dealt_hands(deal: str) -> tuple[Cards, ...]:
    return parse_deal(deal, ending=True)


def hands_table(deal: str) -> Table:
    hands = (shown.cards(hand_text(hand)) for hand in dealt_hands(deal))
    rows = list(zip(map(tr, SEAT_NAMES), hands, strict=True))
    return Table([tr("Seat"), tr("Hand")], rows, 2)


def cells_shown(row: Row, names: Iterable[str]) -> list[str]:
    return ["" if row[name] is None else RESPELLED.get(name, str)(str(row[name])) for name in names]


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


def card_name(code: str) -> str:
    return cards_shown(parse_card(code))
