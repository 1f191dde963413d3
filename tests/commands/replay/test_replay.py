"""replay shows the deals of a log, and checks them."""

import re

import pandas as pd
import pytest
from support import TESTS, twin

from fouine_sim import InputError, replay


def test_replay_shows_each_call_and_trick(short_log):
    shown = replay("log.csv", deal=3)
    assert shown.tricks.points.sum() == 100 == twin.points(twin.DECK)
    assert " ".join(map(str, shown.calls.call)) == shown.deals.calls[0]
    assert shown.tricks.leader.tolist() == [shown.deals.declarer[0], *shown.tricks.winner[:-1]]


def test_replay_shows_each_trick_in_the_order_played():
    shown = replay(TESTS / "samples" / "log.csv", deal=1)
    assert shown.tricks.cards[1] == "♥9 ♥A ♥K ♥8"
    assert re.search(r"\n2 +South ♥9 +West +♥A +North ♥K +East +♥8 +West +10\n", shown.text())


def renege(play):
    cards = play.split()
    return " ".join([cards[1], cards[0], *cards[2:]])


@pytest.mark.parametrize(
    "column, change, message",
    [
        ("play", renege, "deal 2: In trick 1, .* does not hold it"),
        ("play", lambda play: play[:-3], "39 of a deal"),
        ("points", lambda points: points + 5, "points is logged as"),
        ("ns_score", lambda score: 7, "ns_score is logged as 7"),
        ("calls", lambda calls: "60 55 pass pass pass", "a bid must beat"),
        ("calls", lambda calls: "60", "has still to speak"),
        ("hands", lambda hands: hands.replace("A", "K", 1), "twice"),
        ("auction", lambda auction: "twice", "twice"),
        ("schema", lambda schema: 3, "Upgrade fouine-sim"),
        ("schema", lambda schema: 2, "no column east_bidder"),
    ],
)
def test_replay_refuses_a_deal_that_breaks_the_rules(short_log, column, change, message):
    log = pd.read_csv("log.csv")
    log.loc[2, column] = change(log.loc[2, column])
    log.to_csv("log.csv", index=False)
    with pytest.raises(InputError, match=message):
        replay("log.csv")


def test_replay_warns_of_one_seat_that_saw_all_hands(folder):
    log = pd.read_csv(TESTS / "samples" / "log-teams.csv")
    for player, warned in (("club", False), ("open-cards", True)):
        log.assign(east_player=player).to_csv("log.csv", index=False)
        assert ("sees all four hands" in replay("log.csv").text()) == warned
