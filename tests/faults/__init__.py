"""These tests play over HTTP while servers are killed, then check what the database holds."""
