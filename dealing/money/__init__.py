"""The money of any game that is not a pot: the house's fees and the floor's adjustments."""
