"""The points with all cards face up."""
