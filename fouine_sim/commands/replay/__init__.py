"""A logged deal, checked and shown call by call."""
