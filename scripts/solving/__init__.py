"""Making the book of `solved`."""
