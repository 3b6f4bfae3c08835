"""The HTTP server around Django: the ASGI entry point, streams, middleware and monitoring."""
