"""Many tables that bid, or play, in step, so that vector instructions apply."""
