"""The search for a short bidding card."""
