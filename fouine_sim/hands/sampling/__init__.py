"""Counting the hands that fit an expression, and drawing them uniformly."""
