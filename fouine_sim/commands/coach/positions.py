"""What comes up at a table: the reader's turns, and what partner's opening calls show."""

import numpy as np

from fouine_sim.analysis import stats
from fouine_sim.commands.coach.guide import CallTurn
from fouine_sim.engine.bidding import auctions, auctions_until
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Seating
from fouine_sim.findings import Row
from fouine_sim.game.calls import call_text
from fouine_sim.game.history import MOST_CALLS, spell_out
from fouine_sim.game.rules import Rules
from fouine_sim.game.tricks import EAST, NORTH, SOUTH, WEST
from fouine_sim.hands.expressions.interpreter import values
from fouine_sim.hands.expressions.parsing import parse_expression

# An opening call is described if partner makes it at least this often.
LEAST_SHARE = 0.005


def positions(seed: int, count: int, seating: Seating, rules: Rules) -> list[CallTurn]:
    """Up to `count` of North's turns, drawn evenly from all those of real auctions."""
    deals, found = deal(seed, np.arange(count)), []
    histories = auctions(deals, [seating.bidders], rules)[0]["history"]
    calls, callers = np.zeros((2, MOST_CALLS), np.int64)
    for hands, dealer, history in zip(deals.hands, deals.dealer, histories, strict=True):
        size = spell_out(int(history), int(dealer), calls, callers)
        turns = np.flatnonzero(callers[:size] == NORTH)
        found += [CallTurn(int(hands[NORTH]), tuple(calls[:turn].tolist())) for turn in turns]
    order = np.argsort(deal(seed, np.arange(len(found))).key, kind="stable")
    return [found[place] for place in order[:count]]


def openings(seed: int, count: int, seating: Seating, rules: Rules) -> list[Row]:
    """Each call that partner makes when first to speak, and the hands that make it."""
    deals, rows = deal(seed, np.arange(count)), []
    deals.dealer[:] = EAST
    calls = auctions_until(WEST, deals, seating.bidders, rules)["bid"]
    for call in np.unique(calls).tolist():
        hands = deals.hands[calls == call, SOUTH]
        if len(hands) >= LEAST_SHARE * count:
            row: Row = {"call": call or call_text(call)}
            row |= stats.rate(len(hands), count).columns("share")
            for name in ("longest", "aces"):
                sums = stats.moments(values(parse_expression(name), hands).astype(np.int64))
                row |= stats.mean(sums, len(hands)).columns(f"mean_{name}")
            rows.append(row)
    return rows
