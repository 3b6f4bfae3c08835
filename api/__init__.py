"""The HTTP layer: authentication, errors, API routes and pages. It holds no rule of the room."""
