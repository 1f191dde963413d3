"""Built-in bidders: each module holds a bidder of its own name, and each .toml is a card."""
