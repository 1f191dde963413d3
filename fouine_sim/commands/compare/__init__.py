"""Which bidder, or player, is better."""
