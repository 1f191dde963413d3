"""Expressions about a hand, such as `trumps >= 5`: reading them, and working them out."""
