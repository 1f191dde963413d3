"""The published coach in Chromium, at phone size: how long a reader waits, and its memory."""

import json
import statistics
from collections import defaultdict

from playwright.sync_api import Browser, Page

from fouine_sim.report.blocks import Block, Table
from scripts.bench.timing import HEADINGS, ratio, summary
from scripts.browser import PUBLISHED, chromium

ROUNDS, DEALS_A_ROUND = 6, 3
WARMING_DEALS, LONG_EVENING = 20, 200
REST = 1500  # milliseconds, so that neither the browser's start nor its driver takes the CPU
TABLES = ("custom", "stubborn", "well")
WAITS = {
    "opening": ("Opening it", 500),
    "advice": ("From the tenth card to the advice, slowed four times", 100),
    "move": ("A computer's move", 15),
    "slowest move": ("The slowest of a round", 15),
    "drawing": ("The same move, stored and drawn", 15),
    "hint": ("A hint for a card", 500),
    "slowest hint": ("The slowest of a round", 500),
}
# The same cards each time, and the moment at which the page is first laid out.
FIRST = """{
  let seed = %d;
  Math.random = () => (seed = seed * 48271 %% 2147483647) / 2147483647;
  new MutationObserver((_, observer) => {
    if (!document.getElementById("unready")?.hidden) return;
    document.body.offsetHeight;
    window.openedAt = performance.now();
    observer.disconnect();
  }).observe(document, { subtree: true, attributeFilter: ["hidden"] });
}"""
FIXED_LOOP = """() => {
  const loop = () => {
    let sum = 0;
    for (let n = 0; n < 1e7; n++) sum = 31 * sum + n & 0xffffff;
    return sum;
  };
  window.sum = loop() + loop();
  const started = performance.now();
  for (let n = 0; n < 10; n++) window.sum += loop();
  return performance.now() - started;
}"""
# Reading a height makes the browser lay the page out.
TENTH_CARD = """() => {
  const cards = document.querySelectorAll("#cards button");
  for (let n = 0; n < 9; n++) cards[4 * n].click();
  document.body.offsetHeight;
  const started = performance.now();
  cards[39].click();
  if (!byId("options").offsetHeight) throw Error("no advice");
  return performance.now() - started;
}"""
# With no pause for the eye: the benchmark makes each move as soon as it is due.
PLAY = """async ([name, count]) => {
  window.setTimeout = then => void (window.due = then);
  const waits = { move: [], drawing: [], hint: [] };
  const frame = () => new Promise(requestAnimationFrame);
  act(() => choose({ table: name, view: "play" }));
  for (let deals = 0; deals < count;) {
    if (count < 10) await frame();
    const started = performance.now(), { stage, legal } = standingOf(dealNow());
    if (unjudged(dealNow())) await frame();
    else if (stage === "over") {
      act(nextDeal);
      deals++;
    } else if (table.allowed.length && !(table.play?.count >= 36)) {
      await turn.thinking;
      if (turn.hint && stage !== "call") waits.hint.push(performance.now() - turn.since);
      act(() => makeMyMove(turn.hint?.best ?? legal[0]));
    } else {
      computerOf(dealNow()).move(dealNow());
      const chosen = performance.now();
      window.due();
      document.body.offsetHeight;
      waits.move.push(chosen - started);
      waits.drawing.push(performance.now() - chosen);
    }
  }
  return waits;
}"""


def measure(rounds: int = ROUNDS, evening: int = LONG_EVENING) -> list[Block]:
    waits = defaultdict(list)
    with chromium() as browser:
        for number in range(rounds):
            for name, wait in _round(browser, number).items():
                waits[name].append(wait)
        page, sizes = _opened(browser, 0), []
        for deals in (WARMING_DEALS, evening):
            page.evaluate(PLAY, [TABLES[0], deals])
            sizes.append(_memory(page))
    loop = waits["loop"]
    rows = [
        [title, summary(waits[name], 1), ratio(waits[name], loop, 3), str(most)]
        for name, (title, most) in WAITS.items()
    ]
    memory = [[name, *(f"{each[name]:,}" for each in sizes)] for name in sizes[0]]
    return [
        Table(
            [HEADINGS[0], "Milliseconds", "In fixed loops", "At most"],
            [["The fixed loop", summary(loop, 1), "", ""], *rows],
        ),
        Table(["Memory", f"After {WARMING_DEALS} deals", f"After {evening} more"], memory),
    ]


def _opened(browser: Browser, number: int) -> Page:
    page = browser.new_page(viewport={"width": 375, "height": 667}, offline=True)
    page.add_init_script(FIRST % (1000 + number))
    page.wait_for_timeout(REST)
    page.goto(PUBLISHED.as_uri())
    page.wait_for_timeout(REST)
    page.wait_for_selector("#app")
    return page


def _round(browser: Browser, number: int) -> dict[str, float]:
    page = _opened(browser, number)
    found = {"opening": page.evaluate("window.openedAt"), "loop": page.evaluate(FIXED_LOOP)}
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    found["advice"] = page.evaluate(TENTH_CARD)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for name, each in page.evaluate(PLAY, [TABLES[number % 3], DEALS_A_ROUND]).items():
        found |= {name: statistics.fmean(each), f"slowest {name}": max(each)}
    page.close()
    return found


def _memory(page: Page) -> dict[str, int]:
    """After collecting garbage. The worker is reached through the page's own session."""
    session, replies = page.context.new_cdp_session(page), []
    session.on("Target.receivedMessageFromTarget", lambda it: replies.append(it["message"]))
    targets = session.send("Target.getTargets")["targetInfos"]
    [worker] = (each["targetId"] for each in targets if each["type"] == "worker")
    attached = session.send("Target.attachToTarget", {"targetId": worker})
    for number, method in enumerate(("HeapProfiler.collectGarbage", "Runtime.getHeapUsage")):
        own = session.send(method)
        message = json.dumps({"id": number, "method": method})
        session.send("Target.sendMessageToTarget", attached | {"message": message})
        while len(replies) <= number:
            page.wait_for_timeout(10)
    return {
        "The page's heap, in kB": round(own["usedSize"] / 1000),
        "The tutor's heap, in kB": round(json.loads(replies[-1])["result"]["usedSize"] / 1000),
        "Nodes": session.send("Memory.getDOMCounters")["nodes"],
    }
