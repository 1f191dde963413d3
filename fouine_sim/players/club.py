"""A good club player's habits, as rules.

Each rule picks a set of cards, which may be empty, and `either` takes the first that is not. A turn
ends in a Preference: the highest of some cards if there are any, and else the cheapest of others.
A master is a card that no unseen card of its suit beats. Counters are the tens and fives: points
that seldom win a trick by themselves. Within a suit, `a > b` says that a has the top card, and
`-card` is that card and all above it.
"""

from fouine_sim.game.bits import pick, when
from fouine_sim.game.by_suit import in_suit, masters, only_ranks, singletons, suits_of, top_of
from fouine_sim.game.cards import Card, Cards
from fouine_sim.jit import compiled
from fouine_sim.strategy import (
    ACES,
    FIVES,
    JACKS,
    KINGS,
    POINT_CARDS,
    QUEENS,
    TENS,
    PlayView,
    cheapest,
    count,
    either,
    highest,
    is_declaring,
    left_of,
    lowest,
    of_suit,
    partner_is_winning,
    partner_of,
    player,
    suit_cards,
    unseen,
)

COUNTERS = TENS | FIVES
HONOURS = ACES | KINGS | QUEENS | JACKS
SECOND, THIRD, LAST = 1, 2, 3
Preference = tuple[Cards, Cards]
NONE = 0


@player(reads_auction=False)
def club(view: PlayView) -> Card:
    """Plays by a good club player's rules of thumb."""
    out, trump = unseen(view), suit_cards(view.trump)
    high, low = lead(view, out, trump) if view.position == 0 else reply(view, out, trump)
    return highest(high) if high else cheapest(low)


@compiled
def reply(view: PlayView, out: Cards, trump: Cards) -> Preference:
    # The one opponent who may still play to the trick is on our left.
    behind = out & (NONE if view.position == LAST else ~view.void_in[left_of(view.seat)])
    followers, best = only_ranks(behind, view.led), view.winning_card
    threats = when((followers == 0) | (view.led == view.trump), behind & trump)
    holds = (best & trump > threats) | (threats == 0) & (only_ranks(best, view.led) > followers)
    safe = partner_is_winning(view) & holds
    if only_ranks(view.hand, view.led):
        high, low = follow(view, out, safe, followers, threats)
        return in_suit(high, view.led), in_suit(low, view.led)
    return ruff_or_discard(view, out, safe, threats)


@compiled
def follow(view: PlayView, out: Cards, safe: bool, followers: Cards, threats: Cards) -> Preference:
    """Help partner's sure trick, else give the trick up, or fight for it. All is in ranks."""
    mine, theirs = only_ranks(view.hand, view.led), only_ranks(out, view.led)
    winners, is_side = mine & -only_ranks(view.winning_card, view.led), view.led != view.trump
    if safe | (winners == 0):
        # Put a counter on partner's trick, or else overtake to bring a high card home.
        gift = either(mine & COUNTERS, when(is_side, winners))
        # Of two cards, keep a master before a five.
        guard = when(count(mine) == 2, mine & ~masters(mine, theirs) & ~TENS)
        return pick(safe, gift, when(may_risk(view, out), mine & COUNTERS)), either(guard, mine)
    if view.position == LAST:
        return NONE, either(win_last(view, winners, is_side), mine)
    # With the longer trumps we can afford to hold a master back.
    hurried = count(of_suit(view.hand, view.trump)) <= count(of_suit(out, view.trump))
    sure = when((followers != 0) | (threats == 0), masters(winners, followers))
    return contest(view, mine, winners, sure, when(hurried & is_side, masters(winners, theirs)))


@compiled
def ruff_or_discard(view: PlayView, out: Cards, safe: bool, threats: Cards) -> Preference:
    trump, best, counters = suit_cards(view.trump), view.winning_card, view.hand & COUNTERS
    ruffs = view.hand & trump & pick(best & trump, -best, trump)
    if safe | (ruffs == 0):
        offered = pick(safe, counters & ~trump, when(may_risk(view, out), counters))
        return offered, throw_away(view, out, trump)
    return NONE, ruff(view, out, trump, ruffs, threats)


@compiled
def is_defending(view: PlayView) -> bool:
    return not is_declaring(view)


@compiled
def lead(view: PlayView, out: Cards, trump: Cards) -> Preference:
    """Draw trumps if that suits us, else cash the highest master, else give up the lead."""
    mine, theirs, side = view.hand & trump, out & trump, view.hand & ~trump
    drawn = trumps_to_lead(view, mine, theirs)
    return either(drawn, masters(side, out)), exit_cards(view, side, mine)


@compiled
def trumps_to_lead(view: PlayView, mine: Cards, theirs: Cards) -> Cards:
    if is_declaring(view) & (mine != 0) & (theirs != 0):
        return draw_trumps(view, mine, theirs)
    in_control = (theirs != 0) & (mine > theirs) & (count(mine) >= count(theirs))
    return when(in_control, mine)


@compiled
def draw_trumps(view: PlayView, mine: Cards, theirs: Cards) -> Cards:
    """The trumps, if any, of which the declaring side should lead the highest."""
    partner, held, missing = partner_of(view.seat), count(mine), count(theirs)
    on_right = theirs & ~view.void_in[left_of(partner)]
    opposed = on_right | theirs & ~view.void_in[left_of(view.seat)]
    # A last trump is kept for ruffing, unless drawing costs partner none.
    cashes = (view.void_in[partner] & theirs != 0) | (held > 1) & (missing < 6)
    master = when((mine > theirs) & cashes, mine)
    # Else keep the top trump for control, and force out theirs with the next if it is big enough.
    small = mine & ~POINT_CARDS
    second = top_of(small & ~top_of(mine))
    forcing = when((held > 2) & (count(theirs & -second) < 2), second)
    low = when((held > 1) & (on_right != 0), small & -small)
    lone = when((held == 1) & (missing > 4), mine)
    return when(opposed != 0, either(either(master, forcing), low | lone))


@compiled
def exit_cards(view: PlayView, side: Cards, trumps: Cards) -> Cards:
    """Lead a suit that the next player lacks, a singleton to ruff later, or away from counters."""
    shared = side & ~view.void_in[partner_of(view.seat)]
    through = side & view.void_in[left_of(view.seat)]
    short = either(through, when(trumps != 0, singletons(shared)))
    harmless = shared & ~suits_of(side & COUNTERS)
    return either(either(short, harmless), either(side, trumps))


@compiled
def may_risk(view: PlayView, out: Cards) -> bool:
    """We cannot win. Second hand risks a counter when partner, who plays last, is likely to."""
    partners = out & ~view.void_in[partner_of(view.seat)]
    follows, best = only_ranks(partners, view.led), only_ranks(view.winning_card, view.led)
    may_ruff = (follows == 0) & (of_suit(partners, view.trump) != 0)
    return (view.position == SECOND) & ((follows > best) & is_defending(view) | may_ruff)


@compiled
def throw_away(view: PlayView, out: Cards, trump: Cards) -> Cards:
    """Make a void, else spare the guards of our counters, else keep a master before a five."""
    side = either(view.hand & ~trump, view.hand)
    losers = side & ~masters(side, out)
    lone = singletons(side) & losers & ~POINT_CARDS
    idle = side & ~POINT_CARDS & suits_of(out & KINGS) & ~suits_of(side & COUNTERS)
    guard = when(count(side) == 2, losers & ~TENS)
    return either(either(lone, idle), either(guard, side))


@compiled
def ruff(view: PlayView, out: Cards, trump: Cards, ruffs: Cards, overruffs: Cards) -> Cards:
    """Ruff, with a counter if it is safe, unless the trick is not worth a trump."""
    side, mine, theirs = view.hand & ~trump, view.hand & trump, out & trump
    small, bosses = side & ~POINT_CARDS, masters(view.hand | view.trick, out)
    empty = view.trick & POINT_CARDS == 0
    # A new void is worth more than a five, and the last hand knows when a trick has nothing.
    lone_loser = when(view.trick & (ACES | TENS) == 0, singletons(side) & suits_of(out & ACES))
    discards = either(lone_loser, when(empty & (view.position == LAST), small))
    # A master trump scores whenever it is played, so only the other counters need a ruff.
    counters = masters(ruffs, overruffs) & COUNTERS & ~bosses
    counters = either(counters & TENS, counters)
    # Save the trump if it may be overruffed, partner may yet win, or it will take a richer trick.
    in_vain = when(partner_is_winning(view) & (overruffs != 0), small)
    needless = when(empty & (view.winning_card & bosses == 0), small & ~bosses)
    waiting = is_defending(view) & (mine > theirs) & (count(mine) <= count(theirs))
    savers = either(either(in_vain, needless), when(empty & waiting, side))
    return either(either(discards, counters), either(savers, ruffs))


@compiled
def win_last(view: PlayView, winners: Cards, is_side: bool) -> Cards:
    """Win with a card that scores, else as low as will do; duck a trick without points."""
    scoring = winners & COUNTERS | when(is_side, winners & ACES)
    return either(scoring, when(view.trick & POINT_CARDS != 0, winners))


@compiled
def contest(view: PlayView, mine: Cards, winners: Cards, sure: Cards, master: Cards) -> Preference:
    """Take the trick if we surely can. Else second hand plays low, and third hand an honour."""
    taker = either(either(sure & COUNTERS, master), when(view.trick & POINT_CARDS != 0, sure))
    if view.position == SECOND:
        return taker, lowest(mine)
    partners_honour = partner_is_winning(view) & (view.winning_card & HONOURS != 0)
    return taker, either(pick(partners_honour, NONE, winners & HONOURS), mine)


club.in_lanes = club.has_branches = True
