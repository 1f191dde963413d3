"""The search's own arithmetic, held to the card that it writes."""

import numpy as np
import pytest

from fouine_sim import Deal, catalog
from fouine_sim.analysis.foretelling import HeardDeal, layouts_of
from fouine_sim.catalog.cards import card_from_text
from fouine_sim.commands.fit import prior, text
from fouine_sim.commands.fit.card import Numbers, written
from fouine_sim.commands.fit.likelihood import Evidence, Likelihood
from fouine_sim.engine.bidding import auctions, misfits
from fouine_sim.engine.dealing import deal
from fouine_sim.formats.notebooks.deal import NotedDeal
from fouine_sim.game.rules import Rules

NAMES = tuple("NESW")


def any_card(seed):
    chance = np.random.default_rng(seed)
    values = (
        chance.choice(list(spread), p=list(spread.values())) if chance.random() < 0.7 else usual
        for usual, spread in zip(Numbers(), map(prior.SPREADS.get, Numbers._fields), strict=True)
    )
    return Numbers(*map(int, values))


def noted(number, bidder, rules, known=range(4)):
    table, hands = Deal(seed=3, number=number, **rules.record()), deal(3, np.array([number]))
    while table.stage == "call":
        table.move(max(bidder(table.view), table.auction.lowest_call))
    calls = tuple(call for _, call in table.auction.calls)
    own = tuple(int(hand) if seat in known else None for seat, hand in enumerate(hands.hands[0]))
    return NotedDeal(1, "", int(hands.dealer[0]), own, calls, None, (), NAMES, (0, 0), rules)


def share_of_layouts(heard, bidder):
    """On which the engine's bidder makes every call that counts."""
    tested = sum(1 << len(auction.calls) for auction, _ in heard.turns())
    deals = layouts_of(heard.deal, 1, 40_000)
    return (misfits(deals, [bidder] * 4, heard.deal.rules, heard.deal.calls, tested) == 0).mean()


def likelihood(heard, card):
    evidence = Evidence.of([heard], 1)
    silent = evidence._replace(turns=evidence.turns[:0])
    logs = [Likelihood(each, np.ones(1, bool)).log(card, 1e-12) for each in (evidence, silent)]
    return np.exp(logs[0] - logs[1])


@pytest.mark.parametrize("seed", range(30))
def test_the_chance_of_an_auction_is_that_with_which_the_written_card_makes_it(seed):
    card, rules = any_card(seed), Rules(dealer_must_bid=seed % 3 == 0)
    bidder = card_from_text(written(card, "x").toml(), "x.toml")
    for number in range(8):
        heard = HeardDeal.of(noted(number, bidder, rules))
        assert likelihood(heard, card) == pytest.approx(share_of_layouts(heard, bidder), 0.1, 0.002)


def test_hidden_hands_are_averaged_much_as_the_engine_deals_them():
    card, bidder = prior.STANDARD["stubborn"], catalog.bidder("stubborn")
    heard = [HeardDeal.of(noted(number, bidder, Rules(), known=[1])) for number in range(25)]
    errors = np.log([likelihood(each, card) / share_of_layouts(each, bidder) for each in heard])
    assert abs(errors.mean()) < 0.05 and abs(errors).mean() < 0.1


@pytest.mark.parametrize("name", ["customary", "stubborn"])
def test_two_standard_tables_are_said_exactly(name):
    deals, bidders = (
        deal(1, np.arange(20_000)),
        (catalog.bidder(name), written(prior.STANDARD[name], "x").bidder()),
    )
    theirs, ours = auctions(deals, [[each] * 4 for each in bidders], Rules())
    assert (theirs == ours).all()


def test_every_number_has_a_meaning():
    assert set(text.MEANINGS) == set(Numbers._fields) == set(prior.SPREADS)
