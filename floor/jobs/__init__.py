"""Background work. The database says what is left to do; the broker only wakes a worker."""
