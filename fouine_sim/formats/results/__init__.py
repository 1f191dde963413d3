"""Findings as DataFrames and as files, and back."""
