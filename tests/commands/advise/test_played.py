"""advise --played: the layouts that it draws, and the cards that it picks."""

import copy
import itertools
import json
import random
import shlex
from collections import Counter

import numpy as np
import pytest
from support import HAND, run, tables

import fouine_sim
from fouine_sim import InputError, advise, solve
from fouine_sim.analysis.positions.layouts import layouts_at
from fouine_sim.analysis.positions.position import Position
from fouine_sim.commands.review.judging import Judge
from fouine_sim.commands.review.turns import position_at, turns
from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.bits import count, nth_bit
from fouine_sim.game.cards import DECK, best_suit, points
from fouine_sim.game.play import Play
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import SEAT_LETTERS, card_code, parse_card, pbn_deal, pbn_hand
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.report.command_line import repeat_command

LEAD = {"after": "60,pass,pass,pass", "trump": "S", "played": "none", "seed": 1, "deals": 200}
DEFENCE = {"after": "60,pass,pass,pass", "trump": "H", "played": "KH", "seed": 1, "deals": 200}


@pytest.fixture(scope="module")
def card_turns(tmp_path_factory):
    """Each turn to play in some customary deals, with its deal and what the seat knows."""
    log = tmp_path_factory.mktemp("cards") / "log.csv"
    fouine_sim.simulate(log, deals=60, seed=3)
    return [
        (deal, turn, position_at(deal, turn))
        for deal in read_notebook(log, Rules()).deals
        for turn in turns(deal)
        if turn.kind == "card"
    ]


def each_card(cards):
    return [nth_bit(cards, place) for place in range(count(cards))]


def best_points(play, team):
    """What a team ends with if everybody sees every card, by trying them all."""
    if play.is_over:
        return points(play.won_by(team))
    pick = max if play.seat % 2 == team else min
    return pick(best_points(after(play, card), team) for card in each_card(play.legal))


def after(play, card):
    later = copy.copy(play)
    later.held, later.finished, later.void_in = play.held[:], play.finished[:], play.void_in[:]
    later.cards, later.trick = [], copy.copy(play.trick)
    later.trick.cards = play.trick.cards[:]
    later.add(card)
    return later


def placed_endings():
    """Turns at which the voids place every card. Hands of long suits show many voids."""
    chance = random.Random(1)
    while True:
        deck = each_card(DECK)
        for _ in range(7):
            deck.insert(chance.randrange(40), deck.pop(chance.randrange(40)))
        hands, trump = tuple(sum(deck[n : n + 10]) for n in range(0, 40, 10)), chance.randrange(4)
        play = Play(hands, 0, trump)
        while not play.is_over:
            cards, seat = tuple(card for _, card in play.cards), play.seat
            voids = sum(bool(play.void_in[other]) for other in range(4) if other != seat)
            position = Position(hands[seat], 3 - seat, Rules(), (0, 0), (60, 0, 0, 0), trump, cards)
            # Plain search is too slow for more than three tricks, and solve needs a lead.
            fits = len(cards) >= 28 or not play.trick.cards
            if fits and voids and count(play.legal) > 1 and position.is_placed:
                yield position, play
            play.add(chance.choice(each_card(play.legal)))


def solved(play):
    """The points that the team on play ends with, after each legal card."""
    team, seat = play.seat % 2, SEAT_LETTERS[play.seat]
    if play.trick.cards:
        return {
            card_code(card): best_points(after(play, card), team) for card in each_card(play.legal)
        }
    leads = solve(pbn_deal(play.held), declarer=seat, trump="SHDC"[play.trump], leads=True)
    return {
        row["lead"]: points(play.won_by(team)) + row["points"] for row in tables(leads)["leads"]
    }


@pytest.mark.slow
def test_once_every_card_is_placed_the_advice_is_the_solvers():
    wanted = Counter(dict.fromkeys(range(4), 4))  # by place in the trick
    for position, play in placed_endings():
        if not wanted.total():
            break
        if not wanted[len(play.trick.cards)] or len(set((right := solved(play)).values())) == 1:
            continue
        wanted[len(play.trick.cards)] -= 1
        found = advise(
            pbn_hand(position.hand),
            after="60,pass,pass,pass",
            trump="SHDC"[play.trump],
            played=map(card_code, position.cards),
            dealer="W",
            seat=SEAT_LETTERS[play.seat],
        )
        rows = tables(found)["cards"]
        assert {row["card"]: row["mean_points"] for row in rows} == right
        assert right[rows[0]["card"]] == max(right.values()) and "exact" in found.text()
        for row in rows:
            taken = 100 - row["mean_points"] if play.seat % 2 else row["mean_points"]
            score = (taken if taken >= 60 else -60) * (-1) ** play.seat
            assert row["mean_score_low"] == row["mean_score_high"] == row["mean_score"] == score
            assert row["make_rate"] == (taken >= 60)
        # A review of the worst card finds the same gap.
        layouts = layouts_at(position, Lineup.read(LineupOptions()).seating)
        loss = Judge(50, 1).judge(layouts, parse_card(rows[-1]["card"]))[0].loss
        assert loss == (rows[-1]["behind_best"],) * 3


@pytest.mark.slow
def test_layouts_are_all_those_that_fit_and_are_equally_likely(card_turns):
    seating, checked = Lineup.read(LineupOptions()).seating, 0
    for deal, turn, position in card_turns:
        if turn.step != 30 or not 20 <= position.hidden.layouts <= 200 or checked == 5:
            continue
        view, layouts = position.view, layouts_at(position, seating)
        drawn = Counter(map(tuple, layouts.scenario.deals(1, np.arange(4000)).hands.tolist()))
        fitting = [hands for hands in every_layout(view) if would_say_so(hands, position, seating)]
        assert not layouts.relaxed and drawn.keys() == set(fitting)
        assert tuple(np.roll(deal.hands, -turn.seat)) in drawn
        expected, freedom = 4000 / len(fitting), len(fitting) - 1
        spread = sum((n - expected) ** 2 / expected for n in drawn.values())
        assert spread <= freedom + 5 * (2 * freedom) ** 0.5
        checked += len(fitting) < position.hidden.layouts
    assert checked == 5


def every_layout(view):
    shown = [int(each) for each in view.played_by]
    hidden = DECK & ~view.hand & ~sum(shown)
    for left in map(sum, itertools.combinations(each_card(hidden), 10 - count(shown[1]))):
        for across in map(
            sum, itertools.combinations(each_card(hidden ^ left), 10 - count(shown[2]))
        ):
            held = (view.hand, left, across, hidden ^ left ^ across)
            if not any(hand & int(void) for hand, void in zip(held, view.void_in, strict=True)):
                yield tuple(hand | own for hand, own in zip(held, shown, strict=True))


def would_say_so(hands, position, seating):
    deal = fouine_sim.Deal(pbn_deal(hands), dealer=SEAT_LETTERS[position.dealer])
    for call in position.calls:
        if deal.seat and seating.bidders[deal.seat](deal.view) != call:
            return False
        deal.move(call)
    return deal.seat == 0 or best_suit(hands[deal.seat]) == position.trump


def test_the_opening_lead_ranks_every_card():
    found = advise(HAND, **LEAD)
    cards = found.cards
    assert len(cards) == 10 and cards.mean_score.is_monotonic_decreasing
    assert np.allclose(cards.behind_best, cards.mean_score[0] - cards.mean_score)
    assert (cards.mean_score_low < cards.mean_score).all() and cards.make_rate.between(0, 1).all()
    assert found.text().startswith("Play ") and "You are playing 60 in spades." in found.text()


def test_equal_cards_get_the_same_figures():
    found = advise("87.KQ.AQJT9.5", after="60", trump="D", played="none", seed=1, deals=50)
    cards = found.cards.set_index("card").drop(columns="too_close")
    assert cards.loc["KH"].equals(cards.loc["QH"]) and cards.loc["QD"].equals(cards.loc["9D"])
    follows = advise("87.KQ.AQJT9.5", **DEFENCE | {"played": "AH"})
    assert follows.text().startswith("Play ♥Q. Just as good: ♥K.")


def test_a_defender_follows_suit_and_counts_the_declarers_score_against_it():
    found = advise(HAND, **DEFENCE, seat="E")
    assert found.run["dealer"] == "W" and "against North's 60 in hearts" in found.text()
    assert set(found.cards.card) == {"AH", "7H"}
    # The declarers score 60 to 100 when they make it, and lose 60 when they do not.
    for row in tables(found)["cards"]:
        failing = 60 * (1 - row["make_rate"])
        assert (
            failing - 100 * row["make_rate"] <= row["mean_score"] <= failing - 60 * row["make_rate"]
        )


def test_seats_are_only_names_and_threads_change_nothing():
    usual = tables(advise(HAND, **DEFENCE, threads=1))
    assert tables(advise(HAND, **DEFENCE, dealer="N", threads=3)) == usual


def test_calls_are_read_until_a_card_belies_them():
    table = {"bidder": "customary", "after": "pass,60,pass,pass", "trump": "S", "seed": 1}
    assert not advise(HAND, **table, played="none", deals=9).run["assumptions"]
    # Custom would have opened with the ace of clubs.
    belied = advise(HAND, **table, played="6D 7D 9D AD AC", deals=9, full=True)
    assert [each["code"].partition("_")[0] for each in belied.run["assumptions"]] == ["right"]
    assert "our right-hand opponent" in " ".join(belied.text().split())


def test_a_trump_that_cannot_be_the_best_suit_is_let_go():
    found = advise("AKQJT987.A7..", after="60,pass,pass,pass", trump="S", played="6S", deals=9)
    assert found.run["assumptions"][-1] == {"code": "trump_ignored"}
    assert "The calls or the trump hardly fit" in " ".join(found.text().split())


@pytest.mark.slow
def test_any_legal_deal_gets_advice():
    chance = np.random.default_rng(5)
    for seed in range(25):
        deal, calls, cards = fouine_sim.Deal(seed=seed), [], []
        while deal.stage == "call":
            calls.append(int(chance.choice(deal.legal_moves[not calls : 4])))
            deal.move(calls[-1])
        deal.move(trump := int(chance.integers(4)))
        for _ in range(chance.integers(40)):
            cards.append(int(chance.choice(deal.legal_moves)))
            deal.move(cards[-1])
        found = advise(
            pbn_hand(deal.hands[deal.seat]),
            after=[call or "pass" for call in calls],
            trump="SHDC"[trump],
            played=list(map(card_code, cards)),
            deals=5,
        )
        assert set(found.cards.card) == set(map(card_code, deal.legal_moves))


def test_the_last_passes_may_be_left_out(caplog):
    assert tables(advise(HAND, **LEAD | {"after": "60"})) == tables(advise(HAND, **LEAD))
    assert caplog.text.count("read as 60,pass,pass,pass") == 1


@pytest.mark.parametrize(
    "options, message",
    [
        ({"trump": None}, "needs the whole auction and the trump"),
        ({"played": None}, "--played none for the opening lead"),
        ({"after": "pass,pass,pass,pass"}, "no bid"),
        ({"trump": "X"}, "--trump: .* not a suit"),
        ({"played": "KH KH"}, "--played: ♥K is there twice"),
        ({"played": "AH"}, "West plays ♥A, but does not hold it. You are North"),
        ({"played": "7H KH 5H 6H QH JH 8H 5S"}, "North plays ♠5, but must follow suit"),
        ({"played": "AS 6C 7S 8S KS 6S 7C JS"}, "East plays ♣6, but must follow suit"),
        ({"played": "AS 6C 7C 8C"}, "no deal fits"),
        ({"seat": "S", "dealer": "W"}, "North is to play, and you are South"),
    ],
)
def test_an_impossible_question_is_refused_with_its_fix(options, message):
    with pytest.raises(InputError, match=message):
        advise(HAND, **LEAD | options)


def test_an_option_without_a_use_gets_a_notice(caplog):
    advise(HAND, **DEFENCE, player="random")
    advise(HAND, seat="S", deals=4)
    assert "--player is ignored with --played" in caplog.text
    assert "--seat is ignored without --played" in caplog.text


def test_it_repeats_resumes_and_loads(folder):
    advise(HAND, **DEFENCE | {"deals": 70}, score="120,110", checkpoint="cards.ckpt")
    found = advise(HAND, **DEFENCE, score="120,110", checkpoint="cards.ckpt")
    words = shlex.split(repeat_command(found._findings))[1:]
    assert json.loads(run(*words, "--format", "json").stdout)["tables"] == tables(found)
    for name in ("cards.json", "cards.xlsx", "cards.parquet", "cards.csv"):
        found.save(name)
        loaded = fouine_sim.load(name)
        assert loaded.command == "advise" and loaded.cards.card.equals(found.cards.card)
        assert name == "cards.csv" or loaded.text() == found.text()


def test_the_cards_still_held_will_do_for_the_hand():
    asked = LEAD | {"played": "AS 6S 7S 8S / KS JS 6C QS"}
    assert tables(advise("♠1095 ♥A7 ♦Q86", **asked)) == tables(advise(HAND, **asked))
    for wrong in ("♠K1095 ♥A7 ♦Q86", "♠109 ♥A7 ♦Q86"):
        with pytest.raises(InputError, match="you have played ♠A ♠K. So give the 8 others"):
            advise(wrong, **asked)


def test_the_play_stops_at_a_gap(caplog):
    assert tables(advise(HAND, **DEFENCE | {"played": "KH - 5H"})) == tables(
        advise(HAND, **DEFENCE)
    )
    assert "--played: the play stops at the gap" in caplog.text
