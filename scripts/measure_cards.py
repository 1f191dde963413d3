"""Measure the built-in cards for the manual: python -m scripts.measure_cards [PART]..."""

import sys
from pathlib import Path
from typing import Any

import fouine_sim
from fouine_sim import Team, catalog
from fouine_sim.analysis.pocket.tables import built_in_grid
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import card_in_words
from fouine_sim.commands.optimize.text import card_blocks
from fouine_sim.findings import Row
from fouine_sim.game.rules import Rules
from fouine_sim.report.blocks import Table
from fouine_sim.report.names import table_name
from fouine_sim.report.numbers import amount, percent
from fouine_sim.report.pocket_card import grid_note, grid_table
from scripts.publish import BLIND, CARDS, COUNT, DOCS, PLAIN, TRUMPS, section

PAGE, SEED, MATCHES = DOCS / "bidding.md", 1, 200_000
OTHER_CARDS = ("rich", "reply-1", "reply-2", "rich-reply")


def duel(a: str | Path, b: str | Path, seed: int = SEED, **options: Any) -> Row:
    return fouine_sim.compare(a, b, seed=seed, **options).pairs.iloc[0].to_dict()


def margin(a: str | Path, b: str | Path, **options: Any) -> str:
    return amount(duel(a, b, matches=0, **options), "margin", digits=2)


def pocket() -> None:
    """Each pocket card, with its gains beside those of other cards for the same rules."""
    others = {
        "never": ("tuned", TRUMPS, BLIND, "customary"),
        "always": ("tuned-defenders", "pocket"),
    }
    for mark, scoring in (("pocket", "never"), ("pocket, defenders", "always")):
        grid = built_in_grid(rules := Rules(defenders_score=scoring))
        rows = [
            [
                catalog.bidder(card).name,
                *(
                    margin(Team(card, table), table, defenders_score=scoring)
                    for table in catalog.TABLES
                ),
            ]
            for card in (catalog.pocket_for(rules), *others[scoring])
        ]
        headings = ["You alone follow", *(f"At {table_name(name)}" for name in catalog.TABLES)]
        section(PAGE, mark, [grid_table(grid), grid_note(grid)])
        section(PAGE, f"{mark}: gains", [Table(headings, rows)])


def partners() -> None:
    lead = amount(duel("tuned", "customary"), "margin", signed=False)
    said = f"With both partners following it, this card beats custom by {lead} points a deal."
    words = card_blocks(card_in_words(catalog.bidder("tuned")))
    section(PAGE, "partners", [said, *words])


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
    parts = {
        part.__name__: part for part in (pocket, partners, rivals, short_replies, score, defenders)
    }
    for part in map(parts.get, sys.argv[1:] or parts):
        part()
