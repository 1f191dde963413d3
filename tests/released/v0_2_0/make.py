"""How files.zip and surface.json were made. It runs only with release 0.2.0 on the path.

From tests/: python -m released.v0_2_0.make
"""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from unittest import mock

from playwright.sync_api import sync_playwright
from released.v0_2_0 import questions, surface

import fouine_sim
from fouine_sim.runner.checkpoint import Checkpoint

HERE = Path(__file__).resolve().parent
INPUTS = {
    "sweep.toml": 'name = "sweep"\ncount = "base + 5*trumps + 5*aces"\n\n[numbers]\nbase = 35\n\n'
    '[[rule]]\nwhen = "partner_bid == 0"\nup_to = "count"\n',
    "timid.toml": 'name = "timid"\n\n[[rule]]\nwhen = "aces >= 3"\nup_to = 55\n',
    "mine.py": "from fouine_sim.strategy import highest, player\n\n\n"
    "@player(compile=False)\ndef high(view):\n    return highest(view.legal)\n",
}
JOBS_BEGUN = dict(zip(questions.CUT_SHORT, (4, 20, 2, 3, 100, 1), strict=True))


def write_inputs():
    for name, text in INPUTS.items():
        Path(name).write_text(text)
    for name in questions.NOTEBOOKS:
        fouine_sim.review(example=name, lang=name[8:10])
    impossible = "W,,,Q8.K96.J75.K9,,60 55,,,,,,\n"
    Path("spoiled.csv").write_text(Path("example-en.csv").read_text() + impossible)
    for name, ask in questions.LOGS.items():
        for kind in questions.LOG_FORMATS:
            ask(out=f"{name}.{kind}")
    questions.LOGS["teams"](out="one-deal.csv", deals=1)
    copy = [sys.executable, "-m", "fouine_sim", "strategies", "tuned", "--out", "copied.toml"]
    subprocess.run(copy, check=True)


def write_answers():
    outs = {"optimize": {"out": "found.toml"}, "calibrate": {"out": "report"}}
    for name, ask in questions.QUESTIONS.items():
        more = {"checkpoint": f"{name}.ckpt"} if name in questions.CHECKPOINTED else {}
        result = ask(**more, **outs.get(name, {}))
        result.save(f"{name}.json")
        if name in questions.IN_EVERY_FORMAT:
            for kind in ("parquet", "xlsx", "csv"):
                result.save(f"{name}.{kind}")
        if name == "audit":
            result.save("mended.toml")
            ask(lang="fr").save("mended-fr.toml")
    for name in questions.NOTEBOOKS:
        fouine_sim.review(name, deals=2, seed=1).save(f"{name}.json")


def write_cut_short(name):
    ask, record = questions.CHECKPOINTED[name], Checkpoint.record

    def record_and_stop(checkpoint, *arguments):
        record(checkpoint, *arguments)
        if len(checkpoint.jobs) == JOBS_BEGUN[name]:
            raise InterruptedError

    with mock.patch.object(Checkpoint, "record", record_and_stop):
        with contextlib.suppress(InterruptedError):
            ask(checkpoint=f"{name}-cut.ckpt", threads=1)
    with mock.patch("fouine_sim.runner.shipping.edition", lambda: "a later one"):
        ask(checkpoint=f"{name}-cut.ckpt").save(f"{name}-cut.json")


def write_browser_storage():
    """After three drills at one table and two at the other, and a change to French."""
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(Path("coach.html").resolve().as_uri())
        page.get_by_role("button", name="Drill", exact=True).click()
        averages = []
        for table, drills in enumerate((3, 2)):
            page.locator("#tables button").nth(table).click()
            for _ in range(drills):
                page.locator("#keys button:enabled").last.click()
                page.click("#next")
        page.click("#language")
        for table in range(2):
            page.locator("#tables button").nth(table).click()
            averages.append(page.inner_text("#average"))
        kept = {"localStorage": page.evaluate("({...localStorage})"), "averages": averages}
    Path("browser.json").write_text(json.dumps(kept))


def pack():
    unwanted = ("*.spare", "*.png", "*.svg", "*.html", "*.pyc", "report/*.csv")
    with zipfile.ZipFile(HERE / "files.zip", "w") as packed:
        for path in sorted(Path().rglob("*")):
            if path.is_file() and not any(map(path.match, unwanted)):
                name = "simulated.csv" if path.name == "again.csv" else path.as_posix()
                packed.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED, 9)


def write_surface():
    parts = []
    for name, part in surface.describe().items():
        parts.append(f'"{name}": ' + json.dumps(part).replace("}, ", "},\n "))
    (HERE / "surface.json").write_text("{" + ",\n".join(parts) + "}\n")


if __name__ == "__main__":
    write_surface()
    with tempfile.TemporaryDirectory() as place, contextlib.chdir(place):
        write_inputs()
        write_answers()
        for each in questions.CUT_SHORT:
            write_cut_short(each)
        write_browser_storage()
        pack()
