"""Deal logs, which simulate writes."""
