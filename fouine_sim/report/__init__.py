"""`Result`, and what several commands print and draw with. A command's own words lie with it."""
