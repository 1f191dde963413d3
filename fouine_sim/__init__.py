"""Simulate La Fouine, to find out how to bid."""

__version__ = "0.1.0"
