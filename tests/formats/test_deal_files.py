"""Deals as people and programs write them, and as we print them ourselves."""

import pytest
from support import DEAL, TESTS

from fouine_sim import InputError, replay, solve
from fouine_sim.formats.deal_files.problems import Problem, parse_problems, read_problems
from fouine_sim.hands.notation.deals import parse_deal

N, E, S, W = range(4)
SPADES, HEARTS, DIAMONDS, CLUBS = range(4)
OTHER = "N:Q.95.AT95.T95 KT.A76.KQ6.AJ AJ97.T.J87.87 865.KQJ8..KQ6"
ENDING = "N:KJ..5. QT...T 5..A.9 97.9.."
BRIDGE = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
ONE, TWO = Problem(parse_deal(DEAL), S, DIAMONDS), Problem(parse_deal(OTHER), E, HEARTS)
PBN = f"""% PBN 2.1
% EXPORT
[Event "Friday; the \\"big\\" table {{1}}"]
[Board "1"]
[Dealer "N"]
[Deal "{DEAL}"]
{{South should keep the diamonds.

[Declarer "W"] would be wrong.}}
[Declarer "S"] ; as agreed
[Contract "4DX"]
[Auction "N"]
Pass 1D =1= Pass 4D
X AP
[Note "1:natural"]
[Play "S"]
DA D7 S7 D5
*
[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]
N NT 7

[Event "#"]
[Board "2"]
[Contract "65H"]
[Declarer "^E"]
[Deal "E:KT.A76.KQ6.AJ AJ97.T.J87.87 - Q.95.AT95.T95"]

[Board "3"]
[Deal "#"]
[Declarer "#"]
[Contract "3S"]
"""


def test_an_ending_has_equal_hands_and_may_name_its_leader():
    hands = parse_deal(ENDING, ending=True)
    found = parse_problems(f"{ENDING} S D W 15\n{ENDING}\nN:A... K... Q... J... E C", N, "C")
    assert found[:2] == [(hands, S, DIAMONDS, W), (hands, N, CLUBS, N)] and found[2].leader == E
    assert parse_problems(ENDING, S, "D", E)[0].leader == E
    with pytest.raises(InputError, match="Give each seat ten cards"):
        parse_deal(ENDING)
    with pytest.raises(InputError, match="same number of cards"):
        parse_deal(ENDING.replace("KJ", "K"), ending=True)


def test_the_first_line_is_solved_or_named(caplog):
    assert parse_problems(f"{DEAL.replace('.', ',')} S D\n{OTHER} E H\n", None, None) == [ONE, TWO]
    assert caplog.messages == ["line 1: the commas in its hands are read as dots."]
    for first in (DEAL.replace(".", "/") + " S D", "Friday's deals"):
        caplog.clear()
        assert parse_problems(f"{first}\n{OTHER} E H\n", None, None) == [TWO]
        assert len(caplog.messages) == 1 and caplog.messages[0].startswith('line 1: "')


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_pbn_as_programs_write_it(caplog, gap):
    due = [ONE, TWO, TWO._replace(trump=SPADES)]
    assert parse_problems(PBN.replace("\n", gap), None, None) == due
    assert parse_problems(PBN.replace("\n\n[", "\n["), None, None) == due
    assert not caplog.messages


@pytest.mark.parametrize(
    "rest", ['[Declarer "?"]\n[Contract "?"]\n[Result "?"]', '{A remark}\n[Declarer "S"]']
)
def test_options_stand_in_for_what_a_board_does_not_say(folder, caplog, rest):
    (folder / "board.pbn").write_text(f'% PBN 2.1\n[Board "1"]\n[Deal "{DEAL}"]\n{rest}\n')
    assert solve(file="board.pbn", declarer="S", trump="D").solutions.points.tolist() == [65]
    assert not caplog.messages


@pytest.mark.parametrize(
    "tags, due, words",
    [
        ('[Declarer "N"]', [ONE._replace(declarer=N, leader=N)], "says N where --declarer says S"),
        ('[Contract "4S"]', [ONE._replace(trump=SPADES)], "says S where --trump says D"),
        ('[Contract "3NT"]', [ONE], "no-trump, so --trump is used"),
        ('[Play "W"]', [ONE], "the declarer leads"),
        ('\n[Board "2"]\n[Deal ""]', [ONE], "line 4: this board has no deal"),
        (f"{OTHER} E H", [ONE], "is not a PBN tag"),
    ],
)
def test_what_is_doubtful_in_a_board_is_said(caplog, tags, due, words):
    assert parse_problems(f'[Deal "{DEAL}"]\n{tags}\n', S, "D") == due
    assert len(caplog.messages) == 1 and words in caplog.text


@pytest.mark.parametrize(
    "text, words",
    [
        (f'[Board "1"]\n[Deal "{BRIDGE}"]', "line 2: this is a bridge deal"),
        (f'[Deal "{DEAL}"]\n[Declarer "S"]\n[Contract "3NT"]', "no-trump is not a suit"),
        (f'[Deal "{DEAL}"]', "--declarer and --trump"),
        (f'[Deal "{DEAL}"]\n{{a remark\n[Deal "{OTHER}"]', "line 2: the remark .* never ends"),
        (f'[Deal "{DEAL}"]\n[Declarer "S', "line 2: .* is not a whole tag"),
        ('[Deal "N:Q97.AK6..J965 - K65.JT9.AK8.7 -"]', "one hand only"),
        (f"{DEAL} S D lovely", 'unexpected "lovely"'),
        (DEAL.replace(".", "/"), "line 1: .* is not a deal"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_problems(text, None, None)


@pytest.fixture(scope="module", params=[(1, False), (1, True), (2, False), (2, True)], ids=str)
def solved(request):
    size, leads = request.param
    return solve(*[f"{DEAL} S D", f"{OTHER} E H"][:size], leads=leads), [ONE, TWO][:size]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json", "parquet", "md", "txt"])
def test_a_result_of_solve_reads_back(folder, caplog, solved, kind):
    result, due = solved
    result.save(f"saved.{kind}")
    caplog.clear()
    assert read_problems(f"saved.{kind}", None, None) == due
    assert not caplog.messages


@pytest.mark.parametrize("names", [("log.csv", "log.jsonl", "log.parquet"), ("log-teams.csv",)])
def test_a_log_and_its_replay_read_back(folder, names):
    logs = [TESTS / "samples" / name for name in names]
    shown = replay(logs[0], deal=list(range(12)))
    played = shown.deals.dropna(subset="declarer")
    due = parse_problems(
        "\n".join(played.hands + " " + played.declarer + " " + played.trump), N, "S"
    )
    assert len(due) > 5
    for kind in ("txt", "md", "csv"):
        shown.save(f"shown.{kind}")
    for path in (*logs, *folder.iterdir()):
        assert read_problems(path, None, None) == due, path


@pytest.mark.parametrize(
    "text",
    [
        "North-South take 15 points when South declares in diamonds, with all cards face up and\n"
        "perfect play. West is on lead.\n\nSeat    Hand\n-----   ------------\n"
        "North   ♠KJ ♥- ♦5 ♣-\nEast    ♠Q10 ♥- ♦- ♣10\nSouth   ♠5 ♥- ♦A ♣9\nWest    ♠97 ♥9 ♦- ♣-\n",
        "Deal              Declarer Trump Leader\n----------------- -------- ----- ------\n"
        "N:KJ..5. QT...T   S        D     W\n5..A.9 97.9..\n",
        f"table,schema,deal,declarer,trump,leader,points\nsolutions,1,{ENDING},S,D,W,15\n",
    ],
)
def test_the_leader_of_an_ending_reads_back(text):
    due = Problem(parse_deal(ENDING, ending=True), S, DIAMONDS, W)
    assert parse_problems(text, None, None) == [due]


BOARD = f'[Deal "{DEAL}"]\n[Declarer "S"]\n[Contract "1D"]\n'


@pytest.mark.parametrize(
    "text",
    [
        BOARD + '[Declarer "S"]\n',
        '[Declarer "S"]\n' + BOARD,
        "{Board 1} " + BOARD,
        '{"Friday" at home}\n' + BOARD,
        BOARD.replace("1D", "60 carreau"),
    ],
)
def test_legal_pbn_is_read(text, caplog):
    assert parse_problems(text, None, None) == [ONE] and not caplog.messages


def test_the_r_of_coeur_is_no_redouble():
    assert parse_problems(BOARD.replace("1D", "60 coeur"), None, None)[0].trump == HEARTS


def test_a_blank_line_ends_a_game(caplog):
    text = f'[Board "1"]\n[Declarer "N"]\n[Contract "1S"]\n\n[Dealer "E"]\n[Deal "{DEAL}"]\n'
    assert parse_problems(text, S, "D") == [ONE]
    assert "line 1: this board has no deal" in caplog.text


def test_of_two_declarers_the_first_is_used_and_the_second_named(caplog):
    assert parse_problems(BOARD + '[Declarer "N"]', None, None) == [ONE]
    assert "line 4: this tag is there twice" in caplog.text


def test_a_board_with_no_deal_lends_nothing_to_the_next_without_a_blank_line(caplog):
    text = '[Board "1"]\n[Declarer "W"]\n[Contract "1S"]\n[Board "2"]\n' + BOARD
    assert parse_problems(text, None, None) == [ONE] and "has no deal" in caplog.text
