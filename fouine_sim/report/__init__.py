"""What every command prints and draws with, and the `Result` that the library returns."""
