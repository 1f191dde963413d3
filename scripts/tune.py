"""Search for the bidder `tuned` and its variants: python -m scripts.tune [PART]...

Each part writes its cards. scripts/tuning.py then measures them on other seeds.
"""

import sys
from dataclasses import replace

import fouine_sim
from fouine_sim import catalog, files
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.catalog.wording import rule_in_words
from fouine_sim.studies.optimize.arena import SEATS
from scripts.publish import CARDS

# Seeds below 1000 are kept for measuring.
SEED, TRIES = 1000, 4
TUNED = catalog.CARDS / "tuned.toml"
DESCRIPTION = "The best short card that optimize has found: counts trumps and voids, and fights."
REPLIES = 3
SCORE_TESTS = (
    *("their_score >= 230", "our_score >= 230"),
    *("their_score >= our_score + 100", "our_score >= their_score + 100"),
)
MATCHES = 300_000


def write(card: WrittenCard, heading: list[str], name: str) -> None:
    remarks = [", ".join(rule_in_words(rule)) + "." for rule in card.rules]
    text = replace(card, name=name).toml(heading, remarks)
    files.write(TUNED if name == "tuned" else CARDS / f"{name}.toml", text)


def tuned() -> None:
    """The best of a few default searches, by the measure that each search uses."""

    def merit(found: fouine_sim.Result) -> float:
        print(found, flush=True)
        margin = found.margins.set_index("role").margin
        return margin["customary"] + (SEATS - 1) * margin["best reply"]

    best = max((fouine_sim.optimize(seed=SEED + n) for n in range(TRIES)), key=merit)
    heading = [
        "At each turn, the first rule that applies and gives a legal bid is used; with none, pass.",
        f"Made by scripts/tune.py, with seed {best.run['seed']} and club playing the cards.",
    ]
    write(replace(parse_card(best.run["card"]), description=DESCRIPTION), heading, "tuned")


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
    out = CARDS / "defenders-score.toml"
    print(fouine_sim.optimize(out=out, defenders_score="always", seed=SEED + 30))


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
    write(minding(weights), ["Made by scripts/tune.py."], "minds-score")


if __name__ == "__main__":
    CARDS.mkdir(exist_ok=True)
    parts = {part.__name__: part for part in (tuned, replies, rich, defenders, score)}
    for name in sys.argv[1:] or parts:
        parts[name]()
