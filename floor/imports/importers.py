"""The import function for each kind of file."""

from floor.imports import players, staff

IMPORTERS = {"staff": staff.import_staff, "players": players.import_players}
