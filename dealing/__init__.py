"""The rules of the room's games. No Django, no clock, no chance and no I/O.

`replay` and `Unreadable` are floorcall's only public Python names.
"""

from dealing.fields import Unreadable
from dealing.records.replay import replay

__all__ = ["Unreadable", "replay"]
