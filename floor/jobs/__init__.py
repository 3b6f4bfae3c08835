"""Background jobs. The database records what is left to do, and the broker only wakes a worker."""
