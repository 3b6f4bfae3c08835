"""The demo room, which `--demo` loads into an empty database."""
