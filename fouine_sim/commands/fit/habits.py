"""What a card does with a few plain hands, so that it can be set beside custom."""

from fouine_sim.commands.fit.card import NEVER, Numbers, Shape, Situation, call_by
from fouine_sim.game.auction import BID_STEP, BIDS
from fouine_sim.hands.expressions.words import CHANCES

MIDDLING = CHANCES // 2
OPENINGS = {
    "opens_no_ace": Shape(trumps=4, aces=0, voids=0),
    "opens_one_ace": Shape(trumps=4, aces=1, voids=0),
    "opens_two_aces": Shape(trumps=4, aces=2, voids=0),
    "opens_five": Shape(trumps=5, aces=1, voids=0),
    "opens_five_and_void": Shape(trumps=5, aces=1, voids=1),
}
FIGHTS = {f"fights_with_{trumps}": Shape(trumps=trumps, aces=1, voids=0) for trumps in (3, 4, 5, 6)}
RAISES = "raises"


def habits(card: Numbers) -> dict[str, int]:
    """Its opening with each hand, and its highest bid over the opponents or over partner."""

    def highest(hand: Shape, *, over_partner: bool) -> int:
        before = (Situation(bid - BID_STEP, (bid - BID_STEP) * over_partner) for bid in BIDS[1:])
        return max((call_by(card, hand, now, MIDDLING) for now in before), default=NEVER)

    first = Situation(0, 0)
    found = {name: call_by(card, hand, first, MIDDLING) for name, hand in OPENINGS.items()}
    found |= {name: highest(hand, over_partner=False) for name, hand in FIGHTS.items()}
    return found | {RAISES: highest(OPENINGS["opens_one_ace"], over_partner=True)}
