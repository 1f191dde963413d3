"""What a deal is worth at this score, by what it does to the chance of winning the match."""

from fouine_sim.game.house import House
from fouine_sim.game.scoring import NEVER, NOBODY, match_winner
from fouine_sim.jit import compiled

# A walk in steps as long as a contract's acts as though its goal were this much further off.
SLACK, FLOOR_SLACK = 40, 100
USUAL_LOSS = 70
USUAL_GAINS = (65, 80, 95)
WHOLE = 256
# A call's effects were learned at 0 to 0, and the odds are rough, most of all when defenders score.
# These shares of the stakes won the most matches.
HEEDED, HEEDED_IF_DEFENDERS_SCORE = 0.45, 0.2


@compiled
def _chance(house: House, ours: int, theirs: int) -> float:
    """Rough odds: as their distance from the target is to ours, and likewise for the floor."""
    winner = match_winner(house, ours, theirs, 0)
    if winner != NOBODY:
        return 1.0 - winner
    for_us, for_them = float(house.target - theirs + SLACK), float(house.target - ours + SLACK)
    if house.lose_at:
        for_us *= ours + house.lose_at + FLOOR_SLACK
        for_them *= theirs + house.lose_at + FLOOR_SLACK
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
    if ours <= -house.target and not house.lose_at:
        # With no floor, it could put off losing for ever by outbidding. So it plays for points.
        return 0, 0, 0
    heeded = HEEDED if house.defenders_score == NEVER else HEEDED_IF_DEFENDERS_SCORE
    our_point, we_make = _own_stakes(house, ours, theirs)
    their_point, they_make = _own_stakes(house, theirs, ours)
    unit = 2 * WHOLE * heeded / max(our_point + their_point, 1e-12)
    return int(unit * (our_point - their_point) / 2), int(unit * we_make), -int(unit * they_make)
