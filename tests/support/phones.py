"""The coach's page, used as on a phone."""

import contextlib
import json
import time

from fouine_sim.game.cards import holding
from fouine_sim.hands.notation.cards import parse_hand
from support import TESTS

PUBLISHED = TESTS.parent / "results" / "coach.html"
MISFITS = """[
  ...document.querySelectorAll("#dock button, #choices *, #verdict h2, main"),
].filter(each => {
  const box = each.getBoundingClientRect();
  return box.width && (box.right > innerWidth + 1 || box.bottom > innerHeight + 1 || box.top < 0
    || each.scrollWidth > each.clientWidth + 1 || (each.matches("button") && box.height < 40));
}).map(each => each.textContent.slice(0, 40))"""
# Time passes only when a test says so, and pauses for the eye are short.
TEST_CLOCK = """window.clock = 0;
performance.now = () => window.clock;
{
  const wait = setTimeout;
  window.setTimeout = (then, delay) => wait(then, delay / 200);
}"""
CENTRE = """(key => {
  key.scrollIntoView({ block: "nearest" });
  const box = key.getBoundingClientRect();
  window.clock += 1000;
  return [box.x + box.width / 2, box.y + box.height / 2];
})"""
SHOWN = "[...document.querySelectorAll({})].filter(each => each.offsetParent)"
PATIENCE = 30


class Phone:
    """A subclass drives one browser: it can `run` a script, `tap_at`, `press` and `reload`."""

    def shown(self, selector):
        return SHOWN.format(json.dumps(selector))

    def wait(self, script):
        end = time.monotonic() + PATIENCE
        while not (found := self.run(script)):
            assert time.monotonic() < end, f"Never true: {script}\n{self.text('body')}"
            time.sleep(0.005)
        return found

    def wait_through_a_reload(self, script):
        """A script that the reload cuts short fails, and is tried again."""
        with contextlib.suppress(Exception):
            self.wait(script)
        self.wait(script)

    def wait_for(self, selector):
        self.wait(f"{self.shown(selector)}.length")

    def sees(self, selector):
        return self.run(f"{self.shown(selector)}.length > 0")

    def touch(self, selector, number=0, times=1):
        """Where the key is, whether or not it is enabled."""
        self._touch(f"{self.shown(selector)}.at({number})", times)

    def tap(self, *names, times=1):
        for name in map(json.dumps, names):
            named = f'each => (each.getAttribute("aria-label") ?? each.textContent) === {name}'
            self._touch(f"{self.shown('button')}.find({named})", times)

    def _touch(self, key, times):
        place = self.run(f"{CENTRE}({key})")
        for _ in range(times):
            self.tap_at(*place)

    def hold(self, text):
        hand = parse_hand(text)
        for place in range(40):
            if holding(hand, place // 10) >> 9 - place % 10 & 1:
                self.touch("#cards button", place)

    def text(self, selector):
        return " ".join(self.run(f"document.querySelector('{selector}').innerText").split())

    def texts(self, selector):
        return self.run(f"{self.shown(selector)}.map(each => each.innerText.trim())")

    def enabled(self):
        return self.texts(".keys button:enabled")

    def rows(self):
        cells = self.texts("#options tbody :is(th, td)")
        return [cells[start : start + 3] for start in range(0, len(cells), 3)]

    def wait_to_open(self):
        self.wait('document.getElementById("unready")?.hidden')


class ChromiumPhone(Phone):
    def __init__(self, browser, path=PUBLISHED, width=375, height=667, first="", **options):
        """`browser` may be another phone, for a second tab. `first` runs before the page does."""
        size, self.troubles = {"width": width, "height": height}, []
        address = path if isinstance(path, str) else path.as_uri()
        options = {"viewport": size, "has_touch": True, "offline": address != path} | options
        is_tab = isinstance(browser, Phone)
        context = browser.page.context if is_tab else browser.new_context(**options)
        self.page = page = context.new_page()
        own = (address, "blob:")
        page.on("request", lambda it: it.url.startswith(own) or self.troubles.append(it.url))
        page.on("console", lambda message: self.troubles.append(message.text))
        page.on("pageerror", lambda error: self.troubles.append(error.stack))
        page.add_init_script(TEST_CLOCK + first)
        page.goto(address)
        self.wait_to_open()

    def run(self, script, *given):
        return self.page.evaluate(script, *given)

    def tap_at(self, x, y):
        self.page.touchscreen.tap(x, y)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def reload(self):
        self.page.reload()
        self.wait_to_open()

    def choose_table(self, name):
        self.page.select_option("#tables", label=name)
