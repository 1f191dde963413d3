"""Search for the bidder `tuned` and its variants: python -m scripts.tune [PART]...

Each part writes its cards. scripts/tuning.py then measures them on other seeds.
"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import fouine_sim
from fouine_sim import catalog, files
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.catalog.wording import commented
from fouine_sim.studies.optimize import optimize
from scripts.publish import CARDS

# Seeds below 1000 are kept for measuring.
SEED = 1000
TUNED = catalog.CARDS / "tuned.toml"
DESCRIPTION = "The best short card that optimize has found: counts trumps and voids, and fights."
REPLIES = 3
SCORE_TESTS = (
    *("their_score >= 230", "our_score >= 230"),
    *("their_score >= our_score + 100", "our_score >= their_score + 100"),
)
MATCHES = 300_000


def write(card: WrittenCard, path: Path, remark: str = "") -> None:
    text = commented(replace(card, name=path.stem), f"Made by scripts/tune.py{remark}.")
    files.write(path, text)


def search(name: str, description: str, aims: dict[str, Any], **options: Any) -> None:
    """What optimize does, for a built-in card, and for as many rounds as it deserves."""
    found = fouine_sim.Result(optimize(None, 6, options, **aims))
    print(found, flush=True)
    card = replace(parse_card(found.run["card"]), description=description)
    remark = f", with seed {options['seed']} and club playing the cards"
    write(card, catalog.CARDS / f"{name}.toml", remark)


def tuned() -> None:
    """Most of its users sit at customary tables, so it must do well there."""
    search("tuned", DESCRIPTION, {"rounds": 21, "least_margin": 17.5}, seed=SEED)


def replies() -> None:
    """The best reply to tuned, the best reply to that, and so on."""
    target = TUNED
    for number in range(1, REPLIES + 1):
        out = CARDS / f"reply-{number}.toml"
        print(fouine_sim.optimize(out=out, against=target, seed=SEED + 10 + number))
        target = out


def rich() -> None:
    print(fouine_sim.optimize(out=CARDS / "rich.toml", start=TUNED, max_rules=30, seed=SEED + 20))


def defenders() -> None:
    description = "The best short card that optimize has found for tables where defenders score."
    search("tuned-defenders", description, {"rounds": 9}, seed=SEED + 30, defenders_score="always")


def score() -> None:
    """Add the match score to the count, a weight at a time, for the most matches won."""
    plain = parse_card(TUNED.read_text(encoding="utf-8"))

    def minding(weights: dict[str, int]) -> WrittenCard:
        more = (f" {'+-'[n < 0]} {abs(n)}*({test})" for test, n in weights.items() if n)
        description = "tuned, with the match score in its count."
        return replace(plain, count=plain.count + "".join(more), description=description)

    def wins(weights: dict[str, int]) -> float:
        rivals = minding(weights).bidder(), TUNED
        return fouine_sim.compare(*rivals, deals=1, matches=MATCHES, seed=SEED).pairs.win_rate[0]

    weights = dict.fromkeys(SCORE_TESTS, 0)
    for steps in ((0, -5, 5, 10), (0, -2, 2), (0, -1, 1)):
        for test in SCORE_TESTS:
            weights = max((weights | {test: weights[test] + step} for step in steps), key=wins)
    write(minding(weights), CARDS / "minds-score.toml")


if __name__ == "__main__":
    CARDS.mkdir(exist_ok=True)
    parts = {part.__name__: part for part in (tuned, replies, rich, defenders, score)}
    for name in sys.argv[1:] or parts:
        parts[name]()
