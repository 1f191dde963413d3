"""A search cut short, for tests that need one to run but not to be good."""

from fouine_sim.commands.optimize import edits, search
from fouine_sim.commands.optimize import study as optimize


def shorten(monkeypatch, cards=4):
    """Every step still runs, on a few of its cards."""
    monkeypatch.setattr(optimize, "ROUNDS", 2)  # one of each kind
    monkeypatch.setattr(search, "GENERATIONS", 1)
    monkeypatch.setattr(search, "POPULATION", 8)
    monkeypatch.setattr(search, "MOST_CHANGES", 0)
    for name in ("nudges", "rewordings", "additions"):
        every = getattr(edits, name)
        monkeypatch.setattr(edits, name, lambda card, every=every: _thin(every(card), cards))


def _thin(cards, most):
    return cards[:: 1 + len(cards) // most]
