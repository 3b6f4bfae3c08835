"""Tablets play over real HTTP while the servers are killed, and a checker reads what is left."""
