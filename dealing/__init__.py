"""Implements the rules of the room's games, with no Django, clock, randomness or I/O.

`replay` and `Unreadable` are floorcall's only public Python names.
"""

from dealing.fields import Unreadable
from dealing.records.replay import replay

__all__ = ["Unreadable", "replay"]
