"""Version 1 of the deal log, which is still written wherever its columns can say all."""

# Every log has these. One that lacks a newer rule's column was played by that rule's default.
FIRST_RULES = ("auction", "dealer_must_bid", "defenders_score")
