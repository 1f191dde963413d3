"""A module for each question, and what they share: settings, statistics and results."""
