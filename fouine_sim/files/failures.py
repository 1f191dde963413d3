"""Why the system would not read or write."""

from fouine_sim.language import marked, tr

# Python gives the system's words in English, whatever the user's language.
USUAL = {
    marked("No such file or directory"),
    marked("Permission denied"),
    marked("Operation not permitted"),
    marked("Is a directory"),
    marked("Not a directory"),
    marked("File name too long"),
    marked("Read-only file system"),
    marked("No space left on device"),
}


def why(error: Exception) -> str:
    cause = str(getattr(error, "strerror", None) or error)
    return tr(cause) if cause in USUAL else cause
