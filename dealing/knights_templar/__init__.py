"""Knights Templar, as docs/knights-templar.md describes it."""
