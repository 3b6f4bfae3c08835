"""The dealer rotation: who is dealing at each table, and where each dealer goes next."""
