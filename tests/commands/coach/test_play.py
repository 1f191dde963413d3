"""Playing on the installed web app, once its host is gone. `make webkit` runs these in WebKit."""

import json
import os

import pytest
from support.hosting import hosting
from support.matches import MOVES, deal_now, my_turn, play_on, start_playing
from support.phones import MISFITS, PUBLISHED
from support.webkit import WebKitPhone

import fouine_sim
from fouine_sim.commands.coach import web_app
from fouine_sim.game.cards import ALL_POINTS

pytestmark = pytest.mark.slow
IN_WEBKIT = bool(os.environ.get("FOUINE_SIM_WEBKIT"))
INSTALLED = "Boolean(navigator.serviceWorker.controller)"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A real web app, whose page then gets the published one's figures."""
    folder = tmp_path_factory.mktemp("site") / "coach"
    fouine_sim.coach(folder, table="customary", deals=1, seed=1)
    head, _ = (folder / "index.html").read_text(encoding="utf-8").split("<body>")
    page = head + "<body>" + PUBLISHED.read_text(encoding="utf-8").split("<body>")[1]
    web_app.write(str(folder), page)
    return folder


@pytest.fixture
def install(request):
    def opened(address):
        if IN_WEBKIT:
            request.addfinalizer((phone := WebKitPhone(address)).driver.quit)
        else:
            phone = request.getfixturevalue("open_on_phone")(address)
        phone.wait(INSTALLED)
        return phone

    return opened


@pytest.fixture
def phone(app, install):
    with hosting(app.parent) as address:
        phone = install(f"{address}coach/")
    phone.reload()
    return phone


def test_a_whole_match_by_touch(phone):
    start_playing(phone)
    totals, deals, over = [0, 0], 0, False

    def move(turn):
        assert phone.run(MISFITS) == []
        phone.touch(MOVES)

    while not over:
        play_on(phone, move=move)
        now, deals = phone.run("table.result"), deals + 1
        totals = [total + score for total, score in zip(totals, now["scores"], strict=True)]
        assert f"Us {totals[0]}".replace("-", "−") in phone.text("#status")
        assert phone.run("table.play?.points[0] + table.play?.points[1] || 100") == ALL_POINTS
        assert "With the computer in your seat" in phone.text("#summary")
        assert ("the match" in phone.text("#outcome")) == (over := max(totals) >= 300)
        phone.tap("New match" if over else "Next deal")
    assert deal_now(phone)["totals"] == [0, 0] and not phone.text("#troubles")
    phone.tap("Deals")
    assert phone.text("#played-count").endswith(f": {deals}") and "±" in phone.text("#losses")


def test_a_deal_by_keyboard(phone):
    my_turn(start_playing(phone, tutor=True))
    phone.run("byId('screen').focus()")
    phone.press("Tab Tab Tab Tab ArrowDown ArrowRight ArrowRight Enter")
    for _ in range(30):
        if (turn := my_turn(phone)) != "over":
            phone.press("Tab Enter" if turn == "warned" else "ArrowRight Space")
    assert len(deal_now(phone)["moves"]) > 41
    assert phone.run("document.activeElement.id") == "next-deal"


def in_mid_trick(phone):
    return lambda turn: turn == "card" and phone.run("table.play.count > 8 && table.play.position")


def test_a_reload_in_mid_trick_and_a_double_tap_change_nothing(phone):
    play_on(start_playing(phone), in_mid_trick(phone))
    before, moves = phone.text("#app"), deal_now(phone)["moves"]
    phone.reload()
    assert phone.text("#app") == before
    phone.touch("#my-cards .barred" if phone.sees(".barred") else "#felt")
    assert deal_now(phone)["moves"] == moves
    held = len(phone.texts("#my-cards button"))
    phone.touch(MOVES, times=2)
    my_turn(phone)
    assert len(phone.texts("#my-cards button")) == held - 1
    phone.tap("Undo")
    assert phone.text("#app") == before
    phone.tap("New match", "Bring it back")
    assert phone.text("#app") == before


def test_a_double_tap_that_wins_a_trick_does_not_lead_to_the_next(phone):
    """The card beside it slides under the finger."""
    deal = {
        "hands": [[0b1111111000, 0b111, 0, 0], [0b001, 0b1111111000, 0b11, 0]],
        "first": 1,
        "moves": [50, 0, 0, 0, 1, 0, 1, 2],
    }
    deal["hands"] += [[0b010, 0, 0b1111111100, 0b1], [0b100, 0, 0, 0b1111111110]]
    start_playing(phone).run(f"change(() => Object.assign(dealNow(), {json.dumps(deal)}))")
    phone.touch(MOVES, 3, times=2)
    assert my_turn(phone) == "card" and len(phone.texts(MOVES)) == 9


def test_the_tutor_hints_warns_and_drills_the_mistake(phone):
    my_turn(start_playing(phone, tutor=True))
    phone.tap("100")
    assert my_turn(phone) == "warned" and "than 100, by about" in phone.text("#tutor")
    assert "With 100, your side fails" in phone.text("#tutor")
    phone.reload()
    phone.tap("Take it back")
    hints = []

    def follow_the_hint(turn):
        if len(phone.texts(MOVES)) == 1:
            return phone.touch(MOVES)
        phone.tap("Hint")
        phone.wait_for(".hinted")
        hints.append((phone.texts(".hinted")[0], phone.text("#tutor p")))
        phone.touch(".hinted")

    play_on(phone, move=follow_the_hint)
    assert len(hints) > 3 and all(reason for _, reason in hints)
    [mistake] = phone.texts("#mistakes li")
    assert "You took it back" in mistake and "than 100" in mistake
    played = deal_now(phone)
    phone.tap("Play these cards again")
    my_turn(phone)
    assert deal_now(phone)["hands"] == played["hands"] and len(deal_now(phone)["moves"]) < 4
    for call, said in (("100", "than 100"), (hints[0][0], "A good choice")):
        phone.tap("Deals", "Drill my mistakes (1)", call)
        phone.wait_for("#next-mistake")
        assert said in phone.text("#tutor")
    phone.tap("Next mistake")
    assert deal_now(phone)["moves"] == played["moves"]
    phone.tap("Deals")
    assert "Drill my mistakes (0)" in phone.text("#deals") and "Last 1" in phone.text("#losses")


FILL = """(() => {
  for (let size = 2 ** 20, n = 0; size >= 1;) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size /= 2; }
  }
})()"""
REFUSE = """void Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("refused", "SecurityError"); },
})"""


@pytest.mark.parametrize("trouble", [FILL, REFUSE], ids=["full", "refused"])
def test_it_goes_on_when_nothing_can_be_stored(phone, trouble):
    start_playing(phone).run(trouble)
    play_on(phone)
    assert "full or turned off" in phone.text("#troubles")
    phone.tap("Deals")
    assert phone.text("#played-count").endswith(": 1")


@pytest.mark.parametrize("spoil", ["text.slice(0, -9)", 'text.replace(/"first":./, `"first":7`)'])
def test_it_goes_on_when_storage_is_spoiled_and_sets_that_aside(phone, spoil):
    play_on(start_playing(phone))
    spoiled = phone.run(f"""Object.entries(localStorage).flatMap(([key, text]) =>
      text === {spoil} ? [] : localStorage[key] = {spoil})""")
    phone.run(REFUSE)  # or it would mend them as it closes
    phone.reload()
    assert "was set aside" in phone.text("#troubles")
    phone.tap("Deals", "Play")
    assert my_turn(phone) == "call"
    assert len(spoiled) >= 3 and set(spoiled) <= set(phone.run("Object.values(localStorage)"))


def test_someone_elses_page_in_the_way_is_kept_though_its_policy_begins_as_ours(app, tmp_path):
    theirs = """<meta content="default-src 'none'; img-src data: https:">"""
    (tmp_path / "index.html").write_text(theirs)
    web_app.write(str(tmp_path), (app / "index.html").read_text(encoding="utf-8"))
    assert [each.read_text() for each in tmp_path.glob("*.bak")] == [theirs]


def test_it_takes_a_newer_page_and_keeps_the_match(app, install, tmp_path):
    page = (app / "index.html").read_text(encoding="utf-8")
    web_app.write(str(tmp_path), page)
    with hosting(tmp_path) as address:
        phone = start_playing(install(address))
        my_turn(phone)
        before = deal_now(phone)
        web_app.write(str(tmp_path), page.replace("La Fouine coach", "Newer coach"))
        phone.run("document.dispatchEvent(new Event('visibilitychange'))")
        phone.wait_through_a_reload('document.title === "Newer coach"')
    phone.reload()
    assert phone.run("document.title") == "Newer coach" and deal_now(phone) == before
    assert sorted(os.listdir(tmp_path)) == sorted(os.listdir(app))
