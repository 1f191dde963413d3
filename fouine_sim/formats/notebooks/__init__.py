"""Notebooks: spreadsheets of real deals. `notebook` reads one."""
