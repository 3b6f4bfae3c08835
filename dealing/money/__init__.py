"""Handles the money outside the pot: the house's fees and the floor's adjustments."""
