import pytest
from support import DEAL, TESTS, run, tables

from fouine_sim import InputError, compare, evaluate, solve

ENDING = "N:KJ..5. QT...T 5..A.9 97.9.."
SOLVED = TESTS / "reference" / "solved.txt"


@pytest.mark.slow
def test_a_file_gives_the_stored_answers_on_any_threads():
    due = [int(line.split()[-1]) for line in SOLVED.read_text().splitlines()[1:]]
    one, many = (solve(file=SOLVED, threads=n) for n in (1, 7))
    assert one.solutions.points.tolist() == due
    assert tables(one) == tables(many)


def test_the_best_lead_gives_the_value_of_the_deal():
    found = solve(DEAL, declarer="south", trump="♦", leads=True)
    assert found.solutions.points[0] == found.leads.points[0] == 65
    assert found.leads.lead.nunique() == 10
    assert "North-South take 65 points when South declares in diamonds" in found.text()
    assert solve(f"{DEAL} S D").solutions.points[0] == 65


def by_trying_everything(hands, leader, trump, tricks, table=()):
    """North-South's total. A card is its suit and its rank's letter."""
    if len(table) == 4:
        order = [(s == trump, s == table[0][0], "56789TJQKA".index(r)) for s, r in table]
        winner = (leader + order.index(max(order))) % 4
        worth = 1 if tricks else sum({"A": 10, "T": 10, "5": 5}.get(r, 0) for _, r in table)
        later = by_trying_everything(hands, winner, trump, tricks) if hands[0] else 0
        return later + worth * (winner % 2 == 0)
    seat = (leader + len(table)) % 4
    legal = [card for card in hands[seat] if table and card[0] == table[0][0]] or hands[seat]
    return (min if seat % 2 else max)(
        by_trying_everything(
            [each - {card} for each in hands], leader, trump, tricks, (*table, card)
        )
        for card in legal
    )


@pytest.mark.parametrize("tricks", [False, True])
@pytest.mark.parametrize("leader", [None, *"NESW"])
def test_an_ending_gives_the_declaring_teams_figure_whoever_leads(leader, tricks):
    hands = [
        {
            (suit, rank)
            for suit, ranks in zip("SHDC", hand.split("."), strict=True)
            for rank in ranks
        }
        for hand in ENDING[2:].split()
    ]
    unit, seat = "tricks" if tricks else "points", "NESW".index(leader or "S")
    asked = {"declarer": "S", "trump": "D", "leader": leader, "tricks": tricks}
    row = tables(solve(ENDING, **asked))["solutions"][0]
    assert (row["leader"], row[unit]) == (
        "NESW"[seat],
        by_trying_everything(hands, seat, "D", tricks),
    )
    leads = solve(ENDING, leads=True, **asked).leads
    assert len(leads) == 3 and leads[unit][0] == row[unit]
    for (rank, suit), value in zip(leads.lead.str.replace("10", "T"), leads[unit], strict=True):
        rest = [each - {(suit, rank)} for each in hands]
        assert value == by_trying_everything(rest, seat, "D", tricks, ((suit, rank),))


def test_the_command_solves_an_ending_and_says_who_leads():
    said = run("solve", ENDING, "--declarer", "S", "--trump", "D", "--leader", "W", "--leads")
    assert "West is on lead" in " ".join(said.stdout.split())
    both = solve(f"{ENDING} S D", f"{DEAL} S D", leads=True, leader="E")
    assert len(both.leads) == 13 and "Leader" in both.text()


def test_a_checkpoint_knows_who_leads(folder):
    solve(ENDING, leader="E", checkpoint="run.ckpt")
    with pytest.raises(InputError, match="another question"):
        solve(ENDING, leader="W", checkpoint="run.ckpt")


def test_a_deal_may_start_from_any_seat():
    hands = DEAL[2:].split()
    assert tables(solve("E:" + " ".join([*hands[1:], hands[0]]), tricks=True)) == tables(
        solve(DEAL, tricks=True)
    )


@pytest.mark.parametrize(
    "line, message",
    [
        (DEAL.replace("Q97", "Q9") + " S D", "♠7 is missing"),
        (DEAL.replace("Q97", "Q9A") + " S D", "♠A is dealt twice"),
        (DEAL.replace("Q97", "Q94") + " S D", "there is no 4 in this deck"),
        (DEAL.replace("Q97", "Q9").replace("AT.Q87", "AT7.Q87") + " S D", "the hands are uneven"),
        (DEAL, "write the declarer and the trump"),
        (DEAL + " S NT", "is not a suit"),
        ("hello", "is not a deal"),
    ],
)
def test_a_bad_deal_is_refused_with_its_line_and_cause(folder, line, message):
    (folder / "deals.txt").write_text(f"{DEAL} S D\n\n{line}\n")
    with pytest.raises(InputError, match=f"deals.txt, line 3: .*{message}"):
        solve(file="deals.txt")


def test_a_report_says_when_a_player_sees_everything():
    assert "sees all four hands" in " ".join(
        evaluate("one-ace", player="open-cards", deals=2).text().split()
    )
    against = compare("club", against="open-cards", card_play=True, deals=2)
    assert "sees all four hands" in " ".join(against.text().split())
