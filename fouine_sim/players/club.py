"""A good club player's habits, as rules.

Each rule picks a set of cards, which may be empty, and `either` takes the first that is not.
A master is a card that no unseen card of its suit beats. Counters are the tens and fives: points
that seldom win a trick by themselves.
"""

from fouine_sim.jit import compiled
from fouine_sim.strategy import (
    ACES,
    DECK,
    FIVES,
    JACKS,
    KINGS,
    POINT_CARDS,
    QUEENS,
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
HONOURS = ACES | KINGS | QUEENS | JACKS
SECOND, THIRD, LAST = 1, 2, 3


@player(reads_auction=False)
def club(view: View) -> int:
    """Plays by a good club player's rules of thumb."""
    out, trump = unseen(view), suit_cards(view.trump)
    if view.position == 0:
        return lead(view, out, trump)
    led, best = suit_cards(view.led), view.winning_card
    winners = view.legal & (trump & -best if best & trump else trump | led & -best)
    # The one opponent who may still play to the trick is on our left.
    behind = 0 if view.position == LAST else out & ~view.void_in[left_of(view.seat)]
    threats = either(behind & led, behind & trump)
    sure = masters(winners | best, threats) & (trump if threats & trump else DECK)
    if partner_is_winning(view) & (best & sure != 0):
        return feed_partner(view, out, trump, winners)
    if not winners:
        return give_up(view, out, trump)
    if not view.legal & led:
        return ruff(view, out, trump, winners, winners & sure, threats & trump != 0)
    if view.position == LAST:
        return win_last(view, trump, winners)
    return contest(view, out, trump, winners, winners & sure)


@compiled
def lead(view: View, out: int, trump: int) -> int:
    """Draw trumps if that suits us, else cash the highest master, else give up the lead."""
    mine, theirs, side = view.hand & trump, out & trump, view.hand & ~trump
    if (mine != 0) & (theirs != 0):
        if is_declaring(view):
            drawn = draw_trumps(view, mine, theirs)
            if drawn:
                return drawn
        elif (mine > theirs) & (count(mine) >= count(theirs)):
            return highest(mine)
    winners = masters(side, out)
    return highest(winners) if winners else exit_card(view, side, mine)


@compiled
def draw_trumps(view: View, mine: int, theirs: int) -> int:
    """The trump for the declaring side to lead, if any."""
    partner = partner_of(view.seat)
    left_has_none = view.void_in[left_of(view.seat)] & theirs != 0
    right_has_none = view.void_in[left_of(partner)] & theirs != 0
    if left_has_none & right_has_none:
        return 0
    top, held, missing = highest(mine), count(mine), count(theirs)
    # A last trump is kept for ruffing, unless it costs partner none.
    cashes = (view.void_in[partner] & theirs != 0) | (held > 1) & (missing < 6)
    if (top > theirs) & cashes:
        return top
    # Else keep the top trump for control, and force out theirs with the next if it is big enough.
    small = mine & ~POINT_CARDS
    second = highest(small & ~top)
    forcing = second if (held > 2) & (count(theirs & -second) < 2) else 0
    # With no trumps on our right, the last to play would be out of danger from a low lead.
    low = 0 if right_has_none else small & -small
    return either(forcing, low if held > 1 else mine if missing > 4 else 0)


@compiled
def exit_card(view: View, side: int, trumps: int) -> int:
    """Lead a suit that the next player lacks, a singleton to ruff later, or away from counters."""
    shared = side & ~view.void_in[partner_of(view.seat)]
    through = side & view.void_in[left_of(view.seat)]
    short = either(through, singletons(shared) if trumps else 0)
    harmless = shared & ~suits_of(side & COUNTERS)
    return cheapest(either(either(short, harmless), either(side, trumps)))


@compiled
def feed_partner(view: View, out: int, trump: int, winners: int) -> int:
    """Put a counter on partner's sure trick, or else overtake to bring a high card home."""
    gifts = view.legal & COUNTERS & (~trump | suit_cards(view.led))
    return either(highest(either(gifts, winners & ~trump)), throw_away(view, out, trump))


@compiled
def give_up(view: View, out: int, trump: int) -> int:
    """We cannot win. Second hand risks a counter when partner, who plays last, is likely to."""
    if view.position == SECOND:
        partners, led = out & ~view.void_in[partner_of(view.seat)], suit_cards(view.led)
        may_beat = (partners & led > view.winning_card) & (not is_declaring(view))
        may_ruff = (partners & led == 0) & (partners & trump != 0)
        risked = view.legal & COUNTERS if may_beat | may_ruff else 0
        return either(highest(risked), throw_away(view, out, trump))
    return throw_away(view, out, trump)


@compiled
def throw_away(view: View, out: int, trump: int) -> int:
    """Make a void, else spare the guards of our counters, else keep a master before a five."""
    side = either(view.legal & ~trump, view.legal)
    losers = side & ~masters(side, out)
    lone = singletons(side) & losers & ~POINT_CARDS
    idle = side & ~POINT_CARDS & suits_of(out & KINGS) & ~suits_of(side & COUNTERS)
    guard = losers & ~TENS if count(side) == 2 else 0
    return cheapest(either(either(lone, idle), either(guard, side)))


@compiled
def ruff(view: View, out: int, trump: int, ruffs: int, sure: int, overruffed: bool) -> int:
    """Ruff, with a counter if it is safe, unless the trick is not worth a trump."""
    side, empty = view.hand & ~trump, view.trick & POINT_CARDS == 0
    mine, theirs, bosses = view.hand & trump, out & trump, masters(view.hand | view.trick, out)
    lone_loser = 0 if view.trick & (ACES | TENS) else singletons(side) & suits_of(out & ACES)
    small = side & ~POINT_CARDS
    rather = either(lone_loser, small if empty & (view.position == LAST) else 0)
    # A defender's master trump will win a richer trick later.
    waits = (mine > theirs) & (count(mine) <= count(theirs)) & (not is_declaring(view))
    still_open = view.winning_card & bosses == 0
    spare = small if partner_is_winning(view) & overruffed else 0
    spare = either(spare, small & ~bosses if empty & still_open else 0)
    spare = either(spare, side if empty & waits else 0)
    counter = highest(sure & COUNTERS & ~bosses)
    return cheapest(either(either(rather, counter), either(spare, ruffs)))


@compiled
def win_last(view: View, trump: int, winners: int) -> int:
    """Win with a card that scores, else as low as will do; duck a trick without points."""
    scoring = winners & (COUNTERS | ACES & ~trump)
    worthwhile = either(scoring, winners if view.trick & POINT_CARDS else 0)
    return cheapest(either(worthwhile, view.legal))


@compiled
def contest(view: View, out: int, trump: int, winners: int, sure: int) -> int:
    """Take the trick if we surely can. Else second hand plays low, and third hand an honour."""
    # With the longer trumps we can afford to hold a master back.
    hurried = count(view.hand & trump) <= count(out & trump)
    master = masters(winners & ~trump, out) if hurried else 0
    taker = either(either(sure & COUNTERS, master), sure if view.trick & POINT_CARDS else 0)
    if view.position == SECOND:
        return either(highest(taker), lowest(view.legal))
    partners_honour = partner_is_winning(view) & (view.winning_card & HONOURS != 0)
    cover = 0 if partners_honour else winners & HONOURS
    return either(highest(taker), cheapest(either(cover, view.legal)))


@compiled
def masters(cards: int, rivals: int) -> int:
    """The cards that no rival of their own suit beats."""
    # Spread each rival down its suit, in steps too short to reach the next suit.
    rivals |= rivals >> 1
    rivals = (rivals | rivals >> 2) & DECK
    rivals = (rivals | rivals >> 4) & DECK
    return cards & ~(rivals | rivals >> 2)


@compiled
def suits_of(cards: int) -> int:
    """The whole of every suit in which there is one of these cards."""
    # Adding a full suit to any card of it carries into the bit above the ace.
    carries = cards + DECK & ACES << 1
    return carries - (carries >> 10)


@compiled
def singletons(cards: int) -> int:
    """The cards that are alone in their suit."""
    above_lowest = cards & (cards | ACES << 1) - FIVES
    return cards & ~suits_of(above_lowest)
