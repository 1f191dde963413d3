"""Files of deals to solve. `problems` reads any of them."""
