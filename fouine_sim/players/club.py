"""A good club player's habits, as rules."""

from fouine_sim.jit import compiled
from fouine_sim.strategy import (
    ACES,
    DECK,
    FIVES,
    POINT_CARDS,
    TENS,
    View,
    cheapest,
    count,
    either,
    highest,
    is_declaring,
    left_of,
    lowest,
    partner_is_winning,
    partner_of,
    player,
    suit_cards,
    unseen,
)

COUNTERS = TENS | FIVES


@compiled
def masters(cards: int, rivals: int) -> int:
    """The cards that no rival of their own suit beats."""
    rivals |= rivals >> 1
    rivals = (rivals | rivals >> 2) & DECK
    rivals = (rivals | rivals >> 4) & DECK
    return cards & ~(rivals | rivals >> 2)


@compiled
def lead(view: View) -> int:
    """Draw trumps, cash masters, then exit cheaply."""
    out, trump = unseen(view), suit_cards(view.trump)
    trumps, side = view.hand & trump, view.hand & ~trump
    on_right = view.void_in[left_of(partner_of(view.seat))]
    theirs = out & trump & ~(view.void_in[left_of(view.seat)] & on_right)
    if is_declaring(view) and count(trumps) > 1 and theirs:
        return highest(trumps) if trumps > theirs else cheapest(trumps)
    return either(highest(masters(side, out)), cheapest(either(side, trumps)))


@compiled
def follow(view: View) -> int:
    """Feed partner's sure trick, else win if that is worthwhile, else play cheaply."""
    out, trump, led = unseen(view), suit_cards(view.trump), suit_cards(view.led)
    legal, best, last = view.legal, view.winning_card, view.position == 3
    side = either(legal & ~trump, legal)
    behind = 0 if last else out & ~view.void_in[left_of(view.seat)]
    threats = either(behind & led, behind & trump)
    winners = legal & (trump & -best if best & trump else led & -best | trump)
    sure = masters(winners | best, threats) & (trump if threats & trump else DECK)
    if partner_is_winning(view) and best & sure:
        return either(highest(side & COUNTERS), cheapest(side))
    if not winners:
        return cheapest(side)
    counter = highest(winners & sure & COUNTERS)
    if last:
        worthwhile = lowest(winners) if view.trick & POINT_CARDS else cheapest(side)
        return either(either(counter, winners & ACES & ~trump), worthwhile)
    if not legal & led:
        return either(counter, cheapest(winners))
    third_hand = winners & ~TENS if view.position == 2 else 0
    return either(highest(masters(winners, out)), either(highest(third_hand), cheapest(side)))


@player(reads_auction=False)
def club(view: View) -> int:
    """Plays by a good club player's rules of thumb."""
    return lead(view) if view.position == 0 else follow(view)
