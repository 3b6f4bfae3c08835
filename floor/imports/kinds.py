"""The lists that can be imported."""

from floor.imports import players, staff

KINDS = {"staff": staff.bring_in, "players": players.bring_in}
