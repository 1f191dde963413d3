"""A page for the phone that advises and drills."""
