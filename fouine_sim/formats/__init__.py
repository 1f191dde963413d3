"""The files that users keep: deal files, class files, logs, notebooks and saved results."""
