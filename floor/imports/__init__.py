"""Staff and players from the files that people bring. All of a file's rows, or none."""
