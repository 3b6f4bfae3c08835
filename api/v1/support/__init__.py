"""What the routes share: response types, pagination, filters, idempotency and the schema."""
