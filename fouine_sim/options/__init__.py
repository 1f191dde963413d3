"""Reading what a run is asked: single values, the seats' strategies, and shared settings."""
