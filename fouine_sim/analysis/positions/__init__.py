"""One seat's turn in a real deal, and the hidden hands that fit what it knows."""
