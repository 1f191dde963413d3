"""The pocket card: a grid that one reader can hold in mind, and the search for the best."""
