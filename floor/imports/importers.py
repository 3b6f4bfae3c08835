"""The columns and the import function of each kind of file."""

from floor.imports import players, staff
from floor.imports.player_columns import PLAYERS
from floor.imports.staff_columns import STAFF

LAYOUTS = {"staff": STAFF, "players": PLAYERS}
IMPORTERS = {"staff": staff.import_staff, "players": players.import_players}
