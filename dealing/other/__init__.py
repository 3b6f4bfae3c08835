"""Any game that the room names and floorcall does not referee. A hand of it is one touch."""
