"""Cards, hands and deals as people write them, in English and French."""
