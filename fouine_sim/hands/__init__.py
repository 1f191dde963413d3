"""Hands: how they are written, described and drawn."""
