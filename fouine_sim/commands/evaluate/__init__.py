"""Whether a hand's bid is its best call."""
