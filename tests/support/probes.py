"""Strategies whose every choice depends on every field of the view, in both plain and compiled
Python. If the engine and the twin play alike with them, they showed the same views.

There is one for each amount of history, since each amount has a compiled view of its own.
"""

import numpy as np
from numba.extending import register_jitable

from fouine_sim import catalog
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.play import play
from fouine_sim.engine.settling import settle
from fouine_sim.engine.transcript import NO_CALL, NO_CARD, calls_of
from fouine_sim.strategy import bidder, player


@register_jitable
def stir(state, value):
    return (state * 48271 + value % 2147483647) % 2147483647


@register_jitable
def stir_all(state, values):
    for value in values:
        state = (state * 48271 + value % 2147483647) % 2147483647
    return state


@register_jitable
def stir_shared(view):
    state = stir_all(1, (view["seat"], view["dealer"], view["hand"], view["target"]))
    state = stir_all(state, (view["our_score"], view["their_score"], view["auction_once"]))
    state = stir_all(state, (view["dealer_must_bid"], view["defenders_score"], view["lose_at"]))
    for seat in range(4):
        state = stir(state, view["last_bid"][seat])
    return state


@register_jitable
def stir_calls(view):
    return stir_all(stir_all(view["call_count"], view["calls"]), view["callers"])


@register_jitable
def stir_bidding(view, state):
    state = stir_all(state, (stir_shared(view), view["min_bid"], view["high_bid"], view["turn"]))
    state = stir_all(state, (view["partner_bid"], view["partner_first_bid"], view["my_bid"]))
    for seat in range(4):
        state = stir(state, view["passed"][seat])
    return stir(state, 0)


@register_jitable
def pick_call(view, state):
    roll = stir_bidding(view, state) % 100
    return 0 if roll < 55 else min(100, view["min_bid"] + 5 * max(0, roll - 88))


@register_jitable
def pick_card(view, state):
    state = stir_all(state, (stir_shared(view), view["declarer"], view["contract"], view["trump"]))
    state = stir_all(state, (view["position"], view["led"], view["trick"], view["played"]))
    state = stir_all(state, (view["winning_card"], view["winning_seat"]))
    for seat in range(4):
        state = stir(stir(state, view["played_by"][seat]), view["void_in"][seat])
        state = stir(state, view["won_by"][seat % 2])
    legal = view["legal"]
    for _ in range(state % 7):
        legal = legal & (legal - 1) or view["legal"]
    return legal & -legal


def any_call(view):
    return pick_call(view, 0)


def call_by_calls(view):
    return pick_call(view, stir_calls(view))


def any_trump(view):
    return stir_bidding(view, 0) % 4


def trump_by_calls(view):
    return stir_bidding(view, stir_calls(view)) % 4


def any_card(view):
    return pick_card(view, 0)


def card_by_calls(view):
    return pick_card(view, stir_calls(view))


def card_by_everything(view):
    state = stir_all(stir(stir_calls(view), view["card_count"]), view["cards"])
    return pick_card(view, stir_all(state, view["players"]))


# The catalog's copies, which compile only once.
erratic_bidder = catalog.bidder(bidder(any_call, trump=any_trump))
listening_bidder = catalog.bidder(bidder(call_by_calls, trump=trump_by_calls))
erratic_player = catalog.player(player(any_card))
listening_player = catalog.player(player(card_by_calls))
watching_player = catalog.player(player(card_by_everything))
deaf_player = catalog.player(player(card_by_everything, reads_auction=False))


def calls_made(deals, bidders, rules):
    contracts = auctions(deals, [bidders], rules)
    return [row[row != NO_CALL].tolist() for row in calls_of(contracts[0], deals.dealer)]


def through_the_engine(deals, bidders, players, rules):
    """The calls, cards and scores of each deal."""
    contracts, log = auctions(deals, [bidders], rules), np.full((len(deals), 40), NO_CARD, np.uint8)
    scores = settle(deals.score, contracts, play(deals, contracts, players, rules, log), rules)
    cards = [[1 << place for place in row if place != NO_CARD] for row in log.tolist()]
    return list(zip(calls_made(deals, bidders, rules), cards, scores[:, 0].T.tolist(), strict=True))
