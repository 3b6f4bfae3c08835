"""HTTP: authentication, errors, routes and pages. It translates, and decides nothing."""
