"""Database helpers: transactions, locks, idempotency keys and batched reads."""
