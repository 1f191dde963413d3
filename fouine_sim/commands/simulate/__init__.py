"""A log with one record a deal."""
