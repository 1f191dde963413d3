"""Running jobs in chunks, on threads or a cluster, with progress and checkpoints."""
