"""What a deal is worth at this score, by what it does to the chance of winning the match."""

from fouine_sim.game.house import House
from fouine_sim.game.scoring import NOBODY, match_winner
from fouine_sim.jit import compiled

# A walk in steps as long as a contract's acts as though its goal were this much further off.
SLACK = 60
USUAL_LOSS = 70
USUAL_GAINS = (65, 80, 95)
WHOLE = 256


@compiled
def _chance(house: House, ours: int, theirs: int) -> float:
    """Rough odds: as their distance from the target is to ours, and likewise for the floor."""
    winner = match_winner(house, ours, theirs, 0)
    if winner != NOBODY:
        return 1.0 - winner
    floor = house.lose_at or house.target - min(ours, theirs, 0)
    for_us = float(house.target - theirs + SLACK) * (ours + floor + SLACK)
    for_them = float(house.target - ours + SLACK) * (theirs + floor + SLACK)
    return for_us / (for_us + for_them)


@compiled
def _own_stakes(house: House, ours: int, theirs: int) -> tuple[float, float]:
    """The worth of a point of our score, and what making a contract is worth beyond its points."""
    now = _chance(house, ours, theirs)
    point, bonus = (now - _chance(house, ours - USUAL_LOSS, theirs)) / USUAL_LOSS, 0.0
    for gain in USUAL_GAINS:
        bonus += _chance(house, ours + gain, theirs) - now - gain * point
    return point, bonus / len(USUAL_GAINS)


@compiled
def stakes(house: House, ours: int, theirs: int) -> tuple[int, int, int]:
    """What to add to a deal's margin, in WHOLEs: for each point that either team scores, for a
    contract that we make, and for one that they make."""
    our_point, we_make = _own_stakes(house, ours, theirs)
    their_point, they_make = _own_stakes(house, theirs, ours)
    unit = 2 * WHOLE / max(our_point + their_point, 1e-12)
    return int(unit * (our_point - their_point) / 2), int(unit * we_make), -int(unit * they_make)
