"""The current state of a table and its hands, rebuilt from the table's entries."""
