"""A strategy reads the match score if it says so, or shows it to one that does."""

from types import ModuleType

import pytest
from numba import njit

from fouine_sim import InputError, catalog, find_strategy
from fouine_sim.bidders.overruling import overruled
from fouine_sim.hands.expressions.tree import number
from fouine_sim.strategy import bidder, player

MINDED, BOLD = find_strategy("score-minded"), find_strategy("bold")
SHELF = ModuleType("shelf")
SHELF.minded = MINDED


@njit
def through_a_helper(view):
    return MINDED(view)


@bidder
def calls_itself(view):
    return BOLD(view) if view.turn else calls_itself(view)


def test_a_card_knows_from_its_words():
    assert MINDED.reads_score and not BOLD.reads_score
    assert find_strategy({"rule": [{"when": "their_score > 100", "bid": 50}]}).reads_score
    assert overruled(number(1), None, MINDED).reads_score
    assert not overruled(number(1), None, BOLD).reads_score


def test_a_plugin_says_so():
    assert catalog.bidder(bidder(lambda view: 0, reads_score=True)).reads_score
    assert not calls_itself.reads_score


@pytest.mark.parametrize("other, due", [(MINDED, True), (BOLD, False)], ids=["minded", "bold"])
def test_a_caller_inherits_it(other, due):
    pair = (BOLD, other)
    assert bidder(other, name="renamed").reads_score == due
    assert bidder(lambda view: other(view)).reads_score == due
    assert bidder(lambda view: max(each(view) for each in pair), compile=False).reads_score == due
    assert bidder(lambda view: 50, trump=lambda view: other(view) % 4).reads_score == due


def test_it_is_inherited_through_a_helper_or_a_module():
    assert bidder(lambda view: through_a_helper(view)).reads_score
    assert bidder(lambda view: SHELF.minded(view)).reads_score


def test_a_player_that_hides_the_auction_hides_the_score():
    minded = player(lambda view: view.legal & -view.legal, reads_score=True)
    deaf = player(minded, reads_auction=False)
    assert player(minded).reads_score and not deaf.reads_score and not player(deaf).reads_score
    with pytest.raises(InputError, match="hides the score"):
        player(minded, reads_auction=False, reads_score=True)
