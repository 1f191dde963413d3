import pytest
from support import DEAL, TESTS, tables

from fouine_sim import InputError, evaluate, solve

SOLVED = TESTS / "reference" / "solved.txt"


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
