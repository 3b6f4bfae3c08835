"""The cage's counts of the drop boxes."""
