"""The rules of La Fouine, as small pure functions that Python and compiled code both call."""
