"""What a team can be sure of without searching."""

from fouine_sim.game.bits import bit_length, count, either, nth_bit
from fouine_sim.game.cards import FIVES, Cards, suit_cards
from fouine_sim.jit import compiled
from fouine_sim.solver.state import Solver, worth


@compiled
def top_trumps(solver: Solver, left: Cards, team: int) -> tuple[Cards, Cards]:
    trumps = left & suit_cards(solver.trump)
    theirs = trumps & ~(solver.dealt[team & 1] | solver.dealt[team & 1 | 2])
    safe = trumps & solver.prizes & -1 << bit_length(theirs)
    return safe, safe & -safe if theirs else 0


@compiled
def cash_out(solver: Solver, left: Cards, seat: int, need: int) -> tuple[Cards, Cards]:
    hand, partner = solver.dealt[seat & 3] & left, solver.dealt[seat + 2 & 3] & left
    second, fourth = solver.dealt[seat + 1 & 3] & left, solver.dealt[seat + 3 & 3] & left
    trumps = suit_cards(solver.trump)
    won, ranks = top_trumps(solver, left, seat)
    second_ruffs = fourth_ruffs = False
    most, discards, pending = 10, 0, 0
    for step in range(4):
        if worth(solver, won) >= need:
            break
        suit = suit_cards(solver.trump ^ step)
        mine = hand & suit
        masters = count(mine >> bit_length(left & suit ^ mine))
        if not masters:
            if step == 0:
                second_ruffs, fourth_ruffs = second & suit != 0, fourth & suit != 0
                most = count(partner & ~trumps) if partner & suit else 10
            continue
        seconds, thirds, fourths = count(second & suit), count(partner & suit), count(fourth & suit)
        longest = max(seconds, thirds, fourths)
        rounds = min(count(mine) if masters >= longest else masters, most)
        rounds = min(rounds, seconds if second_ruffs else 10, fourths if fourth_ruffs else 10)
        most -= rounds
        if step == 0:
            second_ruffs, fourth_ruffs = seconds > rounds, fourths > rounds
            most = count(partner & ~trumps) if thirds > rounds else 10
        if not rounds:
            continue
        taken = mine & -nth_bit(mine, count(mine) - rounds)
        taken |= second & suit if seconds <= rounds else 0
        taken |= fourth & suit if fourths <= rounds else 0
        gifts = partner & suit & solver.prizes
        taken |= (
            gifts
            if count(gifts) <= rounds
            else either(gifts & solver.doubles & ~(FIVES << 9), gifts & -gifts)
        )
        contested = min(rounds, longest)
        decisive = nth_bit(mine, count(mine) - contested)
        if (taken & solver.prizes & ~won != 0) | (rounds > thirds) | (step == 0):
            ranks |= decisive
        won |= taken
        discards += max(rounds - thirds, 0)
    gifts = partner & ~trumps & ~won & solver.prizes
    while discards and gifts:
        best = either(gifts & solver.doubles, gifts)
        won |= best & -best
        gifts &= ~won
        discards -= 1
    return won, ranks
