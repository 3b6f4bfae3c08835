"""The lists that can be imported."""

from floor.imports import players, staff

IMPORTERS = {"staff": staff.import_staff, "players": players.import_players}
