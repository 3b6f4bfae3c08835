"""Reads files of hand records, replays them, and narrates them."""
