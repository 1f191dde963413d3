"""Running a study: its jobs in chunks, on threads or a cluster, with progress and checkpoints."""
