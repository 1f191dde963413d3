import json
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from support import card, plugin, run, tables

import fouine_sim
from fouine_sim import InputError, audit, catalog, compare
from fouine_sim.analysis.duplicate import sit
from fouine_sim.analysis.learning import reply
from fouine_sim.bidders.overruling import replaying
from fouine_sim.catalog.cards import WrittenRule, parse_card
from fouine_sim.commands.audit import charts, features, search, settings, study
from fouine_sim.commands.audit.command import LEAK_COLUMNS
from fouine_sim.commands.audit.features import FEATURES
from fouine_sim.commands.audit.leak import ACTIONS, OUTBID, Leak
from fouine_sim.commands.audit.leak_text import when_in_words
from fouine_sim.commands.audit.mending import with_rules
from fouine_sim.commands.audit.rule_gains import ReportJob
from fouine_sim.commands.audit.table import AuditTable
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.engine.seating import Partners
from fouine_sim.game.auction import PASS
from fouine_sim.game.rules import Rules
from fouine_sim.hands.notation.cards import parse_hand
from fouine_sim.options.lineup import Finder
from fouine_sim.runner.checkpoint import Checkpoint
from fouine_sim.strategy import Bidder, Player

TUNED = catalog.card_text(catalog.bidder("tuned"))
QUICK = {"deals": 4000, "seed": 1}
RULE = WrittenRule("aces == 0", "bid", "pass")
best_reply = reply.best_reply


def no_learning(runner, seed, rival, player, rules, deals):
    return Partners.alike(catalog.bidder("tuned"), player)


@pytest.fixture(scope="module", autouse=True)
def a_ready_reply():
    """The learner has tests of its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reply, "best_reply", no_learning)
        yield


@pytest.fixture(scope="module")
def customary():
    return audit("customary", threads=1, **QUICK)


def planted(path, rule):
    path.write_text(TUNED.replace("# If nobody", f"[[rule]]\n{rule}\n\n# If nobody", 1))
    return str(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "flaw, deals, tests, call",
    [
        # Opening 55 against the same flaw would gain more than this mend, but is a trick.
        ('when = "trumps == 5 and high_bid == 55"\nbid = "pass"', 60_000, ["high_bid == 55"], 60),
        ('when = "aces >= 3"\nbid = 90', 8000, ["aces >= 3"], "pass"),
    ],
)
def test_a_planted_flaw_comes_first_and_the_card_gains_the_figure(folder, flaw, deals, tests, call):
    flawed = planted(folder / "flawed.toml", flaw)
    found = audit(flawed, out="mended.toml", deals=deals, seed=1)
    first, mended = found.leaks.iloc[0], found.mended.iloc[0]
    assert first.call == call and all(test in first.when for test in tests) and not first.trick
    assert mended.gain >= first.gain > 0.4
    pair = compare("mended.toml", flawed, deals=mended.deals, seed=1).pairs.iloc[0]
    assert pair.margin == pytest.approx(mended.gain)


@pytest.mark.slow
def test_a_partner_and_opponents_stay_as_they_are(folder):
    asked = {"opponents": "fighter", "defenders_score": "always", **QUICK}
    found = audit("bold", partner_bidder="customary", out="mended.toml", **asked)
    assert tables(found) == tables(audit("bold+customary", **asked))
    assert found.reply.bidder[0] == "bold+customary" and not found.leaks.trick.any()
    asked |= {"against": asked.pop("opponents"), "deals": found.mended.deals[0]}
    after, before = compare("mended.toml+customary", "bold+customary", **asked).pairs.margin
    assert after - before == pytest.approx(found.mended.gain[0]) and after > before


def test_leaks_are_clear_distinct_and_in_order(customary):
    leaks, mended = customary.leaks, customary.mended.iloc[0]
    assert tuple(leaks.columns) == LEAK_COLUMNS and len(leaks) == mended.rules > 0
    assert leaks.gain.is_monotonic_decreasing and (leaks.gain_low > 0).all()
    assert mended.gain >= leaks.gain[0] > 8
    assert ((0 < leaks.share_low) & (leaks.share < leaks.share_high) & (leaks.share < 1)).all()
    assert customary.reply.gain[0] == compare("tuned", "customary", **QUICK).pairs.margin[0]


def test_a_repeat_is_dropped_but_a_habit_about_other_calls_is_not(monkeypatch):
    wide = Leak(60).testing(features.TRUMPS, "trumps >= 4")
    raising = Leak(0).testing(features.TRUMPS, "trumps == 3")
    raising = raising.testing(features.PARTNER, features.PARTNER_HOLDS)
    suspects = [wide.testing(features.ACES, "aces >= 1"), raising, wide]
    monkeypatch.setattr(search.LeakSearch, "surveyed", lambda _: [])
    monkeypatch.setattr(search.LeakSearch, "refined", lambda *_: suspects)
    found = audit("customary", deals=40_000, seed=1)
    assert found.leaks.when.tolist() == [wide.when, raising.when]
    assert found.leaks.trick.tolist() == [False, True] and "is a trick" in " ".join(
        repr(found).split()
    )


def test_an_example_shows_the_habit_and_its_mend(customary):
    for row in tables(customary)["leaks"]:
        calls = [
            0 if each == "pass" else int(each)
            for each in row["calls"].split(",") * (row["calls"] != "none")
        ]
        hand = parse_hand(row["hand"])
        dealt = fouine_sim.Deal(seed=1)
        for call in calls:
            dealt.move(call)
        view = dealt.view
        view.hand = hand
        rule = catalog.bidder({"rule": [{"when": row["when"], "bid": row["call"]}, {"bid": 100}]})
        usual = catalog.bidder("customary")(view)
        assert usual != rule(view) != 100
        assert row["habit"] in (("bid", str(usual)) if usual else ("pass",))


@pytest.mark.slow
def test_noise_is_never_listed(monkeypatch):
    """On few deals, many rules seem to gain by luck."""
    suspected, gains = [], search.LeakSearch.gains
    monkeypatch.setattr(
        search.LeakSearch, "gains", lambda *given: suspected.extend(given[1]) or gains(*given)
    )
    assert all(audit("solved", deals=3000, seed=seed).leaks.empty for seed in range(1, 5))
    assert len(suspected) > 3
    for seed in range(3):
        found = audit("tuned", deals=1000, seed=seed)
        assert found.leaks.gain.empty and found.mended.gain[0] == 0
    assert "no habit of tuned was found" in repr(found) and found.run["card"] == TUNED
    assert "No costly habit" in charts.chart(found._findings).title


def any_leaks(count):
    draw = np.random.default_rng(1)
    while count:
        leak = Leak(int(draw.choice([0, 0, OUTBID, *ACTIONS[:6]])))
        for place in draw.choice(len(FEATURES), 3):
            leak = leak.testing(FEATURES[place], str(draw.choice(list(FEATURES[place].fits))))
        if leak.high_bids.any():
            count -= 1
            yield leak


@pytest.mark.parametrize(
    "ours, rules",
    [
        ("tuned", Rules()),
        ("cautious@random+bold", Rules(dealer_must_bid=True, defenders_score="under-100")),
        ("cautious", Rules(auction="once", dealer_must_bid=True)),
    ],
)
def test_a_trial_gives_what_the_written_rule_does(ours, rules):
    find, club = Finder(), catalog.player("club")
    table = AuditTable(find.side(ours, club).partners, find.side("fighter", club).partners, rules)
    leaks, deals = list(any_leaks(60)), deal(1, np.arange(600))
    tally = ReportJob(table, 1, 0, [(leak,) for leak in leaks]).batch(deals.number)
    own = parse_card(catalog.card_text(table.ours.first.bidder))

    def played(bidder):
        seatings = [table.seating(team) for team in (0, 1)]
        for team in (0, 1):
            for seat in table.seats(team):
                seatings[team] = seatings[team].with_bidder(seat, bidder)
        contracts, _, leads = sit(deals, seatings, rules)
        return contracts["history"], leads.sum()

    usual, lead = played(own.bidder())
    for place, leak in enumerate(leaks):
        histories, mended = played(replace(own, rules=(leak.written, *own.rules)).bidder())
        assert tally["gains"][place, 0] == mended - lead, leak.when
        assert tally["shares"][place] @ [0, 1, 1, 2] == (histories != usual).sum(), leak.when
    assert np.count_nonzero(tally["gains"][:, 0]) > 25


@pytest.mark.slow
def test_a_player_that_reads_the_calls_plays_each_auction():
    club, tuned = catalog.player("club"), catalog.bidder("tuned")
    reader = Player(club.function, reads_auction=True)
    gains = [
        ReportJob(AuditTable(team, team, Rules()), 1, 0, [(Leak(65),)]).batch(np.arange(300))[
            "gains"
        ]
        for team in (Partners.alike(tuned, player) for player in (club, reader))
    ]
    assert gains[0].all() and (gains[0] == gains[1]).all()


def test_replaying_makes_the_calls_of_each_history():
    deals, customary = deal(1, np.arange(700)), catalog.bidder("customary")
    (wanted,) = auctions(deals, [[catalog.bidder("tuned")] * 4], Rules())
    bidder = replaying(wanted["history"].astype(np.int64), customary)
    assert (auctions(deals, [[bidder] * 4], Rules())[0] == wanted).all()


@pytest.mark.parametrize(
    "when, words",
    [
        ("", "it is your turn"),
        ("partner_bid < high_bid and high_bid == 55", "an opponent has bid 55"),
        (
            "high_bid <= 60 and 5 <= trumps <= 6",
            "nobody has bid over 60 and you hold 5 to 6 trumps",
        ),
        (
            "0 < partner_bid < high_bid and high_bid >= 70 and left_passed and right_passed",
            "an opponent has outbid partner with 70 or more and both opponents have passed",
        ),
        (
            "high_bid == 0 and turn == 1 and aces == 0 and voids >= 1 and trump_has(K)",
            "nobody has bid, you speak first, and you hold no ace, at least 1 void and the king "
            "of trumps",
        ),
    ],
)
def test_a_test_is_read_aloud(when, words):
    assert when_in_words(when) == words


def test_every_test_has_words_of_its_own():
    leaks = [Leak(0).testing(feature, test) for feature in FEATURES for test in feature.fits]
    read = {leak.when: when_in_words(leak.when) for leak in leaks}
    assert len(set(read.values())) == len(read)
    assert not [words for words in read.values() if set(words) & set("_<>=()") or "None" in words]


@pytest.mark.parametrize(
    "text",
    [
        TUNED,
        TUNED.replace("\n", "\r\n"),
        "Our table\n# é\ncount = “base”\n[numbers]\nbase = 60\n  [[ Rule ]] # 1\n  Up_To = 'count'",
        'description = """\n[[rule]]\n"""\n\n# First\n[[rule]]\nbid = 50\n',
        'name = "short"\nrule = [{ bid = 50 }] # all\n',
        'name = "mute"',
    ],
)
def test_rules_go_at_the_top_and_all_else_stays(folder, text):
    mended = with_rules(text, [RULE], ["Why."])
    start = next((n for n, (a, b) in enumerate(zip(text, mended)) if a != b), len(text))  # noqa: B905
    assert mended[:start] + mended[start + len(mended) - len(text) :] == text
    assert "# Why." in mended and ("\r\n" not in text or "\n" not in mended.replace("\r\n", ""))
    cards = []
    for name, each in (("old.toml", text), ("new.toml", mended)):
        (folder / name).write_bytes(each.encode())
        cards.append(parse_card(catalog.bidder(name).text))
    assert cards[1].rules == (RULE, *cards[0].rules)


def test_the_audited_card_is_kept_when_it_is_replaced(folder):
    written = b"Ma carte pr\xe9f\xe9r\xe9e\r\n# mine\r\n[[rule]]\r\nbid = 50\r\n"
    (folder / "mine.toml").write_bytes(written)
    finished = run("audit", "mine.toml", "--out", "mine.toml", "--deals", 2000, "--seed", 1)
    assert finished.returncode == 0 and finished.stderr.count("taken for a title") == 1
    assert (folder / "mine.toml.1.bak").read_bytes() == written
    title, rest = (folder / "mine.toml").read_bytes().decode().split("\r\n", 1)
    assert title == "Ma carte préférée"
    assert rest.endswith("\r\n\r\n# mine\r\n[[rule]]\r\nbid = 50\r\n")
    assert len(tomllib.loads(rest)["rule"]) > 1


@pytest.mark.parametrize(
    "words, message",
    [
        (["solved", "--out", "x.toml"], "cannot be a .toml"),
        (["mine.py:mine", "--out", "x.toml"], "mine is not a bidding card"),
        (["full.toml", "--out", "x.toml"], "no room"),
        (["tuned", "--out", "x.pdf"], ".toml"),
        (["card.txt", "--out", "card.txt"], "would overwrite"),
        (["tuned+bold", "--partner-bidder", "bold"], "not both"),
        (["tuned", "--partner-bidder", "bold+bold"], "one bidder"),
        (["club"], "is a player"),
    ],
)
def test_bad_input_is_refused_before_any_deal(folder, monkeypatch, words, message):
    monkeypatch.setattr(study, "running", None)
    plugin(folder / "mine.py", "@bidder\ndef mine(view):\n    return PASS\n")
    card(folder / "full.toml", *["bid = 50"] * 198)
    card(folder / "card.txt", "bid = 50")
    finished = run("audit", *words)
    assert finished.returncode == 2 and message in finished.stderr


@pytest.mark.slow
def test_a_plug_in_is_audited_as_its_card_is(folder):
    plain = Bidder(catalog.bidder("customary").function, compile=False)
    found, twin = (
        audit(each, opponents="tuned", deals=2000, seed=1) for each in (plain, "customary")
    )
    assert tables(found) == tables(twin) and len(found.leaks)
    with pytest.raises(InputError, match="no mended card"):
        found.save("x.toml")


def test_a_slow_player_gets_fewer_deals_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(settings, "DEALS", 120)
    found = audit("tuned", player="expert", seed=1)
    assert found.reply.deals[0] == 10 and "Since expert is slow" in repr(found)


@pytest.mark.slow
def test_one_seed_gives_one_audit_on_any_threads_and_after_ctrl_c(folder, monkeypatch):
    monkeypatch.setattr(reply, "best_reply", best_reply)
    whole, record = audit("cautious", threads=1, **QUICK), Checkpoint.record

    def interrupted(checkpoint, key, standing):
        record(checkpoint, key, standing)
        if key.startswith("overlap"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Checkpoint, "record", interrupted)
        audit("cautious", threads=5, checkpoint="run", **QUICK)
    resumed, again = (audit("cautious", threads=n, checkpoint="run", **QUICK) for n in (3, 2))
    assert tables(whole) == tables(resumed) == tables(again) and again.run["seconds"] == 0
    assert whole.reply.gain_low[0] > 10 and "lower bound" in repr(whole)


def test_a_changed_card_gets_the_saved_tables_and_is_not_mended_with_them(folder):
    mine, asked = card(folder / "mine.toml", "bid = 50"), {"checkpoint": "run", "deals": 2000}
    first = audit(mine, opponents="bold", **asked)
    card(folder / "mine.toml", "bid = 55")
    saved = audit(mine, opponents="bold", **asked)
    assert tables(saved) == tables(first) and first.run["card"] and saved.run["card"] is None


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx", "parquet"])
def test_a_saved_audit_loads_with_or_without_leaks(folder, customary, suffix):
    for found in (customary, audit("tuned", deals=1, seed=1)):
        found.save(f"audit.{suffix}")
        loaded = fouine_sim.load(f"audit.{suffix}")
        assert loaded.command == "audit" and tuple(sorted(loaded.leaks)) == tuple(
            sorted(LEAK_COLUMNS)
        )
        assert loaded.leaks.call.tolist() == found.leaks.call.tolist()
        assert suffix == "csv" or repr(loaded) == repr(found)


@pytest.mark.slow
def test_the_report_the_chart_and_the_repeat(folder, customary):
    text = " ".join(repr(customary).split())
    assert (
        "lower bound" in text
        and "instead." in text
        and "That gains" in text
        and "For example: ♠" in text
    )
    assert f'when = "{customary.leaks.when[0]}"' in text and "--out mended.toml" in text
    again = run(*customary.run["repeat"][1:], "--format", "json", "--out", "leaks.svg")
    assert json.loads(again.stdout)["tables"] == tables(customary)
    assert "lower bound" in (folder / "leaks.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "bidder, partner, seats",
    [("cautious", None, [0, 2]), ("cautious", "cautious", [0]), ("cautious+cautious", None, [0])],
)
def test_a_partner_that_is_named_is_not_mended(bidder, partner, seats, monkeypatch):
    mended, search_of = [], study.LeakSearch
    monkeypatch.setattr(
        study,
        "LeakSearch",
        lambda *given, **named: mended.append(given[1].seats(0)) or search_of(*given, **named),
    )
    audit(bidder, partner_bidder=partner, opponents="tuned", deals=40, seed=1)
    assert mended == [seats]


MEEK = {
    "rule": [
        {"when": "my_bid == 0 and trumps >= 6", "bid": 70},
        {"when": "my_bid == 0 and partner_bid >= 50 and aces >= 1", "bid": "partner_bid + 5"},
        {"when": "aces == 2", "bid": 55},
        {"when": "aces == 1", "bid": 50},
    ]
}


def test_no_rule_outbids_past_the_bids_that_were_tested():
    found = audit(MEEK, opponents="customary", deals=40_000, seed=1)
    assert "high_bid + 5" in set(found.leaks.call)
    mended = catalog.bidder(tomllib.loads(found.run["card"]))
    log = fouine_sim.simulate(bidder=mended, opponents={"rule": [{"bid": 80}]}, deals=2000, seed=1)
    raised = log.deals.query("bid > 80").calls
    assert raised.empty


def test_a_bid_that_hardly_came_up_is_not_tested():
    changed = np.array([0, 500, 400, 95, 4, 1, 0, 0, 0, 0, 0])
    assert Leak(OUTBID).within_tested(changed).when == "50 <= high_bid <= 60"
    assert Leak(PASS).within_tested(changed) == Leak(PASS)


def test_the_gain_at_the_other_tables_is_shown_and_compare_confirms_it(folder):
    found = audit(MEEK, table="customary", deals=40_000, seed=1, out="mended.toml")
    assert list(found.elsewhere.table) == ["stubborn", "solved"]
    for row in found.elsewhere.itertuples():
        asked = {"table": row.table, "deals": row.deals, "seed": 1, "matches": 0}
        after, before = compare("mended.toml", MEEK, **asked).pairs.margin
        assert row.gain == pytest.approx(after - before)
    assert "At a table of experts, the " in found.text()


def test_the_words_say_all_that_a_rule_changes():
    counting = {
        "count": "30 + 7*trumps + 3*aces + 5*voids",
        "rule": [
            {"when": "high_bid == 0 and count >= 60", "bid": 60},
            {"when": "partner_bid < high_bid or high_bid == 0", "up_to": "count"},
        ],
    }
    found = audit(counting, opponents="customary", deals=200_000, seed=1)
    said = " ".join(found.text().split())
    assert (
        "Bid 55 instead. The rule also takes the place of your other calls there: pass and 50. "
        "It goes for any hand. It outbids partner too."
    ) in said
