"""What a result of 0.1.0 did not record, worked out from what it did."""

from fouine_sim import catalog
from fouine_sim.catalog.cards import parse_card
from fouine_sim.catalog.wording import english_lines
from fouine_sim.findings import Row

# It saved no command line. These keys of its run were options.
FIRST_OPTIONS = (
    *("hands", "strategies", "hand", "card_play", "setting", "classes", "bid", "by", "trump"),
    *("partner", "after", "score", "against", "start", "max_rules", "matches", "precision"),
    *("deals", "seed", "player", "bidder", "opponents", "rules"),
)
ARGUMENTS = ("hands", "hand", "strategies")  # the options that go without their names
CUSTOM_STOPS_AT = 60


def options_of(run: Row) -> Row:
    return {name: run[name] for name in FIRST_OPTIONS if name in run}


def ceiling_tested(ceilings: list[Row]) -> bool | None:
    """Whether the opponents bid as high as a hand's best ceiling, from its gain at each one."""
    if not (best := ceilings[0]["best_ceiling"]):
        return None
    gains = [row["gain_over_pass"] for row in ceilings if row["up_to"] >= best]
    return len(gains) == 1 or len(set(gains)) > 1


def ceiling_is_past_custom(row: Row) -> bool:
    """With only one row to go by, an untested ceiling is known against custom alone."""
    return row.get("opponents") == "customary" and (row["best_ceiling"] or 0) > CUSTOM_STOPS_AT


def built_in_card_text(pocket_lines: list[Row]) -> str | None:
    """It kept no card's text, but the card may still be a built-in one."""
    if (name := pocket_lines[0]["bidder"]) not in catalog.CARD_NAMES:
        return None
    text = catalog.card_text(catalog.bidder(name))
    today = [{"bidder": name} | line for line in english_lines(parse_card(text))]
    return text if today == pocket_lines else None
