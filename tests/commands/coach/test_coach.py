"""The coach: its figures, and its page in a real browser, at phone size and with no network."""

import json
import random
import re

import numpy as np
import pytest
from support import HAND, card, plugin, run
from support.phones import MISFITS, PUBLISHED

import fouine_sim
from fouine_sim import InputError, catalog
from fouine_sim.bidders.auction_states import state_of
from fouine_sim.commands.coach import page as page_maker
from fouine_sim.commands.coach import page_text as words
from fouine_sim.commands.coach.checking import AccuracyJob, check
from fouine_sim.commands.coach.guide import COMMON, ODD, CallTurn, Stakes
from fouine_sim.commands.coach.positions import positions
from fouine_sim.commands.coach.script import joined
from fouine_sim.commands.coach.settings import CoachSettings
from fouine_sim.commands.coach.study import coach
from fouine_sim.engine.dealing import deal
from fouine_sim.game.auction import BIDS, PASS
from fouine_sim.game.calls import Auction
from fouine_sim.game.cards import best_suit, holding
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.options.lineup import LineupOptions
from fouine_sim.options.settings import Machine
from fouine_sim.report.templates import source
from fouine_sim.runner.study import runner_on

slow = pytest.mark.slow
NAME = "</script><b>{bid} & $1<img src=x>"
HOUSE = {"auction": "once", "dealer_must_bid": True, "defenders_score": "under-100", "lose_at": 200}
WEAK = "♠987 ♥876 ♦76 ♣76"


def made(path, deals, bidder=None, opponents=None, **rules):
    named = LineupOptions(bidder=bidder, opponents=opponents)
    found = coach(CoachSettings.read(path, named, Rules(**rules), Machine(), deals, seed=1))
    path.write_text(page_maker.render(found), encoding="utf-8")
    return path, found


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return made(tmp_path_factory.mktemp("usual") / "coach.html", deals=200_000)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    place = tmp_path_factory.mktemp("own")
    mine = card(place / "mine.toml", "up_to = 65", heading=f"name = {json.dumps(NAME)}\n")
    return made(place / "coach.html", deals=2000, bidder=mine, target=1000, **HOUSE)


def advice(found, hand, *calls, score=(0, 0), table=0):
    return found.tables[table].guide.options(CallTurn(parse_hand(hand), calls), score)


def judged(table, count, deals, order=list):
    guide = table.guide
    seating = table.lineup.seating.with_bidder(0, guide.reader())
    tried = positions(2, count, seating, guide.rules)
    with runner_on(Machine()) as runner:
        job = AccuracyJob(tried, seating, guide.rules, 2, deals, tries=20)
        return check(runner, job, [order(guide.options(each)) for each in tried])


# The figures


@slow
@pytest.mark.parametrize("table, most", [(0, 1), (1, 2), (2, 2)])
def test_the_first_choice_loses_little_even_with_a_tenth_of_the_deals(usual, table, most):
    found = judged(usual[1].tables[table], 100, 2000)
    assert found["positions"] > 90 and found["loss"] <= found["loss_at_most"] < most
    assert found["gain_error"] < 12 and found["make_rate_error"] < 0.1


@slow
def test_the_check_tells_bad_advice(usual):
    assert judged(usual[1].tables[0], 20, 500, lambda options: options[::-1])["loss_low"] > 50


TOO_HOPEFUL = pytest.mark.xfail(strict=True, reason="It gives 23% for a chance of 9%.")


@slow
@pytest.mark.parametrize(
    "hand",
    [
        *("♠KQJ9 ♥A76 ♦K6 ♣6", "♠AKQ97 ♥876 ♦K6 ♣-", "♠AJ9 ♥A76 ♦1086 ♣6"),
        pytest.param("♠KQJ9 ♥K76 ♦K6 ♣6", marks=TOO_HOPEFUL),
    ],
)
def test_it_agrees_with_advise_where_no_later_call_matters(usual, hand):
    calls = (50, PASS)
    simulated = fouine_sim.advise(
        hand, after="50,pass", bidder="customary", deals=4000, seed=1
    ).trumps
    row = simulated.query("call == 65 and trump == 'S'").iloc[0]
    option = next(each for each in advice(usual[1], hand, *calls) if each.call == 65)
    assert option.gain == pytest.approx(row.gain_over_pass, abs=15)
    assert option.chance == pytest.approx(row.make_rate, abs=0.12)


@slow
@pytest.mark.parametrize("hand", ["AKQJT98.A.A.A", "AKQJ.AKT.A5.A"])
def test_a_freak_hand_is_valued_near_advise(usual, hand):
    calls = fouine_sim.advise(hand, table="customary", deals=3000, seed=1).calls.set_index("call")
    gains = {each.call: each.gain for each in advice(usual[1], hand)}
    for bid in (60, 100):
        assert gains[bid] == pytest.approx(calls.gain_over_pass[bid], abs=20)


@pytest.mark.parametrize("table", [0, 1])
def test_it_outbids_a_jump_with_a_hand_that_takes_every_trick(usual, table):
    assert advice(usual[1], "AKQJT5.AK.A.A", 80, table=table)[0].call >= 85
    assert advice(usual[1], "Q9876.76.76.6", 95, 0, table=table)[0].call == 0


def test_the_score_changes_the_call(usual):
    """Their contract would win the match, so it is worth a hopeless bid to stop it."""
    assert advice(usual[1], WEAK, 60, PASS, PASS)[0].call == 65
    level, last = (
        {each.call: each.gain for each in advice(usual[1], WEAK, 60, PASS, PASS, score=score)}
        for score in ((0, 0), (250, 250))
    )
    assert level[100] < 0 < last[100]


@slow
def test_a_call_that_custom_never_makes_is_odd_and_still_gets_advice(usual):
    guide = usual[1].tables[0].guide
    grades = [guide.grades[state_of(Auction.of([bid], 0, guide.rules))] for bid in (55, 70)]
    assert grades == [COMMON, ODD]
    assert advice(usual[1], "♠AKQ1095 ♥A76 ♦6 ♣-", 70)[0].call >= 75


@slow
def test_it_says_what_partners_opening_shows(usual):
    shown = {
        row["call"]: row for row in usual[1].findings.rows["openings"] if row["name"] == "custom"
    }
    assert shown["pass"]["mean_aces"] == 0 and shown[50]["mean_aces"] == 1
    assert shown[55]["mean_aces"] >= 2 and shown[60]["mean_longest"] >= 5 and len(shown) == 4


@pytest.mark.parametrize("target, sets", [(1, 1), (100, 1), (300, 4), (100_000, 4)])
def test_each_side_of_100_has_its_own_set_of_models(target, sets):
    stakes = Stakes.of(Rules(defenders_score="under-100", target=target))
    assert stakes.set_scores == [(0, 0), (0, 100), (100, 0), (100, 100)][:sets]
    assert stakes.at((0, 0)) == [0] * 4 and len(stakes.totals) < 125
    assert stakes.at((99, 100))[0] == (sets > 1)


# The command


@slow
def test_one_seed_gives_one_page_and_the_result_loads(folder):
    asked = ["coach", "--out", "a.html", "--opponents", "bold", "--deals", 9000, "--seed", 3]
    finished = run(*asked, "--threads", 1)
    assert finished.returncode == 0 and "Wrote a.html" in finished.stdout
    assert "your side follows custom, and theirs follows bold" in " ".join(finished.stdout.split())
    result = fouine_sim.coach("b.html", opponents="bold", deals=9000, seed=3, threads=2)
    assert (folder / "a.html").read_bytes() == (folder / "b.html").read_bytes()
    result.save("b.csv")
    assert fouine_sim.load("b.csv").command == "coach"
    assert result.accuracy.name.tolist() == ["own"]


@pytest.mark.parametrize(
    "out, message",
    [
        ("coach.pdf", "ends in .html"),
        (None, "ends in .html"),
        ("no/a.html", "no folder"),
        ("no/app", "no folder"),
    ],
)
def test_a_file_that_cannot_be_the_page_is_refused_first(folder, out, message):
    with pytest.raises(InputError, match=message):
        fouine_sim.coach(out)
    assert not list(folder.iterdir())


def test_the_published_page_is_small_and_has_todays_script():
    assert PUBLISHED.stat().st_size < 5_000_000
    text = PUBLISHED.read_text(encoding="utf-8")
    assert joined("start.js") in text and joined("tutor/worker.js") in text
    assert all(source(page_maker.__package__, name) in text for name in page_maker.STYLES)


@pytest.mark.parametrize("first", ["start.js", "tutor/worker.js"])
def test_no_two_modules_have_a_function_of_one_name(first):
    """A browser would refuse any other name that came twice, but of these it takes the last."""
    names = re.findall(r"(?m)^(?:async )?function (\w+)", joined(first))
    assert len(names) == len(set(names)) > 20


@slow
def test_a_plug_in_gets_a_stand_in_and_both_the_command_and_the_page_say_so(
    folder, open_on_phone, caplog
):
    shy = plugin(folder / "shy.py", "@bidder\ndef shy(view):\n    return PASS\n")
    path, _ = made(folder / "coach.html", 1, bidder="bold", opponents=f"{shy}:shy")
    phone, said = open_on_phone(path), "shy is a plug-in, which a page cannot run"
    phone.tap("Play")
    assert said in caplog.text and said in phone.text("#play-notes")
    seats = [catalog.bidder(name).data.tolist() for name in ("bold", "stubborn")] * 2
    assert [list(map(int, each)) for each in phone.run("tableOf(dealNow()).seats")] == seats


# The page


def number(text):
    return int(text.replace("−", "-"))


def shows(phone, options):
    """A gain is shown as the difference of two whole numbers."""
    rows, calls = phone.rows(), [str(each.call or "Pass") for each in options]
    gains = pytest.approx([each.gain for each in options], abs=1)
    return [row[0] for row in rows] == calls and [number(row[1]) for row in rows] == gains


@slow
def test_tapping_through_the_adviser(open_on_phone, usual):
    phone, found = open_on_phone(usual[0]), usual[1]
    phone.hold(HAND)
    phone.tap("Partner", "50")
    assert "on your right" in phone.text("#verdict") and not phone.sees("#options")
    phone.tap("55")
    options = advice(found, HAND, 50, 55)
    assert f"Bid {options[0].call} in spades" in phone.text("#verdict")
    assert f"With {options[0].call}, your side makes" in phone.text("#verdict")
    assert shows(phone, options)
    assert all(said in phone.text("#notes") for said in ("50 shows an ace", "later call", "off by"))
    phone.choose_table("Table of experts")
    phone.tap("Score 0:0", *["Change their total by +50"] * 6)
    there = advice(found, HAND, 50, 55, score=(0, 250), table=1)
    assert shows(phone, there) and not shows(phone, options)
    for total, words_said in (
        ("300", "match is over"),
        ("123", "multiple of 5"),
        ("-65", "spades"),
    ):
        phone.page.fill("#total-0", total)
        assert words_said in phone.text("#verdict")
    phone.tap("Calls", "70", "Pass", "Pass", "Pass")
    assert "You play 70. Name spades" in phone.text("#verdict") and not phone.enabled()
    phone.tap("New deal")
    assert phone.text("#step-tabs").startswith("Cards 0/10 Calls Score −65:250")
    phone.tap("Calls")
    assert phone.page.text_content("#first [aria-pressed=true]") == "Right"


@slow
def test_an_eleventh_card_and_an_illegal_call_cannot_be_entered(open_on_phone, usual):
    phone = open_on_phone(usual[0])
    phone.hold(WEAK)
    phone.tap("Cards 10/10", "ace of spades")
    assert "A" not in phone.text("#hand") and phone.text("#to-cards") == "Cards 10/10"
    phone.tap("9 of spades", "5 of spades", "Right", "55", "55", "50")
    assert phone.text("#auction") == "Right 55 Me ? Left Partner"
    assert phone.enabled() == ["Pass", *map(str, BIDS[2:])]
    assert "It is a sacrifice" in phone.text("#verdict") and "sacrifice" in phone.rows()[0][2]
    assert not phone.sees("#doubt")
    phone.tap("Undo", "75")
    assert "never makes these calls" in phone.text("#doubt")


@slow
def test_a_dealer_who_must_bid_cannot_pass(open_on_phone, own):
    phone = open_on_phone(own[0])
    phone.hold(WEAK)
    phone.tap("Left", *["Pass"] * 4)
    assert "you may not pass" in phone.text("#verdict") and "Gain over 50" in phone.text("#options")
    assert phone.enabled() == list(map(str, BIDS))


@slow
def test_the_keyboard_alone_will_do(open_on_phone, usual):
    phone = open_on_phone(usual[0])
    phone.press(
        "Tab " * 8 + "Space" + " ArrowRight Space" * 4 + " ArrowDown Enter" + " ArrowLeft Space" * 4
    )
    assert re.sub(r"\W", "", phone.text("#hand")) == "AKQJ10" * 2
    assert "in spades" in phone.text("#verdict")
    phone.press("ArrowRight ArrowRight Enter ArrowRight Enter")
    assert phone.text("#auction") == "Me 55 Left 60 Partner ? Right"
    phone.press("Tab " * 11 + "Enter Shift+Tab Shift+Tab Shift+Tab Enter")
    assert phone.text("#average").startswith("Hands: 1.") and phone.rows()
    phone.press("Enter")
    assert "What do you call?" in phone.text("#verdict")
    phone.press("Enter")
    assert phone.text("#average").startswith("Hands: 2.")


@slow
def test_the_drill_shows_each_cost_and_keeps_the_average(open_on_phone, usual):
    phone, table, costs = open_on_phone(usual[0]), usual[1].tables[0], []
    for place in (-1, 0, -1):
        # The drill's dice are loaded, so that Python knows the hand.
        phone.page.evaluate(
            "n => { Math.random = () => n }", (len(costs) + 0.5) / len(table.drills)
        )
        phone.tap(*["Next hand"] if costs else ["Defenders score", "Defenders score", "Drill"])
        options = table.guide.options(table.drills[len(costs)])
        assert not phone.sees("#options") and len(phone.enabled()) == len(options)
        phone.tap(str(options[place].call or "Pass"))
        costs.append(options[0].gain - options[place].gain)
        gains = [number(row[1]) for row in phone.rows()]
        said = f"It costs {gains[0] - gains[-1]} points" if place else "The best call"
        assert phone.text("#verdict h2") == said and "your call" in phone.rows()[place][0]
    phone.reload()
    assert phone.text("#average") == f"Hands: 3. Average cost: {np.mean(costs):.1f}."
    phone.tap("Start again")
    assert phone.text("#average") == "No hands yet."
    phone.tap("Bring it back")
    assert phone.text("#average").startswith("Hands: 3.")


def any_auction(dice, rules):
    """Legal calls, with low bids likelier so that many auctions are long."""
    auction = Auction(0, rules)
    while not auction.is_over:
        yield tuple(call for _, call in auction.calls)
        bids = [bid for bid in BIDS if bid > auction.high_bid][: dice.choice((1, 2, 11))]
        stuck = rules.dealer_must_bid and auction.step == 3 and not auction.high_bid
        auction.add(dice.choice(bids) if stuck or dice.random() < 0.6 else PASS)


@slow
@pytest.mark.parametrize("name", ["usual", "own"])
def test_its_values_are_pythons_on_a_thousand_positions(open_on_phone, request, name):
    path, found = request.getfixturevalue(name)
    dice, rules, asked, expected = random.Random(1), found.tables[0].guide.rules, [], []
    for hand in deal(7, np.arange(1000)).hands[:, 0].tolist():
        calls, table = (
            dice.choice(list(any_auction(dice, rules))),
            dice.randrange(len(found.tables)),
        )
        score = [dice.randrange(-400, rules.target) * (dice.random() < 0.6) for _ in range(2)]
        scoring = dice.randrange(2)
        asked.append([scoring, table, [holding(hand, suit) for suit in range(4)], calls, score])
        options = found.scorings[scoring].tables[table].guide.options(CallTurn(hand, calls), score)
        expected.append([best_suit(hand), *(part for each in options for part in each)])
    script = """text => JSON.stringify(JSON.parse(text).map(([scoring, n, hand, calls, score]) => {
      const table = SCORINGS[scoring].tables[n], auction = auctionAtMyTurn(calls, table.rules);
      const options = optionsFor(table, hand, auction, score);
      const base = options.find(each => each.call === auction.legal[0]).worth;
      const figures = options.flatMap(each => [each.call, each.worth - base, each.chance]);
      return [bestSuit(hand), ...figures];
    }))"""
    answers = json.loads(open_on_phone(path).run(script, json.dumps(asked)))
    assert answers == [pytest.approx(each, abs=1e-9) for each in expected]


@slow
def test_a_name_stays_text(open_on_phone, own):
    phone = open_on_phone(own[0])
    assert NAME in phone.text("#notes")
    for tab, part in (("Pocket card", "#pocket-cards"), ("About", "#about")):
        phone.tap(tab)
        assert NAME in phone.text(part)
    assert "3 cardspassnever" in phone.page.text_content("#pocket-cards")
    assert "one call each" in phone.text("#about")
    assert phone.page.locator("img, h3 b, #about b, #notes b").count() == 0


@slow
@pytest.mark.parametrize("size", [(320, 568), (667, 375), (568, 320), (480, 300)])
def test_the_answer_and_every_key_fit_a_small_screen(open_on_phone, usual, size):
    phone = open_on_phone(usual[0], *size)
    phone.hold(HAND)
    for tab in ("Calls", "Cards 10/10", "Score 0:0", "Drill", "100", "Deals", "Play", "About"):
        phone.tap(tab)
        assert phone.page.evaluate(MISFITS) == []


@slow
def test_every_sentence_comes_from_the_table_of_words(open_on_phone, usual, tmp_path, monkeypatch):
    """In a language of capitals, no small letter is left on the screen."""

    def capitals(message, /, **blanks):
        parts = re.split(r"(\{[^}]*\})", message)
        return "".join(each if "{" in each else each.upper() for each in parts).format(**blanks)

    monkeypatch.setattr(words, "tr", capitals)
    own = {"name": "A", "meaning": "B", "exactness": "C", "standIn": ""}
    monkeypatch.setattr(words, "_table", lambda *_: own)
    table = usual[1].tables[0]
    found = usual[1]
    (tmp_path / "a.html").write_text(page_maker.render(found), encoding="utf-8")
    phone = open_on_phone(tmp_path / "a.html")
    phone.hold(HAND)
    for tab in ("CALLS", "SCORE 0:0", "DRILL", "100", "DEALS", "PLAY"):
        phone.tap(tab)
        said = phone.text("#app").replace(" ".join(str(table.guide.rules).split()), "")
        assert len(said) > 100 and not re.search("[a-z]", said)
