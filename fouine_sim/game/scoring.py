"""What a deal scores, and who wins a match."""

from fouine_sim.game.cards import ALL_POINTS, Each
from fouine_sim.game.house import House
from fouine_sim.jit import compiled

NEVER, ALWAYS, UNDER_100 = range(3)
NOBODY = -1
LONGEST_MATCH = 1000


@compiled
def is_made(bid: Each, points: Each) -> Each:
    return points >= bid


@compiled
def contract_score(bid: int, points: int) -> int:
    return points if is_made(bid, points) else -bid


@compiled
def defenders_score(rule: int, points: int, total: int, have_bid: bool) -> int:
    counted = (rule == ALWAYS) | ((rule == UNDER_100) & ((total < 100) | have_bid))
    return points if counted else 0


@compiled
def deal_scores(
    house: House, bid: int, points: int, defenders_total: int, contested: bool
) -> tuple[int, int]:
    """What the declarers and the defenders score. `contested` says that both teams bid."""
    theirs = defenders_score(house.defenders_score, ALL_POINTS - points, defenders_total, contested)
    return contract_score(bid, points) * (bid > 0), theirs * (bid > 0)


@compiled
def match_winner(house: House, north_south: int, east_west: int, declaring_team: int) -> int:
    """The team that has won, or NOBODY."""
    if north_south >= house.target and east_west >= house.target:
        return declaring_team
    if north_south >= house.target or east_west <= -house.lose_at < 0:
        return 0
    return 1 if east_west >= house.target or north_south <= -house.lose_at < 0 else NOBODY
