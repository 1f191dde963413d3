"""The compiled loops against the naive twin."""

import itertools

import numpy as np
import pytest
import twin
from fouine_sim.strategy.room import ROOM, begin_play, fill_play_view, lay_cards
from probes import any_call, any_card, any_trump, erratic_bidder, erratic_player
from support import PLAIN

from fouine_sim import catalog
from fouine_sim.engine.bidding import FREE, MOST_CALLS, Way, auctions, north_declares
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.matches import IN_A_MATCH, first_dealers, play_matches
from fouine_sim.engine.memory import PlayedDeals
from fouine_sim.engine.play import play
from fouine_sim.engine.settling import settle
from fouine_sim.game.rules import Rules
from fouine_sim.strategy import bidder, player, random_below, random_card
from fouine_sim.strategy.views import PLAY_VIEW
from fouine_sim.studies.strategies import EVERY_RULE

CUSTOMARY = catalog.bidder("customary")
BIDDERS = [erratic_bidder, CUSTOMARY, erratic_bidder, erratic_bidder]
TWIN_BIDDERS = [any_call, twin.customary, any_call, any_call]


def twin_deal(bits, dealer, rules, totals, bidders=TWIN_BIDDERS):
    hands = [twin.unpack(hand) for hand in bits]
    calls, declarer, last_bid = twin.auction(hands, dealer, bidders, rules, totals)
    cards, taken = [], 0
    if declarer is not None:
        trump = any_trump(twin.shared_view(declarer, hands[declarer], dealer, last_bid, totals))
        trump = twin.best_suit(hands[declarer]) if declarer == 1 else trump
        cards, taken = twin.play(hands, dealer, declarer, trump, last_bid, any_card, totals)
    return calls, cards, declarer, twin.scores(declarer, last_bid, taken, rules, totals)


@pytest.mark.parametrize("rules", EVERY_RULE, ids=repr)
def test_every_call_card_view_and_score_matches_the_twin(rules):
    deals = deal(EVERY_RULE.index(rules), np.arange(300))
    deals.score[:] = 5 * np.random.default_rng(1).integers(-10, 50, (len(deals), 2))
    calls, cards = (np.full((len(deals), size), FREE, np.int8) for size in (MOST_CALLS, 40))
    contracts = auctions(deals, [Way(BIDDERS)], rules, log=calls)
    scores = settle(deals, contracts, play(deals, contracts, [erratic_player] * 2, cards), rules)
    for row in range(len(deals)):
        due = twin_deal(deals.hands[row], int(deals.dealer[row]), rules, deals.score[row].tolist())
        assert [call for call in calls[row] if call != FREE] == due[0]
        assert [divmod(card, 16) for card in cards[row] if card != FREE] == due[1]
        assert scores[:, 0, row].tolist() == due[3]


@pytest.mark.parametrize("rules", [Rules(), Rules("once", True)], ids=repr)
def test_forced_calls_and_ceilings_match_the_twin(rules):
    def first_call(bid):
        def choose(view):
            if view["my_bid"]:
                return any_call(view)
            return bid if bid > view["high_bid"] else 0

        return choose

    def fight(view):
        partners = view["high_bid"] and view["partner_bid"] == view["high_bid"]
        return view["min_bid"] if view["min_bid"] <= 70 and not partners else 0

    deals = deal(3, np.arange(150))
    ways = [Way(BIDDERS, call=60), Way(BIDDERS, call=0), Way(BIDDERS, ceiling=70)]
    contracts = auctions(deals, ways, rules)
    scores = settle(deals, contracts, play(deals, contracts, [erratic_player] * 2), rules)
    for way, north in enumerate([first_call(60), first_call(0), fight]):
        for row in range(len(deals)):
            seats = [north, *TWIN_BIDDERS[1:]]
            due = twin_deal(deals.hands[row], int(deals.dealer[row]), rules, (0, 0), seats)
            assert scores[:, way, row].tolist() == due[3]


def test_matches_carry_the_score_and_pass_the_deal_as_the_twin_does():
    rules, numbers = Rules(defenders_score="under-100", target=150), np.arange(25)
    dealers, sides = first_dealers(4, numbers), (BIDDERS, [erratic_player] * 2)
    winners = play_matches(
        4, numbers, dealers, np.zeros((1, 25, 2), int), np.ones((1, 25), bool), sides, rules
    )
    for match in numbers:
        totals = [0, 0]
        for played in itertools.count():
            hands = deal(4, np.array([match * 1000 + played]), tries=np.array([IN_A_MATCH])).hands[
                0
            ]
            _, _, declarer, scored = twin_deal(
                hands, int(dealers[match] + played) % 4, rules, totals
            )
            totals = [totals[0] + scored[0], totals[1] + scored[1]]
            if max(totals) >= 150:
                break
        assert winners[0, match] == (declarer % 2 if min(totals) >= 150 else np.argmax(totals))


def test_sharing_play_between_starting_scores_changes_no_match():
    numbers, sides = (
        np.arange(300),
        ([catalog.bidder("score-minded")] * 4, [catalog.player("club")] * 2),
    )
    totals = np.broadcast_to(np.array([[0, 0], [250, 100], [-60, 240]])[:, None], (3, 300, 2))
    going, dealers = np.ones((3, 300), bool), first_dealers(1, numbers)
    together = play_matches(1, numbers, dealers, totals, going, sides, Rules())
    for start in range(3):
        alone = play_matches(
            1, numbers, dealers, totals[start : start + 1], going[:1], sides, Rules()
        )
        assert (alone[0] == together[start]).all()


@pytest.mark.parametrize("name", ["random", "club", erratic_player])
def test_reusing_a_played_deal_is_exact(name):
    seated, deals = catalog.player(name), deal(5, np.arange(500))
    contracts = auctions(deals, [Way(BIDDERS, ceiling=bid) for bid in range(50, 90, 5)], Rules())
    alone = np.vstack([play(deals, row[None], [seated] * 2) for row in contracts])
    assert (play(deals, contracts, [seated] * 2) == alone).all()
    memory = PlayedDeals(deals, seated)
    memory.points(contracts[:2])
    assert (memory.points(contracts) == alone).all()


def test_every_card_is_as_likely_to_reach_each_seat():
    deals = deal(1, np.arange(200_000))
    assert (np.bitwise_count(deals.hands) == 10).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(deals.hands, axis=1)) == 40).all()
    shares = [(deals.hands >> (16 * suit + rank) & 1).mean(axis=0) for suit, rank in twin.DECK]
    assert np.abs(np.array(shares) - 0.25).max() < 4.5 * (0.25 * 0.75 / len(deals)) ** 0.5
    assert np.abs(np.bincount(deals.dealer) / len(deals) - 0.25).max() < 0.005


def played_cards(deals, contracts, seated):
    log = np.zeros((len(deals), 40), np.int8)
    play(deals, contracts, [seated] * 2, log)
    return log


@player
def chancy(view):
    return random_card(view, view.legal) if random_below(view, 2) else view.legal & -view.legal


HONEST = [erratic_player, chancy, PLAIN, "random", "club", "expert", "search:8"]


def reshuffle_trials(seated):
    """Swap two unplayed cards between hidden hands. Wherever the same cards have fallen, the
    seat on play sees the same. Gives, for each such position, whether it chose the same."""
    deals, chance = deal(6, np.arange(240)), np.random.default_rng(2)
    contracts = north_declares(deals, CUSTOMARY)
    before = played_cards(deals, contracts, seated)
    places, changed = chance.integers(0, 24, len(deals)), deals[np.arange(len(deals))]
    for row, place in enumerate(places):
        hands, later = changed.hands[row], [1 << int(card) for card in before[row, place:]]
        seat = next(each for each in range(4) if hands[each] & later[0])
        one, other = chance.choice([each for each in range(4) if each != seat], 2, replace=False)
        swaps = [
            (a, b)
            for a in later
            for b in later
            if a & hands[one]
            and b & hands[other]
            and (a.bit_length() - 1) // 16 == (b.bit_length() - 1) // 16
        ]
        for a, b in swaps[-1:]:
            hands[one] ^= a | b
            hands[other] ^= a | b
    after = played_cards(changed, contracts, seated)
    return [
        before[row, place] == after[row, place]
        for row, place in enumerate(places)
        if (before[row, :place] == after[row, :place]).all()
        and (changed.hands[row] != deals.hands[row]).any()
    ]


@pytest.mark.parametrize("name", HONEST, ids=lambda name: str(name)[-20:])
def test_reshuffling_hidden_cards_never_changes_an_honest_card(name):
    trials = reshuffle_trials(catalog.player(name))
    assert len(trials) >= 20 and all(trials)


def test_the_reshuffle_catches_the_player_that_sees_everything():
    assert not all(reshuffle_trials(catalog.player("open-cards")))


def test_reshuffling_hidden_cards_never_changes_a_call():
    deals = deal(7, np.arange(2000))
    deals.dealer[:] = 3
    changed = deals[np.arange(len(deals))]
    changed.hands[:, 1:] = deals.hands[:, [2, 3, 1]]
    logs = [np.full((len(deals), MOST_CALLS), FREE, np.int8) for _ in range(2)]
    for each, log in zip((deals, changed), logs, strict=True):
        auctions(each, [Way([erratic_bidder] * 4)], Rules(), log=log)
    assert (logs[0][:, 0] == logs[1][:, 0]).all()


@player
def vandal(view):
    card = view.legal & -view.legal
    view.hand = view.legal = view.trump = view.seat = view.played = 0
    view.void_in[1] = view.played_by[2] = -1
    return card


@player
def tidy(view):
    return view.legal & -view.legal


def test_writing_on_a_view_changes_nothing():
    deals = deal(8, np.arange(300))
    contracts = north_declares(deals, CUSTOMARY)
    mixed = play(deals, contracts, [vandal, erratic_player])
    assert (mixed == play(deals, contracts, [tidy, erratic_player])).all()


@player(reads_auction=False)
def peeker(view):
    seen = view.dealer + view.contract + view.our_score + view.their_score + view.last_bid.sum()
    return 0 if seen else view.legal & -view.legal


@player
def expects_no_auction(view):
    as_stated = view.dealer == 3 and view.contract == 50 and view.last_bid.sum() == 0
    return view.legal & -view.legal if as_stated and view.declarer == 0 else 0


def test_a_player_that_ignores_the_auction_sees_none_of_it():
    deals = deal(9, np.arange(200))
    deals.score[:] = 120, 45
    contracts = auctions(deals, [Way(BIDDERS)], Rules())
    assert (play(deals, contracts, [peeker] * 2) == play(deals, contracts, [tidy] * 2)).all()


def test_the_declare_setting_shows_dealer_three_fifty_and_no_bids():
    from fouine_sim import evaluate

    asked = {"bid": 80, "setting": "declare", "deals": 500, "seed": 1}
    seen = evaluate("one-ace", player=expects_no_auction, **asked).declare
    assert seen.equals(evaluate("one-ace", player=tidy, **asked).declare)


def test_no_turn_shares_a_draw_with_another():
    room, view = np.zeros(1, (np.record, ROOM))[0], np.zeros(1, (np.record, PLAY_VIEW))[0]
    room.busy, room.dealt[:, 0] = 1, deal(1, np.arange(1)).hands[0]
    begin_play(room)
    draws = []
    for _ in range(40):
        fill_play_view(room, 0, view, False)
        draws += [random_below(view, 2**62) for _ in range(20)]
        room.card[0] = view.legal & -view.legal
        lay_cards(room)
    assert len(set(draws)) == len(draws)


@bidder
def coin(view):
    return view.min_bid * random_below(view, 2)


def test_a_bidders_chance_is_fair_and_fresh_at_each_call():
    contracts = auctions(deal(1, np.arange(100_000)), [Way([coin] * 4)], Rules())
    assert (contracts["bid"] == 0).mean() == pytest.approx(1 / 16, abs=0.003)
