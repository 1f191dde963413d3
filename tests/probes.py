"""Strategies whose every choice depends on every field of the view, in both plain and compiled
Python. If the engine and the twin play alike with them, they showed the same views."""

from numba.extending import register_jitable

from fouine_sim.strategy import bidder, player


@register_jitable
def stir(state, value):
    return (state * 48271 + value % 2147483647) % 2147483647


@register_jitable
def stir_shared(view):
    state = 1
    for value in (
        view["seat"],
        view["dealer"],
        view["hand"],
        view["our_score"],
        view["their_score"],
    ):
        state = stir(state, value)
    for seat in range(4):
        state = stir(state, view["last_bid"][seat])
    return state


def any_call(view):
    state = stir_shared(view)
    for value in (
        view["min_bid"],
        view["high_bid"],
        view["partner_bid"],
        view["my_bid"],
        view["turn"],
    ):
        state = stir(state, value)
    for seat in range(4):
        state = stir(state, view["passed"][seat])
    roll = stir(state, 0) % 100
    return 0 if roll < 55 else min(100, view["min_bid"] + 5 * max(0, roll - 88))


def any_trump(view):
    return stir_shared(view) % 4


def any_card(view):
    state = stir_shared(view)
    for value in (view["declarer"], view["contract"], view["trump"], view["position"], view["led"]):
        state = stir(state, value)
    for value in (view["trick"], view["winning_card"], view["winning_seat"], view["played"]):
        state = stir(state, value)
    for seat in range(4):
        state = stir(stir(state, view["played_by"][seat]), view["void_in"][seat])
        state = stir(state, view["won_by"][seat % 2])
    legal = view["legal"]
    for _ in range(state % 7):
        legal = legal & (legal - 1) or view["legal"]
    return legal & -legal


erratic_bidder = bidder(any_call, trump=any_trump)
erratic_player = player(any_card)
