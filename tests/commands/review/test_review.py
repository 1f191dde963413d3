"""review: how decisions are judged, and what is said of the people who made them."""

import itertools
import json
import random
import shlex
import statistics
from dataclasses import replace

import numpy as np
import pytest
from support import PLAIN, run, tables

import fouine_sim
from fouine_sim import InputError, advise, review, simulate
from fouine_sim.analysis.choices import try_choices
from fouine_sim.analysis.positions.layouts import layouts_at
from fouine_sim.analysis.positions.position import Position
from fouine_sim.commands.review.judging import Judge
from fouine_sim.commands.review.people import people
from fouine_sim.commands.review.study import ReviewJob
from fouine_sim.commands.review.text import ranking
from fouine_sim.commands.review.turns import position_at, turns
from fouine_sim.engine.bidding import BidChoice
from fouine_sim.formats.notebooks.notebook import read_notebook
from fouine_sim.game.cards import CLUBS, SPADES
from fouine_sim.game.play import Play
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import parse_card, parse_hand, parse_in_order, pbn_deal
from fouine_sim.hands.sampling import sampler
from fouine_sim.options.lineup import Lineup, LineupOptions
from fouine_sim.report.command_line import repeat_command

HANDS = "N:KQ.KT65.A5.J5 76.87.8.KT976 AJ9.Q9.K97.AQ T85.AJ.QJT6.8"
CALLS = "pass 55 pass 60 pass"
PLAY = (
    "6H 7H QH JH 9H AH KH 8H 8C 5C KC AC AS 8S QS 6S QC 6D JC 6C "
    "7D TD AD 8D KS 7S 9S 5S 5D TC KD JD JS TS 5H 7C TH 9C 9D QD"
)
FEW = {"deals": 40, "seed": 1}


def notebook(folder, *rows, heading="dealer,hands,calls,trump,play"):
    (folder / "friday.csv").write_text("\n".join([heading, *rows]) + "\n", encoding="utf-8")
    return folder / "friday.csv"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A whole deal, an impossible one and a passed-out one."""
    rows = [
        f"N,{HANDS},{CALLS},H,{PLAY},55/=Éva/<b>Luc/Zoé",
        f"N,{HANDS},pass 55 50,H,6H 7H,55/=Éva/<b>Luc/Zoé",
        f"E,{HANDS},pass pass pass pass,,,55/=Éva/<b>Luc/Zoé",
    ]
    heading = "dealer,hands,calls,trump,play,names"
    return review(notebook(tmp_path_factory.mktemp("whole"), *rows, heading=heading), **FEW)


def test_every_move_of_every_possible_row_is_judged(whole):
    first = whole.decisions[whole.decisions.deal == 1]
    assert first.chosen.tolist() == [*CALLS.split(), "H", *PLAY.split()]
    assert first.step.tolist() == [*range(1, 6), 1, *range(1, 41)]
    assert "".join(first.seat[:10]) == "ESWNSNNESW"
    assert whole.deals.deal.tolist() == [1, 3] and whole.refused.deal.tolist() == [2]
    assert "must beat the one before" in whole.text()
    played, passed = tables(whole)["deals"]
    assert [played[name] for name in ("declarer", "bid", "points", "ns_score")] == ["N", 60, 90, 90]
    assert (passed["declarer"], passed["ns_score"]) == (None, 0)


def test_a_persons_loss_is_the_mean_of_their_deals(whole):
    for person in tables(whole)["people"]:
        own = whole.decisions[whole.decisions.name == person["name"]]
        assert (person["deals"], person["bidding_deals"], person["play_deals"]) == (2, 2, 1)
        assert person["bidding_loss"] == pytest.approx(own.loss[own.kind != "card"].sum() / 2)
        assert person["play_loss"] == pytest.approx(own.loss[own.kind == "card"].sum())
    assert "too few deals to rank people" in whole.text()


def reshuffled(hands, seat, cards, seed):
    """Another deal in which this seat holds the same, and the same cards can be played."""
    play, chance = Play(hands, 0, 1), random.Random(seed)
    for card in cards:
        play.add(card)
    others = [other for other in range(4) if other != seat]
    unseen = [1 << n for n in range(64) if sum(play.held[other] for other in others) >> n & 1]
    assert not any(play.void_in)
    chance.shuffle(unseen)
    rest, dealt = iter(unseen), list(hands)
    for other in others:
        held = sum(itertools.islice(rest, play.held[other].bit_count()))
        dealt[other] = hands[other] ^ play.held[other] | held
    return dealt


@pytest.mark.parametrize("seat", range(4))
def test_what_a_seat_could_not_see_changes_no_judgement_of_it(folder, seat):
    hands = [parse_hand(hand) for hand in HANDS[2:].split()]
    play = " ".join(PLAY.split()[:12])
    deals = [hands, reshuffled(hands, seat, parse_in_order(play), seed=seat)]
    alone = " ".join(hand if n == seat else "-" for n, hand in enumerate(HANDS[2:].split()))
    rows = [f"N,{text},{CALLS},H,{play}" for text in (*map(pbn_deal, deals), f"N:{alone}")]
    found = tables(review(notebook(folder, *rows), **FEW))["decisions"]
    own = [
        [row | {"deal": 0} for row in found if (row["deal"], row["seat"]) == (n, "NESW"[seat])]
        for n in (1, 2, 3)
    ]
    assert deals[0] != deals[1] and len(own[0]) >= 4
    assert own[0] == own[1] == own[2]


def test_what_came_later_changes_no_judgement(whole, folder):
    cut = review(notebook(folder, f"N,{HANDS},{CALLS},H,{PLAY[:20]}"), **FEW).decisions
    columns = ["step", "chosen", "best", "loss", "loss_low"]
    assert len(cut) == 13 and cut[columns].equals(whole.decisions[columns][:13])


@pytest.mark.slow
@pytest.mark.parametrize(
    "row",
    [
        "S,N:KT75.6.J8.QT9 Q9.AQ9.T75.K7 J8.K5.A6.A865 A6.JT87.KQ9.J,60 pass pass 65 pass,C,"
        "6C JC QC KC AH 5H TH 6H 9S 8S AS TS",
        "S,N:KQ6.K.KQ5.A87 AT.A.AJT76.J9 75.QT986.98.T J98.J75..KQ65,60 pass 65 70 pass pass,H,"
        "TC 6C AC 9C KH AH TH",
    ],
)
def test_a_ten_thrown_under_an_ace_is_the_costliest_decision(folder, row):
    """Up to the last card, these are deals of tuned and expert."""
    found = review(notebook(folder, row), bidder="tuned", opponents="tuned", deals=300, seed=1)
    worst = found.decisions.loc[found.decisions.loss.idxmax()]
    assert (worst.chosen, worst.mistake) == (row[-2:], True)
    assert worst.best[1] == row[-1] and f"trick {(worst.step + 3) // 4}" in found.text()


def test_forced_and_equal_cards_cost_nothing(whole):
    cards = whole.decisions[(whole.decisions.kind == "card")].set_index("chosen")
    assert cards.forced.sum() > 8 and cards.forced[-4:].all()
    # East holds the 8 and the 7 of hearts, and then the 7 and the 6 of spades.
    for free in (cards[cards.forced], cards.loc[["7H", "6S", "QS"]]):
        assert not free[["loss", "loss_low", "loss_high", "mistake"]].any(axis=None)
        assert free.best.tolist() == free.index.tolist()


def test_cards_are_equal_only_with_nothing_that_matters_between_them():
    def equal_to(card, played):
        hand, cards = parse_hand("AQJT96.65..65"), tuple(parse_in_order(played))
        position = Position(hand, -len(cards) - 1 & 3, Rules(), (0, 0), (60, 0, 0, 0), 1, cards)
        return position.lowest_equal(parse_card(card))

    assert equal_to("QS", "") == parse_card("9S")  # our own ten parts nothing
    assert equal_to("AS", "") == parse_card("AS")  # the king is out
    assert equal_to("AS", "KS") == parse_card("AS")  # the king is winning
    assert equal_to("AS", "KS 7H") == parse_card("TS")  # the king is beaten already
    assert equal_to("9S", "7S 8S KS") == parse_card("6S")
    assert equal_to("6H", "") == parse_card("6H")  # the five is worth points


def test_picking_the_best_of_noisy_estimates_adds_no_loss():
    """Spades and hearts are alike, so naming either loses nothing."""
    position = Position(parse_hand("AK876.AK876.."), 3, Rules(), (0, 0), (85, 0, 0, 0))
    layouts = layouts_at(position, Lineup.read(LineupOptions()).seating)
    losses = [Judge(10, seed).judge(layouts, SPADES)[0].loss.value for seed in range(200)]
    measured = [loss for loss in losses if loss]
    assert 60 < len(measured) < 140 and min(measured) < 0
    # Measured on the layouts that picked it, the mean would be over ten of these errors.
    assert abs(statistics.fmean(losses)) < 3 * statistics.stdev(losses) / len(losses) ** 0.5


def test_a_clear_loss_takes_fewer_layouts_and_is_still_unbiased_within_its_interval():
    """Naming a suit of which one holds nothing, against the best one."""
    position = Position(parse_hand("AKQJT9.AK.A5."), 3, Rules(), (0, 0), (70, 0, 0, 0))
    layouts = layouts_at(position, Lineup.read(LineupOptions()).seating)
    choices = [BidChoice(trump=SPADES), BidChoice(trump=CLUBS)]
    played = try_choices(layouts.scenario, choices, layouts.scenario.deals(0, np.arange(200_000)))
    true, low, _ = played.payoffs().gain(0, 1)
    losses = [Judge(2000, seed).judge(layouts, CLUBS)[0].loss for seed in range(300)]
    values, half = [loss.value for loss in losses], statistics.fmean(b - a for a, _, b in losses)
    assert 2 * (true - low) * (200_000 / 6000) ** 0.5 < half < 0.1 * true
    assert (
        abs(statistics.fmean(values) - true) < 3 * statistics.stdev(values) / 300**0.5 + true - low
    )
    assert 0.91 < statistics.fmean(loss.low <= true <= loss.high for loss in losses) < 0.99


def test_layouts_that_serve_a_later_card_too_are_among_those_that_it_could_draw(folder):
    (deal,) = read_notebook(notebook(folder, f"N,{HANDS},{CALLS},H,{PLAY}"), Rules()).deals
    seating, used_again = Lineup.read(LineupOptions()).seating, 0
    own = [position_at(deal, turn) for turn in turns(deal) if turn.kind == "card" and not turn.seat]
    for earlier, later in itertools.pairwise(layouts_at(each, seating) for each in own):
        drawn = earlier.scenario.first_tries(1, np.arange(30_000))
        kept = drawn[np.flatnonzero(later.position.hidden.allows(drawn.hands))]
        for hands in kept.hands[:20].tolist():
            play = Play(hands, later.position.view.declarer, later.position.trump)
            for card in later.position.cards:
                assert card & play.legal
                play.add(card)
        if later.narrows(earlier):
            assert later.scenario.fits(kept).all()
            used_again += len(kept)
    assert used_again > 100


def test_a_card_loses_nothing_once_the_contract_has_surely_failed():
    calls, cards = (100,), tuple(parse_in_order("6S AS 7S 8S 5H 6H 8H"))
    position = Position(parse_hand("K96.AK7.Q8.J9"), 3, Rules(), (0, 0), calls, CLUBS, cards)
    assert position.is_settled and not replace(position, cards=()).is_settled
    assert not replace(position, rules=Rules(defenders_score="always")).is_settled


def test_a_call_costs_what_advise_says(folder):
    hand = "AKT95.A7.Q86."
    path = notebook(folder, f"W,N:- - {hand} -,50 pass pass pass,,")
    (row,) = tables(review(path, deals=2000, seed=1))["decisions"]
    calls = advise(hand, after="50,pass", bidder="tuned+customary", deals=6000, seed=1).calls
    best = calls[calls.call == int(row["best"])].iloc[0]
    assert row["mistake"] and row["best_trump"] == "S" and best.behind_best < 1
    assert row["loss"] == pytest.approx(
        best.gain_over_pass, abs=2 * (row["loss"] - row["loss_low"])
    )


@pytest.mark.slow
def test_play_loss_orders_the_players(folder):
    teams = {"bidder": "tuned@random+tuned@club", "opponents": f"tuned@{PLAIN}+tuned@expert"}
    simulate("log.parquet", deals=24, seed=1, **teams)
    found = review("log.parquet", bidder="tuned", opponents="tuned", deals=100, seed=1)
    loss = found.people.set_index("name").play_loss
    assert loss["tuned@random"] > loss["tuned@plain"] > loss["tuned@club"] > loss["tuned@expert"]


@pytest.mark.slow
def test_bidding_loss_puts_customary_behind_tuned(folder):
    deals = simulate(deals=16, seed=1, bidder="tuned", opponents="customary").deals
    deals[["dealer", "hands", "calls"]].to_csv("calls.csv", index=False)
    loss = review("calls.csv", deals=100, seed=1).decisions.groupby("seat").loss.sum()
    assert min(loss.E, loss.W) > max(loss.N, loss.S)


def losing(deals, **usual):
    """Decisions of people who each lose about so much a deal, in their calls."""
    return [
        {
            "deal": n,
            "seat": "N",
            "name": name,
            "kind": "call",
            "loss": loss + n % 5,
            "mistake": False,
        }
        for n in range(deals)
        for name, loss in usual.items()
    ]


def test_a_strategy_in_two_seats_loses_their_mean():
    north, south = losing(1, tuned=4), [losing(1, tuned=8)[0] | {"seat": "S"}]
    (row,) = people(north + north + south)
    assert (row["deals"], row["bidding_loss"]) == (1, 8)


def test_people_are_ranked_only_on_enough_deals_and_a_clear_gap():
    for unclear in (losing(9, Anne=1, Luc=30), losing(40, Anne=1, Luc=1.5)):
        assert [row["bidding_rank"] for row in people(unclear)] == [None, None]
        assert "too few deals to rank people" in ranking(people(unclear))[0]
    clear = people(losing(10, Anne=9, Luc=1, Zoé=1.5) + losing(3, Guest=0))
    assert [row["bidding_rank"] for row in clear] == [3, 1, 1, None]
    assert ranking(clear)[0] == "In bidding, Luc loses clearly less than Anne."
    assert clear[0]["play_loss"] is None and ranking(people(losing(20, Anne=1))) == []


def test_it_repeats_on_any_number_of_threads(whole):
    words = shlex.split(repeat_command(whole._findings))[1:]
    again = run(*words, "--threads", 3, "--format", "json")
    assert json.loads(again.stdout)["tables"] == tables(whole)


def test_a_checkpoint_goes_on_from_the_last_hand_judged(whole, folder, monkeypatch):
    path, judged, batch = whole.run["notebook"], [], ReviewJob.batch

    def failing_once(job, numbers):
        judged.extend(numbers)
        if judged.count(5) == 1 and numbers[0] == 5:
            raise KeyboardInterrupt
        return batch(job, numbers)

    monkeypatch.setattr(ReviewJob, "batch", failing_once)
    with pytest.raises(KeyboardInterrupt):
        review(path, **FEW, checkpoint="review.ckpt", threads=1)
    assert tables(review(path, deals=40, checkpoint="review.ckpt")) == tables(whole)
    assert [judged.count(n) for n in range(6)] == [1, 1, 1, 1, 1, 2]
    with pytest.raises(InputError, match="another question"):
        review(notebook(folder, f"S,{HANDS},{CALLS},,"), **FEW, checkpoint="review.ckpt")


@pytest.mark.parametrize("suffix", ["json", "xlsx", "parquet", "csv"])
def test_a_saved_review_loads_prints_and_redraws(whole, folder, suffix):
    whole.save(f"saved.{suffix}")
    loaded = fouine_sim.load(f"saved.{suffix}")
    assert loaded.command == "review"
    for column in ("chosen", "best", "step", "mistake"):
        assert loaded.decisions[column].tolist() == whole.decisions[column].tolist()
    if suffix != "csv":
        assert loaded.text() == whole.text()
        whole.save("first.html")
        loaded.save("again.html")
        assert (folder / "again.html").read_bytes() == (folder / "first.html").read_bytes()


def test_the_example_is_written_and_reviewed_as_a_page(folder):
    assert "fouine-sim review start.csv" in run("review", "--example", "start.csv").stdout
    finished = run("review", "start.csv", "--deals", 5, "--out", "start.html")
    assert finished.returncode == 0 and "Reviewed 3 deals." in finished.stdout
    assert "Claire" in (folder / "start.html").read_text(encoding="utf-8")


def test_a_logs_own_rules_choose_the_usual_bidder(folder):
    simulate("log.csv", deals=1, seed=1, defenders_score="always")
    found = review("log.csv", deals=2)
    assert found.run["bidder"] == "tuned-defenders+customary"
    assert "defenders score their points" in " ".join(found.text().split())


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "--example FILE"),
        (["friday.csv", "--example", "new.csv"], "not both"),
        (["friday.csv", "--out", "friday.csv"], "overwrite"),
        (["friday.csv", "--out", "review.pdf"], ".html"),
        (["friday.csv"], "line 2"),
    ],
)
def test_what_cannot_be_reviewed_is_refused(folder, words, message):
    notebook(folder, f"N,{HANDS},55 50,,")
    finished = run("review", *words)
    assert finished.returncode == 2 and message in finished.stderr


def test_a_judged_hand_leaves_nothing_in_the_caches(folder):
    simulate("log.csv", deals=1, seed=91)
    caches = (sampler._graph.cache, sampler._layers.cache)
    for cache in caches:
        cache.clear()
    review("log.csv", deals=2, seed=1)
    assert [cache.currsize for cache in caches] == [0, 0]
