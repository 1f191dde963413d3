"""The coach's page, used as on a phone."""

import numpy as np

from fouine_sim.game.cards import holding
from fouine_sim.hands.notation.cards import parse_hand

MISFITS = """() => [...document.querySelectorAll("button, #verdict h2, main")].filter(each => {
  const box = each.getBoundingClientRect();
  return box.width && (box.right > innerWidth + 1 || box.bottom > innerHeight + 1 || box.top < 0
    || each.scrollWidth > each.clientWidth + 1 || (each.matches("button") && box.height < 40));
}).map(each => each.textContent)"""


class Phone:
    def __init__(self, browser, path, width=375, height=667):
        size = {"width": width, "height": height}
        self.page = page = browser.new_page(viewport=size, has_touch=True, offline=True)
        self.troubles = []
        page.on("request", lambda it: it.url == path.as_uri() or self.troubles.append(it.url))
        page.on("console", lambda message: self.troubles.append(message.text))
        page.on("pageerror", lambda error: self.troubles.append(str(error)))
        page.goto(path.as_uri())
        page.wait_for_selector("#app")

    def touch(self, key):
        """Where the key is, whether or not it is enabled."""
        box = key.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def tap(self, *names):
        for name in names:
            self.touch(self.page.get_by_role("button", name=name, exact=True))

    def hold(self, text):
        hand, keys = parse_hand(text), self.page.locator("#cards button")
        for suit, rank in np.ndindex(4, 10):
            if holding(hand, suit) >> rank & 1:
                self.touch(keys.nth(10 * suit + 9 - rank))

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def enabled(self):
        return self.page.locator("#keys button:enabled").all_inner_texts()

    def rows(self):
        cells = self.page.locator("#options tbody :is(th, td)").all_inner_texts()
        return [cells[start : start + 3] for start in range(0, len(cells), 3)]
