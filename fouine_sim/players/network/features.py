"""What a network is told: each fact about a view picks one row of weights.

Seats are counted from the one on play, and cards are ranked among those still out, so that like
positions share rows. A suit is known only as trump or not, and as led or not.
"""

from typing import Any

from llvmlite import ir

from fouine_sim.game.bits import count, pick, when
from fouine_sim.game.cards import (
    ACE,
    ACES,
    DECK,
    FIVES,
    HAND_SIZE,
    JACKS,
    KINGS,
    POINT_CARDS,
    QUEENS,
    TEN,
    TENS,
    Card,
    Cards,
    holding,
    length,
    rank_of,
    suit_cards,
    suit_of,
)
from fouine_sim.game.tricks import takes_lead
from fouine_sim.jit import compiled
from fouine_sim.jit.cpu import has_fast_pdep
from fouine_sim.jit.instructions import INT16, INT64, call_named, primitive
from fouine_sim.jit.lanes.forms import lanes_form_of
from fouine_sim.jit.lanes.values import Words
from fouine_sim.players.network.vectors import WIDTH
from fouine_sim.strategy import PlayView, unseen

# Where each block of a network's rows starts. Side suits have one set of suit rows, trump another.
TOP_CARDS = 0
LENGTHS = TOP_CARDS + 128
POINTS = LENGTHS + 128
SHOWN = POINTS + 256
SUIT_ROWS = SHOWN + 3 * 128
STAGE = 2 * SUIT_ROWS
TRICK = STAGE + 160
RUFFS = TRICK + 192
TRUMPS = RUFFS + 128
STANDING = TRUMPS + 128
NEIGHBOURS = STANDING + 128
END_OF_FACTS = NEIGHBOURS + 256
# The stage, the trick and the card each have a second row, this far after the first.
TO_CONTEXT = END_OF_FACTS - STAGE
TO_OUTPUT = TO_CONTEXT + RUFFS - STANDING
MATRICES = END_OF_FACTS + TO_OUTPUT
FROM_TRUMP, FROM_SIDES, FROM_CONTEXT, FROM_SUIT, ROWS = (MATRICES + n * WIDTH for n in range(5))

COURT = KINGS | QUEENS | JACKS
LANE = 0xFFFF
LANES = ir.VectorType(INT16, 4)


def _emit_lengths(_context: Any, builder: Any, cards: Any, most: Any) -> Any:
    counts = call_named(builder, "llvm.ctpop.v4i16", LANES, builder.bitcast(cards, LANES))
    caps = builder.bitcast(builder.mul(most, INT64(FIVES)), LANES)
    capped = builder.select(builder.icmp_signed("<", counts, caps), counts, caps)
    return builder.bitcast(capped, INT64)


def _emit_squeezed(context: Any, builder: Any, ranks: Any, kept: Any) -> Any:
    if has_fast_pdep(context):
        return call_named(builder, "llvm.x86.bmi.pext.64", INT64, ranks, kept)
    result, ranks = INT64(0), builder.and_(ranks, kept)
    for rank in range(ACE, -1, -1):
        held, keep = (builder.and_(builder.lshr(x, INT64(rank)), INT64(1)) for x in (ranks, kept))
        result = builder.or_(builder.shl(result, keep), held)
    return result


@primitive(_emit_lengths)
def lengths(cards: Cards, most: int) -> int:
    """Each suit's length up to `most`, in that suit's 16 bits."""
    return sum(min(length(cards, suit), most) << 16 * suit for suit in range(4))


@primitive(_emit_squeezed)
def squeezed(ranks: int, kept: int) -> int:
    """A holding with the gaps closed where ranks are not `kept`."""
    places = [rank for rank in range(ACE + 1) if kept >> rank & 1]
    return sum((ranks >> rank & 1) << place for place, rank in enumerate(places))


@lanes_form_of(lengths)
def _lengths_in_lanes(cards: Words, most: int) -> Words:
    return Words(suit.named("ctpop").named("smin", most) for suit in cards.quarters)


@compiled
def top_six(hand: Cards, out: Cards) -> int:
    """In each suit's 16 bits: under a leading 1, which of its six highest cards left are ours."""
    found = 0
    for suit in range(4):
        live = holding(hand | out, suit)
        marked = squeezed(holding(hand, suit), live) | 1 << count(live)
        found |= marked >> max(count(live) - 6, 0) << 16 * suit
    return found


@lanes_form_of(top_six)
def _top_six_in_lanes(hand: Words, out: Words) -> Words:
    found = []
    for ours, live in zip(hand.quarters, (hand | out).quarters, strict=True):
        marked: Any = 1
        for rank in range(ACE, -1, -1):
            counts = (live & 1 << rank != 0) & (rank > ACE - 6 or marked < 64)
            marked = counts.choose(2 * marked + (ours & 1 << rank != 0), marked)
        found.append(marked)
    return Words(found)


@compiled
def choices(view: PlayView) -> Cards:
    """The legal cards, less any that is as good as the next one down: touching, without points."""
    gone = DECK & (view.played | view.trick) & ~view.winning_card
    plain = view.legal & ~POINT_CARDS
    # The carry runs through the cards that are gone, to the next one that counts.
    return view.legal & ~((plain << 1) + gone & plain)


@compiled
def suit_facts(view: PlayView) -> tuple[int, int, int, int, int, int]:
    """Six row numbers for each suit, each in that suit's 16 bits of a word."""
    hand, out = view.hand, unseen(view)
    first = (FIVES & suit_cards(view.trump)) * SUIT_ROWS
    led = when(view.position > 0, FIVES & suit_cards(view.led))
    sizes = led << 6 | lengths(hand, 7) << 3 | lengths(out, 7)
    over_ten = lengths(out & (ACES | COURT), 3)
    at_stake = over_ten << 6 | _point_cards(hand) << 3 | _point_cards(out)
    return (
        first + FIVES * TOP_CARDS + top_six(hand, out),
        first + FIVES * LENGTHS + sizes,
        first + FIVES * POINTS + at_stake,
        first + FIVES * SHOWN + _shown(view, view.seat + 1 & 3),
        first + FIVES * (SHOWN + 128) + _shown(view, view.seat + 2 & 3),
        first + FIVES * (SHOWN + 256) + _shown(view, view.seat + 3 & 3),
    )


@compiled
def _point_cards(cards: Cards) -> int:
    return (cards & ACES) >> ACE - 2 | (cards & TENS) >> TEN - 1 | cards & FIVES


@compiled
def _shown(view: PlayView, seat: int) -> int:
    """What a seat has shown in each suit: a void, how many cards, and of what kinds."""
    played = view.played_by[seat]
    kinds = lengths(played & COURT, 1) << 3 | _point_cards(played)
    return (view.void_in[seat] & FIVES) << 6 | lengths(played, 3) << 4 | kinds


@compiled
def table_facts(view: PlayView) -> tuple[int, int, int, int]:
    """The rows for the stage of the deal, this trick, who can ruff it, and the trumps."""
    seat, trump, best, out = view.seat, view.trump, view.winning_card, unseen(view)
    led = pick(view.position, view.led, trump)
    declarer = view.declarer - seat & 3
    stage = (view.position * 4 + declarer) * HAND_SIZE + (count(view.played) >> 2)

    trumped = best & suit_cards(trump) != 0
    winner = (view.winning_seat - seat & 3) * (view.position > 0)
    threats = min(length(out & -best, pick(trumped, trump, led)), 3)
    stake = min(2 * count(view.trick & (ACES | TENS)) + count(view.trick & FIVES), 3)
    trick = trumped * (1 + (led == trump)) << 6 | winner << 4 | threats << 2 | stake

    voids = 0
    for other in range(1, 4):
        voids |= (view.void_in[seat + other & 3] & FIVES) << other - 1
    ruffs = min(length(out, led), 3) << 5 | (holding(voids, led) & 3) << 3 | holding(voids, trump)

    ours, theirs = min(length(view.hand, trump), 7), min(length(out, trump), 7)
    trumps = (declarer & 1) << 6 | ours << 3 | theirs
    return STAGE + stage, TRICK + trick, RUFFS + ruffs, TRUMPS + trumps


@compiled
def card_facts(view: PlayView, card: Card) -> tuple[int, int]:
    """The rows for a card that we might play: how it stands, and what lies either side of it."""
    suit = suit_of(card)
    own, out = holding(card, suit), holding(unseen(view), suit)
    mine = holding(view.hand, suit) & ~own
    wins = takes_lead(card, view.winning_card, view.led, view.trump) | (view.position == 0)
    role = 2 * (suit == view.trump) + wins
    worth = (card & (ACES | TENS) != 0) * 2 + (card & (ACES | FIVES) != 0)
    standing = role << 5 | min(count(out & -own), 7) << 2 | worth
    around = min(count(mine & -own), 3) << 4 | min(count(mine & own - 1), 3) << 2
    return STANDING + standing, NEIGHBOURS + (role << 6 | around | min(count(out & own - 1), 3))


@compiled
def holder_facts(view: PlayView, card: Card, other: int) -> tuple[int, int]:
    """The rows for an unseen card's being held `other` seats to our left."""
    suit = suit_of(card)
    role = 3 * (suit == view.trump) + other - 1
    above = min(count(unseen(view) & suit_cards(suit) & -card) - 1, 1)
    # A player who had the choice tends to have played the lower card.
    played = view.played_by[view.seat + other & 3] & suit_cards(suit) & ~POINT_CARDS
    passed_over = 2 * (played & -card != 0) + (played & card - 1 != 0)
    around = role << 5 | (view.declarer - view.seat & 3) << 3 | passed_over << 1 | above
    return STANDING + (role << 4 | rank_of(card)), NEIGHBOURS + around
