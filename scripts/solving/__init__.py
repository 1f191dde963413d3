"""Learning the weights of `solved`."""
