"""From a name or a file to a strategy or a team, and bidding cards as TOML and in words."""

from fouine_sim.catalog.built_ins import (
    BIDDERS,
    CARD_NAMES,
    CARDS,
    PLAYERS,
    TABLES,
    built_in,
    built_in_bidder,
    built_in_name,
    card_text,
    pocket_for,
    tuned_for,
)
from fouine_sim.catalog.finding import bidder, find, player, strategy

__all__ = [
    "BIDDERS", "CARDS", "CARD_NAMES", "PLAYERS", "TABLES", "bidder", "built_in", "built_in_bidder",
    "built_in_name", "card_text", "find", "player", "pocket_for", "strategy", "tuned_for",
]  # fmt: skip
