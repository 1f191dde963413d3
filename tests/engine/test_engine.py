"""The compiled loops, `Deal` and the naive twin, against one another."""

import itertools

import numpy as np
import pytest
from support import PLAIN, probes, twin
from support.probes import any_call, calls_made, erratic_bidder, erratic_player, through_the_engine

from fouine_sim import Deal, catalog, evaluate
from fouine_sim.engine.bidding import BidChoice, auctions, north_declares
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.matches import IN_A_MATCH, first_dealers, play_matches
from fouine_sim.engine.play import play
from fouine_sim.engine.seating import Seating
from fouine_sim.engine.settling import settle
from fouine_sim.engine.stored_play import StoredPlay
from fouine_sim.game.rules import Rules, every_mix
from fouine_sim.plugins.compiling import compile_once
from fouine_sim.strategy import bidder, player, random_below, random_card

RULES = Rules()
CUSTOMARY = catalog.bidder("customary")
IN_PYTHON = catalog.bidder(bidder(probes.call_by_calls, trump=probes.any_trump, compile=False))
# Four different seats.
BIDDERS = (erratic_bidder, CUSTOMARY, probes.listening_bidder, IN_PYTHON)
PLAYERS = (erratic_player, probes.listening_player, probes.watching_player, probes.deaf_player)
UNHEARD = dict.fromkeys(["dealer", "contract", "our_score", "their_score", "call_count"], 0)
UNHEARD |= {"last_bid": [0] * 4, "calls": [0] * 14, "callers": [0] * 14}
TWIN_BIDDERS = [any_call, twin.customary, probes.call_by_calls, probes.call_by_calls]
TWIN_NAMERS = [
    probes.any_trump,
    lambda view: twin.best_suit(twin.unpack(view["hand"])),
    probes.trump_by_calls,
    probes.any_trump,
]
TWIN_PLAYERS = [
    probes.any_card,
    probes.card_by_calls,
    probes.card_by_everything,
    lambda view: probes.card_by_everything(view | UNHEARD),
]


def twin_deal(bits, dealer, rules, totals, bidders=TWIN_BIDDERS):
    return twin.deal(bits, dealer, bidders, TWIN_NAMERS, TWIN_PLAYERS, rules, totals)


def in_step_with(stepped, choose):
    """A seat of the twin that holds each of its views against the Deal's, and moves in both."""

    def answer(view):
        own = stepped.view
        shown = {name: own[name].tolist() for name in own.dtype.names if name != "chance"}
        assert shown == view
        move = choose(view)
        stepped.move(move if move or move in stepped.legal_moves else 50)
        return move

    return answer


@pytest.mark.slow
@pytest.mark.parametrize("rules", every_mix(), ids=repr)
def test_the_engine_a_deal_and_the_twin_agree_on_every_call_card_view_and_score(rules):
    seed = every_mix().index(rules)
    deals = deal(seed, np.arange(2040 // len(every_mix())))
    deals.score[:] = 5 * np.random.default_rng(1).integers(-10, 50, (len(deals), 2))
    for row, found in enumerate(through_the_engine(deals, BIDDERS, PLAYERS, rules)):
        totals, seats = deals.score[row].tolist(), (TWIN_BIDDERS, TWIN_NAMERS, TWIN_PLAYERS)
        stepped = Deal(seed=seed, number=row, score=totals, **rules.record())
        seats = [[in_step_with(stepped, each) for each in four] for four in seats]
        calls, cards, _, scores = twin.deal(
            deals.hands[row], int(deals.dealer[row]), *seats, rules, totals
        )
        assert found == (calls, cards, scores)
        assert list(stepped.result.scores) == scores


@pytest.mark.slow
def test_each_probe_gets_the_least_history_that_it_reads():
    assert [compile_once(each).code.history for each in PLAYERS] == [0, 1, 2, 2]
    assert [bool(compile_once(each).code.history) for each in BIDDERS[::2]] == [False, True]


@pytest.mark.slow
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
    choices = BidChoice(call=60), BidChoice(call=0), BidChoice(ceiling=70)
    contracts = np.vstack([auctions(deals, [BIDDERS], rules, (), each) for each in choices])
    scores = settle(deals.score, contracts, play(deals, contracts, PLAYERS, rules), rules)
    for way, north in enumerate([first_call(60), first_call(0), fight]):
        for row in range(len(deals)):
            seats = [north, *TWIN_BIDDERS[1:]]
            due = twin_deal(deals.hands[row], int(deals.dealer[row]), rules, (0, 0), seats)
            assert scores[:, way, row].tolist() == due[3]


@pytest.mark.slow
def test_matches_carry_the_score_and_pass_the_deal_as_the_twin_does():
    rules, numbers = Rules(defenders_score="under-100", target=150, lose_at=100), np.arange(25)
    dealers, sides = first_dealers(4, numbers), Seating(BIDDERS, PLAYERS)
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
            if max(totals) >= 150 or min(totals) <= -100:
                break
        assert winners[0, match] == (declarer % 2 if min(totals) >= 150 else np.argmax(totals))


def test_sharing_play_between_starting_scores_changes_no_match():
    numbers = np.arange(300)
    sides = Seating((catalog.bidder("score-minded"),) * 4, (catalog.player("club"),) * 4)
    totals = np.broadcast_to(np.array([[0, 0], [250, 100], [-60, 240]])[:, None], (3, 300, 2))
    going, dealers = np.ones((3, 300), bool), first_dealers(1, numbers)
    together = play_matches(1, numbers, dealers, totals, going, sides, Rules())
    for start in range(3):
        alone = play_matches(
            1, numbers, dealers, totals[start : start + 1], going[:1], sides, Rules()
        )
        assert (alone[0] == together[start]).all()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["random", "club", *PLAYERS], ids=str)
def test_reusing_a_played_deal_is_exact(name):
    players, deals = [catalog.player(name)] * 4, deal(5, np.arange(500))
    choices = [BidChoice(ceiling=bid) for bid in range(50, 90, 5)]
    contracts = np.vstack([auctions(deals, [BIDDERS], RULES, (), each) for each in choices])
    alone = np.vstack([play(deals, row[None], players, RULES) for row in contracts])
    assert (play(deals, contracts, players, RULES) == alone).all()
    stored = StoredPlay(deals, players, RULES)
    stored.points(contracts[:2])
    assert (stored.points(contracts) == alone).all()
    rows = np.arange(600) * 7 % 300
    repeated = StoredPlay(deals, players, RULES).points(contracts[:, rows].copy(), rows)
    assert (repeated == alone[:, rows]).all()


@pytest.mark.slow
def test_a_player_that_reads_the_calls_never_reuses_a_deal_played_after_other_calls():
    """Both auctions leave each seat the same last bid, so only their order tells them apart."""
    deals, club = deal(5, np.arange(200)), catalog.player("club")
    deals.dealer[:] = 3
    contracts = np.vstack(
        [
            auctions(deals, [[CUSTOMARY] * 4], RULES, given=[first, 60, 0, 0, 65, 0])
            for first in (50, 55)
        ]
    )
    for players, alike in (
        ([club, club, probes.listening_player, club], False),
        ([club] * 4, True),
    ):
        alone = np.vstack([play(deals, row[None], players, RULES) for row in contracts])
        assert (alone[0] == alone[1]).all() == alike
        assert (play(deals, contracts, players, RULES) == alone).all()
        stored = StoredPlay(deals, players, RULES)
        assert all((stored.points(contracts[[n]]) == alone[n]).all() for n in (0, 1))


def test_every_card_is_as_likely_to_reach_each_seat():
    deals = deal(1, np.arange(200_000))
    assert (np.bitwise_count(deals.hands) == 10).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(deals.hands, axis=1)) == 40).all()
    shares = [(deals.hands >> (16 * suit + rank) & 1).mean(axis=0) for suit, rank in twin.DECK]
    assert np.abs(np.array(shares) - 0.25).max() < 4.5 * (0.25 * 0.75 / len(deals)) ** 0.5
    assert np.abs(np.bincount(deals.dealer) / len(deals) - 0.25).max() < 0.005


def played_cards(deals, contracts, seated):
    log = np.zeros((len(deals), 40), np.uint8)
    play(deals, contracts, [seated] * 4, RULES, log)
    return log


@player
def chancy(view):
    return random_card(view, view.legal) if random_below(view, 2) else view.legal & -view.legal


HONEST = [*PLAYERS, chancy, PLAIN, "random", "club", "expert", "search:8"]


def reshuffle_trials(seated):
    """Swap two unplayed cards between hidden hands. Wherever the same cards have fallen, the
    seat on play sees the same. Gives, for each such position, whether it chose the same."""
    deals, chance = deal(6, np.arange(240)), np.random.default_rng(2)
    contracts = north_declares(deals, CUSTOMARY, RULES)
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


@pytest.mark.slow
@pytest.mark.parametrize("name", HONEST, ids=lambda name: str(name)[-20:])
def test_reshuffling_hidden_cards_never_changes_an_honest_card(name):
    trials = reshuffle_trials(catalog.player(name))
    assert len(trials) >= 20 and all(trials)


@pytest.mark.slow
def test_the_reshuffle_catches_the_player_that_sees_everything():
    assert not all(reshuffle_trials(catalog.player("open-cards")))


@pytest.mark.slow
def test_reshuffling_hidden_cards_never_changes_a_call():
    deals = deal(7, np.arange(2000))
    deals.dealer[:] = 3
    changed = deals[np.arange(len(deals))]
    changed.hands[:, 1:] = deals.hands[:, [2, 3, 1]]
    before, after = (calls_made(each, [erratic_bidder] * 4, RULES) for each in (deals, changed))
    assert [calls[0] for calls in before] == [calls[0] for calls in after]


@player
def vandal(view):
    card = view.legal & -view.legal
    view.hand = view.legal = view.trump = view.seat = view.played = 0
    view.void_in[1] = view.played_by[2] = -1
    return card


@catalog.player
@player
def tidy(view):
    return view.legal & -view.legal


@pytest.mark.slow
def test_writing_on_a_view_changes_nothing():
    deals = deal(8, np.arange(300))
    contracts = north_declares(deals, CUSTOMARY, RULES)
    mixed = play(deals, contracts, [vandal, erratic_player] * 2, RULES)
    assert (mixed == play(deals, contracts, [tidy, erratic_player] * 2, RULES)).all()


@player(reads_auction=False)
def peeker(view):
    seen = view.dealer + view.contract + view.our_score + view.their_score + view.last_bid.sum()
    seen += view.call_count + view.calls.sum() + view.callers[:4].sum()
    return 0 if seen else view.legal & -view.legal


@player
def expects_one_call(view):
    as_stated = view.dealer == 3 and view.contract == 80 and view.last_bid.sum() == 80
    as_stated &= view.call_count == 1
    return view.legal & -view.legal if as_stated and view.declarer == 0 else 0


@pytest.mark.slow
def test_a_player_that_ignores_the_auction_sees_none_of_it():
    deals = deal(9, np.arange(200))
    deals.score[:] = 120, 45
    contracts = auctions(deals, [BIDDERS], RULES)
    seen, due = (play(deals, contracts, [each] * 4, RULES) for each in (peeker, tidy))
    assert (seen == due).all()


@pytest.mark.slow
def test_the_declare_setting_shows_dealer_three_and_the_rows_bid_as_the_only_call():
    asked = {"bid": 80, "setting": "declare", "deals": 500, "seed": 1}
    seen = evaluate("one-ace", player=expects_one_call, **asked).declare
    assert seen.equals(evaluate("one-ace", player=tidy, **asked).declare)


def test_no_turn_shares_a_draw_with_another():
    draws = []

    def drawing(choose):
        return lambda view: (
            draws.extend(random_below(view, 2**62) for _ in range(20)) or choose(view)
        )

    bids = bidder(drawing(any_call), trump=drawing(probes.any_trump), compile=False)
    plays, deals = player(drawing(probes.any_card), compile=False), deal(1, np.arange(5))
    play(deals, auctions(deals, [[bids] * 4], RULES), [plays] * 4, RULES)
    in_a_batch = set(draws)
    assert len(in_a_batch) == len(draws) > 20 * 40 * 3
    draws.clear()
    for number in range(5):
        Deal(seed=1, number=number).finish(bids, plays)
    assert set(draws) == in_a_batch


@bidder
def coin(view):
    return view.min_bid * random_below(view, 2)


@pytest.mark.slow
def test_a_bidders_chance_is_fair_and_fresh_at_each_call():
    contracts = auctions(deal(1, np.arange(100_000)), [[coin] * 4], Rules())
    assert (contracts["bid"] == 0).mean() == pytest.approx(1 / 16, abs=0.003)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, size",
    [("club", 20_003), ("random", 20_003), ("expert", 1500), ("search:3", 20), ("open-cards", 4)],
)
def test_a_loop_for_whole_deals_gives_the_points_of_playing_every_card(name, size):
    """A log makes the engine ask for each card. One deal's contracts share a batch."""
    players, deals = [catalog.player(name)] * 4, deal(2, np.arange(size))
    choices = BidChoice(call=0), BidChoice(call=100), BidChoice(call=100, trump=1)
    contracts = np.vstack([auctions(deals, [[CUSTOMARY] * 4], RULES, (), c) for c in choices])
    by_card = play(deals, contracts, players, RULES, np.zeros((size, 40), np.uint8))
    assert np.array_equal(play(deals, contracts, players, RULES), by_card)
