"""Where a way of bidding loses points, and the rules that mend it."""
