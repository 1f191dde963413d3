"""Finding a way of bidding by trial."""
