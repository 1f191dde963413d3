"""Search for the bidder `tuned` and its variants: python -m scripts.search_cards [PART]...

Each part writes its cards. scripts/measure_cards.py then measures them on other seeds.
"""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import fouine_sim
from fouine_sim import catalog
from fouine_sim.catalog.cards import WrittenCard, parse_card
from fouine_sim.catalog.wording import commented
from fouine_sim.commands.optimize.edits import tidied
from fouine_sim.commands.optimize.scorer import CardScorer, SearchDeals
from fouine_sim.commands.optimize.search import USUAL_RULES
from fouine_sim.commands.optimize.self_play import SelfPlay
from fouine_sim.commands.optimize.settings import DEALS
from fouine_sim.commands.optimize.starts import CREEPER
from fouine_sim.files import writing
from fouine_sim.game.rules import Rules
from fouine_sim.options.settings import Machine
from fouine_sim.runner.study import runner_on
from scripts.publish import BLIND, CARDS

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


def write(card: WrittenCard, path: Path) -> None:
    text = commented(
        replace(card, name=path.stem),
        "Made by scripts/search_cards.py, with club playing the cards.",
    )
    writing.write(path, text)


@contextlib.contextmanager
def new_self_play(seed: int, rules: Rules) -> Iterator[SelfPlay]:
    """As optimize sets one up, with club playing the cards."""
    with runner_on(Machine()) as runner:
        scorer = CardScorer(runner, SearchDeals.of(catalog.player("club"), seed, DEALS), rules)
        yield SelfPlay.of(scorer, USUAL_RULES, seed)


def ship(card: WrittenCard, name: str, description: str) -> None:
    write(replace(tidied(card), description=description), catalog.CARDS / f"{name}.toml")


def tuned() -> None:
    """A longer search than optimize's, with floors: most users sit at customary tables."""
    with new_self_play(SEED + 1, Rules()) as self_play:
        self_play.floors.append((catalog.bidder("customary"), 17.5))
        card = self_play.run(CREEPER, 21, lambda _: None, print)
        # Nor should it be soft on a table that fights to 65 with anything.
        self_play.floors.append((catalog.bidder(BLIND), 6.5))
        for _ in range(6):
            card = self_play.polish(card)
    ship(card, "tuned", DESCRIPTION)


def replies() -> None:
    """The best reply to tuned, the best reply to that, and so on."""
    target = TUNED
    for number in range(1, REPLIES + 1):
        out = CARDS / f"reply-{number}.toml"
        print(fouine_sim.optimize(out=out, against=target, seed=SEED + 10 + number))
        target = out


def rich() -> None:
    print(fouine_sim.optimize(out=CARDS / "rich.toml", start=TUNED, max_rules=30, seed=SEED + 20))


def rich_reply() -> None:
    out, start = CARDS / "rich-reply.toml", CARDS / "reply-1.toml"
    print(fouine_sim.optimize(out=out, start=start, against=TUNED, max_rules=30, seed=SEED + 21))


def defenders() -> None:
    description = "The best short card that optimize has found for tables where defenders score."
    with new_self_play(SEED + 30, Rules(defenders_score="always")) as self_play:
        card = self_play.run(CREEPER, 9, lambda _: None, print)
    ship(card, "tuned-defenders", description)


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
    parts = {part.__name__: part for part in (tuned, replies, rich, rich_reply, defenders, score)}
    for name in sys.argv[1:] or parts:
        parts[name]()
