"""The room's settings, rule sets and tables, as a manager sets them up."""
