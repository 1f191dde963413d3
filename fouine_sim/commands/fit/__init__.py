"""How the others at a table bid, learned from its notebook."""
