"""The play of a deal in which some hands are not known."""

import itertools
from collections.abc import Sequence

from fouine_sim.engine.deal_state import check_card
from fouine_sim.errors import InputError
from fouine_sim.game.bits import count
from fouine_sim.game.cards import DECK, HAND_SIZE, Card, Cards, Suit, of_suit
from fouine_sim.game.play import Play
from fouine_sim.hands.notation.cards import SEAT_NAMES, cards_shown
from fouine_sim.language import tr

KnownHands = tuple[Cards | None, ...]


def with_last_hand(hands: KnownHands) -> KnownHands:
    """Three hands give the fourth."""
    rest = DECK ^ sum(filter(None, hands))
    return tuple(hand or rest for hand in hands) if hands.count(None) == 1 else hands


def hands_that_follow(
    hands: KnownHands, declarer: int, trump: Suit, cards: Sequence[Card]
) -> KnownHands:
    """The hands, with each that the cards played leave no doubt about. Impossible play is refused.

    No card may be in two hands, or be played twice.
    """
    shown, dealt = _shown(declarer, trump, cards), sum(filter(None, hands))
    # As far as is known, an unknown hand is the cards that it goes on to play.
    least = [hand or played & ~dealt for hand, played in zip(hands, shown, strict=True)]
    play = Play(tuple(least), declarer, trump)
    for card in cards:
        check_card(play, card)
        play.add(card)
    unseen = DECK ^ sum(least)
    room = {seat: HAND_SIZE - count(least[seat]) for seat in range(4) if hands[seat] is None}
    may_hold = {seat: unseen & ~play.void_in[seat] for seat in room}
    if seats := _short_of_cards(room, may_hold):
        raise _no_deal_fits(seats, room, may_hold)
    found = list(hands)
    for seat in room:
        if count(rest := _possible(seat, room, may_hold)) == room[seat]:
            found[seat] = least[seat] | rest
    return tuple(found)


def check_not_by_seat(hands: KnownHands, cards: Sequence[Card]) -> None:
    """For play that is impossible: say so if each seat's cards keep one place in every trick."""
    known = [hand for hand in hands if hand]
    places = [[n % 4 for n, card in enumerate(cards) if card & hand] for hand in known]
    if known and all(len(own) == len(cards) // 4 > 1 and len(set(own)) == 1 for own in places):
        raise InputError(
            tr(
                "each trick seems to be written by seat. Write its cards in the order played: "
                "the declarer leads the first, and whoever wins a trick leads the next."
            )
        )


def _shown(declarer: int, trump: Suit, cards: Sequence[Card]) -> list[Cards]:
    """What each seat played. Whose turn it is does not depend on the hands."""
    play = Play((0, 0, 0, 0), declarer, trump)
    for card in cards:
        play.add(card)
    return [sum(card for who, card in play.cards if who == seat) for seat in range(4)]


def _open_to(seats: Sequence[int], may_hold: dict[int, Cards]) -> Cards:
    cards = 0
    for seat in seats:
        cards |= may_hold[seat]
    return cards


def _short_of_cards(room: dict[int, int], may_hold: dict[int, Cards]) -> tuple[int, ...]:
    """Seats that need more cards than are open to them. With none, a deal fits (Hall's theorem)."""
    for size in range(1, len(room) + 1):
        for seats in itertools.combinations(room, size):
            if count(_open_to(seats, may_hold)) < sum(room[seat] for seat in seats):
                return seats
    return ()


def _possible(seat: int, room: dict[int, int], may_hold: dict[int, Cards]) -> Cards:
    """The unseen cards that the seat holds in some deal. One card of a suit answers for all."""
    possible = 0
    for suit in range(4):
        if room[seat] and (cards := of_suit(may_hold[seat], suit)):
            without = {other: held & ~(cards & -cards) for other, held in may_hold.items()}
            if not _short_of_cards(room | {seat: room[seat] - 1}, without):
                possible |= cards
    return possible


def _no_deal_fits(
    seats: Sequence[int], room: dict[int, int], may_hold: dict[int, Cards]
) -> InputError:
    return InputError(
        tr(
            "no deal fits these cards. After the suits that were not followed, too few are left "
            "for {seats}: {needed} to hold, and only these to choose from: {cards}. "
            "Look for a card that is noted wrongly, or a suit that was not followed.",
            seats=", ".join(tr(SEAT_NAMES[seat]) for seat in seats),
            needed=sum(room[seat] for seat in seats),
            cards=cards_shown(_open_to(seats, may_hold)) or tr("none"),
        )
    )
