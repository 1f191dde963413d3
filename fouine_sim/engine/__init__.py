"""The compiled loops. A batch of deals goes through them in turn: deal, bid, play, score."""
