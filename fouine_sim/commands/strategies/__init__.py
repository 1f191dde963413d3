"""The list of built-in strategies, and the check of a user's own."""
