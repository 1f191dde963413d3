"""What a team can be sure of without searching.

Each function gives the cards that the team takes, and the cards whose ranks it relies on.
"""

from fouine_sim.game.bits import bit_length, count, either, nth_bit
from fouine_sim.game.cards import HAND_SIZE, Cards, suit_cards
from fouine_sim.jit import compiled
from fouine_sim.solver.state import Solver, worth


@compiled
def top_trumps(solver: Solver, left: Cards, seat: int) -> tuple[Cards, Cards]:
    """A trump above all the opponents' comes home, whenever it is played."""
    trumps = left & suit_cards(solver.trump)
    theirs = trumps & (solver.dealt[seat + 1 & 3] | solver.dealt[seat + 3 & 3])
    safe = trumps & solver.prizes & -1 << bit_length(theirs)
    return safe, safe & -safe if theirs else 0


@compiled
def cash_out(solver: Solver, left: Cards, seat: int, need: int) -> tuple[Cards, Cards]:
    """The leader plays winners, trumps first, and partner throws points on them."""
    hand, second = solver.dealt[seat & 3] & left, solver.dealt[seat + 1 & 3] & left
    partner, fourth = solver.dealt[seat + 2 & 3] & left, solver.dealt[seat + 3 & 3] & left
    trumps = suit_cards(solver.trump)
    won, ranks = top_trumps(solver, left, seat)
    ruffers = discards = 0  # `ruffers` is the hands of opponents who keep a trump
    spare = HAND_SIZE  # tricks until partner has only trumps, and must take the lead
    for step in range(4):
        if worth(solver, won) >= need:
            return won, ranks

        # 1. Count the rounds of this suit that nobody can win or ruff.
        suit = suit_cards(solver.trump ^ step)
        mine = hand & suit
        seconds, thirds, fourths = count(second & suit), count(partner & suit), count(fourth & suit)
        longest = max(seconds, thirds, fourths)
        masters = count(mine >> bit_length(left & suit ^ mine))
        rounds = min(
            count(mine) if masters >= longest else masters,
            seconds if ruffers & second else spare,
            fourths if ruffers & fourth else spare,
            spare,
        )
        spare -= rounds
        if step == 0:
            ruffers = second * (seconds > rounds) | fourth * (fourths > rounds)
            spare = count(partner & ~trumps) if thirds > rounds else HAND_SIZE
        if not rounds:
            continue

        # 2. Take the winners, the short holdings that fall under them, and partner's points.
        gifts = partner & suit & solver.prizes
        taken = mine & -nth_bit(mine, count(mine) - rounds)
        taken |= suit & (second * (seconds <= rounds) | fourth * (fourths <= rounds))
        taken |= gifts if count(gifts) <= rounds else _dearest(solver, gifts)

        # 3. A side suit that gains nothing is left alone, so that its ranks do not matter.
        if (taken & solver.prizes & ~won != 0) | (rounds > thirds) | (step == 0):
            ranks |= nth_bit(mine, count(mine) - min(rounds, longest))
            discards += max(rounds - thirds, 0)
            won |= taken

    # 4. Partner's discards are points too.
    for _ in range(discards):
        won |= _dearest(solver, partner & solver.prizes & ~trumps & ~won)
    return won, ranks


@compiled
def _dearest(solver: Solver, prizes: Cards) -> Cards:
    best = either(prizes & solver.doubles, prizes)
    return best & -best
