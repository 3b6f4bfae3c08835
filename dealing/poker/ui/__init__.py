"""Presents a poker hand: the felt, the taps, the floor's options and the report."""
