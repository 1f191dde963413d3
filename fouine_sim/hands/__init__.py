"""Hands as people write them, and classes of hands: exact frequencies and uniform draws."""
