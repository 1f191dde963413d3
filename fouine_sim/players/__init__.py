"""Built-in players. Each module holds a player of its own name."""
