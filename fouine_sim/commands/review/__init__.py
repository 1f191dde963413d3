"""What each decision in real deals cost."""
