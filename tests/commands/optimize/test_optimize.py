import numpy as np
import pytest
from support import BLIND, COUNT, PLAIN, card, run, tables
from support.searches import shorten

from fouine_sim import catalog, compare, optimize
from fouine_sim.analysis.duplicate import DuplicateJob
from fouine_sim.catalog.cards import WrittenCard, WrittenRule, parse_card
from fouine_sim.commands.optimize import edits
from fouine_sim.commands.optimize.candidates import bidder_for
from fouine_sim.commands.optimize.scorer import FIRST_DEAL, ScoreJob, SearchDeals
from fouine_sim.commands.optimize.starts import CREEPER
from fouine_sim.engine.bidding import auctions
from fouine_sim.engine.dealing import deal
from fouine_sim.game.rules import Rules
from fouine_sim.options.lineup import Finder, Side
from fouine_sim.runner.progress import Progress
from fouine_sim.strategy import Player

QUICK = {"deals": 256, "seed": 1, "max_rules": 2}


@pytest.mark.slow
def test_a_search_finds_a_planted_flaw(folder):
    """This bidder fights to 65 like any other, but goes on to 100 once it hears a 70."""
    rules = [
        'when = "high_bid == 70 and partner_bid < 70"\nbid = 100',
        'when = "partner_bid == 0 or partner_bid < high_bid"\nup_to = 65',
    ]
    flawed = card(folder / "flawed.toml", *rules)
    found = optimize(out="reply.toml", against=flawed, **QUICK | {"deals": 128})
    assert found.margins.set_index("role").margin_low["against"] > 60
    levels = compare("reply.toml", flawed, deals=5000, seed=2).levels.set_index(["side", "bid"])
    assert levels.contracts["flawed", 100] > 9000


@pytest.mark.slow
def test_one_seed_gives_the_same_card_on_any_threads_and_from_a_checkpoint(folder, monkeypatch):
    shorten(monkeypatch)
    asked = {"against": "customary", "deals": 16, "seed": 1, "max_rules": 1}
    found = [
        optimize(threads=n, **asked, **more)
        for n, more in ((1, {}), (7, {"checkpoint": "c"}), (2, {"checkpoint": "c"}))
    ]
    assert found[0].run["card"] == found[1].run["card"] == found[2].run["card"]
    assert found[2].run["seconds"] == 0


@pytest.mark.slow
def test_the_users_card_is_improved_kept_short_and_reported_as_compare_would(folder, monkeypatch):
    shorten(monkeypatch, cards=100)
    found = optimize(out="better.toml", start="customary", **QUICK)
    assert len(parse_card((folder / "better.toml").read_text()).rules) <= 2
    row = tables(found)["margins"][1]
    assert row["role"] == "start"
    assert compare("better.toml", "customary", deals=20_000, seed=2).pairs.margin_low[0] > 10
    assert row["margin"] == compare("better.toml", "customary", deals=256, seed=1).pairs.margin[0]
    assert "The best reply found gains" in found.text()


def test_a_card_that_is_replaced_is_kept(folder, monkeypatch):
    shorten(monkeypatch)
    before = (folder / card(folder / "mine.toml", "up_to = 55")).read_text()
    optimize(out="mine.toml", start="mine.toml", against="customary", deals=8, max_rules=1)
    assert (folder / "mine.toml.1.bak").read_text() == before != (folder / "mine.toml").read_text()


@pytest.mark.parametrize("team", ["tuned+customary", "tuned@expert"])
def test_a_reply_to_a_team_is_scored_as_compare_would(folder, monkeypatch, team):
    shorten(monkeypatch)
    found = optimize(out="reply.toml", against=team, deals=16, seed=1, max_rules=1)
    row = tables(found)["margins"][1]
    assert row["opponent"] == team
    assert row["margin"] == compare("reply.toml", team, deals=16, seed=1).pairs.margin[0]
    # The search itself must face the whole team too, each seat with its own player.
    club = catalog.player("club")
    rival, store = Finder().side(team, club), SearchDeals.of(club, 1, 64)
    scored = ScoreJob([CREEPER], [rival.partners], store, Rules(), 0, store.blocks).run(0, 1)[0]
    duel = DuplicateJob(Side.of(CREEPER.bidder(), club), rival, Rules(), 1).run(FIRST_DEAL, 64)[0]
    assert scored["lead"][0] == duel["parts"][:, 0].sum()


@pytest.mark.slow
def test_ctrl_c_keeps_the_best_card_so_far(folder, monkeypatch):
    def stage(_, label):
        if label.startswith("Round 2"):
            raise KeyboardInterrupt

    shorten(monkeypatch, cards=20)
    monkeypatch.setattr(Progress, "stage", stage)
    stopped = run("optimize", "--out", "kept.toml", "--seed", 1, "--deals", 512, "--max-rules", 2)
    assert stopped.returncode == 130 and "best card so far" in stopped.stderr
    assert compare("kept.toml", CREEPER.bidder(), deals=50_000, seed=1).pairs.margin_low[0] > 0


@pytest.mark.parametrize("name", catalog.CARD_NAMES)
def test_every_move_gives_a_valid_card_and_tidying_changes_no_bid(name):
    written = parse_card(catalog.card_text(catalog.bidder(name)))
    tried = edits.nudges(written) + edits.rewordings(written) + edits.additions(written)
    deals = deal(1, np.arange(300))
    for each in tried[:: len(tried) // 25]:
        rival, bidder = catalog.bidder("bold"), each.bidder()
        assert (bidder_for(each).data == bidder.data).all()
        both = (bidder, edits.tidied(each).bidder())
        for others in (both[0], rival):
            contracts = auctions(deals, [[one, others] * 2 for one in both], Rules())
            for field in ("bid", "declarer"):
                assert (contracts[field][0] == contracts[field][1]).all()


def test_remembered_play_is_never_shared_with_a_plugin():
    mine = Player(lambda view: view.legal & -view.legal, name="club")
    club = catalog.player("club")
    runs = [SearchDeals.of(catalog.player(mine), 1, 64) for _ in range(2)]
    assert runs[0] != runs[1] != SearchDeals.of(club, 1, 64)
    assert (
        SearchDeals.of(club, 1, 64)
        == SearchDeals.of(club, 1, 64)
        != SearchDeals.of(catalog.player("random"), 1, 64)
    )


@pytest.mark.parametrize("bid, kept", [(50, ""), (55, " and high_bid >= 55")])
def test_tidying_drops_a_test_that_every_overcall_passes(bid, kept):
    rule = WrittenRule(f"partner_bid < high_bid and high_bid >= {bid}", "up_to", "65")
    assert edits.tidied(WrittenCard(rules=(rule,))).rules[0].when == "partner_bid < high_bid" + kept


@pytest.mark.parametrize(
    "player, deals",
    [(PLAIN, 60_000), ("club", 40_000), ("expert", 6000)],
    ids=["plain", "club", "expert"],
)
@pytest.mark.slow
def test_tuned_beats_every_other_shipped_bidder_and_both_yardsticks(player, deals):
    least = {"customary": 19, COUNT: 8.5, BLIND: 7} if player == PLAIN else {}
    others = [*(name for name in catalog.CARD_NAMES if name != "tuned"), COUNT, BLIND]
    # Found once, so that a plug-in is compiled once.
    player, tuned = catalog.player(player), catalog.bidder("tuned")
    sides = [Side.of(each, player) for each in (tuned, *map(catalog.bidder, others))]
    for other, side in zip(others, sides[1:], strict=True):
        job = DuplicateJob(sides[0], side, Rules(), 7)
        # The pocket card is only half a point behind.
        margin = job.margin(job.run(0, 100_000 if other == "pocket" else deals)[0])
        assert margin.low > 0 and margin.value >= least.get(other, 0), other


def test_when_defenders_score_their_own_card_beats_every_other():
    for other in set(catalog.CARD_NAMES) - {"tuned-defenders"}:
        row = compare("tuned-defenders", other, defenders_score="always", deals=10_000, seed=7)
        assert row.pairs.margin_low[0] > 0, other
