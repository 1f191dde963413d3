"""What to call with these ten cards, or which card to play."""
