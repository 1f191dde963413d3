"""Measure `tuned` and its variants for the manual: python -m scripts.measure_cards"""

from pathlib import Path
from typing import Any

import fouine_sim
from fouine_sim import catalog
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import card_in_words
from fouine_sim.commands.optimize.text import card_blocks
from fouine_sim.findings import Row
from fouine_sim.report.blocks import Table
from fouine_sim.report.numbers import amount, percent
from scripts.publish import BLIND, CARDS, COUNT, DOCS, PLAIN, section

PAGE, SEED, MATCHES = DOCS / "bidding.md", 1, 200_000
OTHER_CARDS = ("rich", "reply-1", "reply-2", "rich-reply")


def duel(a: str | Path, b: str | Path, seed: int = SEED, **options: Any) -> Row:
    return fouine_sim.compare(a, b, seed=seed, **options).pairs.iloc[0].to_dict()


def margin(a: str | Path, b: str | Path, **options: Any) -> str:
    return amount(duel(a, b, matches=0, **options), "margin", digits=2)


def pocket() -> None:
    lead = amount(duel("tuned", "customary"), "margin", signed=False)
    said = f"This card, the built-in bidder tuned, beats custom by {lead} points a deal."
    words = card_blocks(card_in_words(catalog.bidder("tuned")))
    section(PAGE, "pocket", [said, *words])


def rivals() -> None:
    others = [*(name for name in catalog.CARD_NAMES if name != "tuned"), COUNT, BLIND]
    players = (PLAIN, "club", "expert")
    rows = [
        [catalog.bidder(other).name, *(margin("tuned", other, player=each) for each in players)]
        for other in others
    ]
    section(PAGE, "tuned", [Table(["Against", "With plain", "With club", "With expert"], rows)])


def short_replies() -> None:
    rows = [
        [
            catalog.bidder(each).name,
            len(parse_card(catalog.card_text(catalog.bidder(each))).rules),
            *(margin(each, other) for other in ("tuned", "customary", "solved")),
        ]
        for each in ("tuned", *(CARDS / f"{name}.toml" for name in OTHER_CARDS))
    ]
    headings = ["Card", "Rules", "Against tuned", "Against customary", "Against solved"]
    section(PAGE, "cards", [Table(headings, rows)])


def score() -> None:
    card, others = CARDS / "minds-score.toml", ("tuned", "fighter", "customary")
    duels = {
        catalog.bidder(each).name: [duel(each, other, deals=1, matches=MATCHES) for other in others]
        for each in ("tuned", card)
    }
    rows = [[name, *(percent(row, "win_rate") for row in own)] for name, own in duels.items()]
    unfinished = max(row["unfinished"] for own in duels.values() for row in own)
    count = parse_card(card.read_text(encoding="utf-8")).count
    headings = ["Matches won by", *(f"Against {other}" for other in others)]
    left_out = f"Unfinished matches, at most {unfinished:,} in a cell, are left out."
    section(PAGE, "score", [Table(headings, rows), left_out, f"Its count is {count}."])


def defenders() -> None:
    card = "tuned-defenders"
    others = ("tuned", "customary", BLIND)
    margins = [margin(card, other, defenders_score="always") for other in others]
    table = Table([f"Against {catalog.bidder(other).name}" for other in others], [margins], 0)
    section(PAGE, "defenders", [*card_blocks(card_in_words(catalog.bidder(card))), table])


if __name__ == "__main__":
    for part in (pocket, rivals, short_replies, score, defenders):
        part()
