"""How high each kind of hand can bid, as a folder of charts."""
