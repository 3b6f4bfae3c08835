"""Evidence that the history was not changed: signed closes, bundles, and their verifying."""
