"""The chart of compare. `margins` picks its form."""
