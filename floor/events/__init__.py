"""Notifies open streams and background workers after a transaction commits."""
