"""The players whom the room knows."""
