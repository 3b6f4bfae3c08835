"""Lists the routes that each scope of a service key opens. A key gets no route that is not here.

No scope deals or rules, because the history must name the person who did.
"""

from floor.models import Scope

_FILES = ("pdf", "csv", "xlsx")
ROUTES = {
    Scope.EVENTS: ["GET events"],
    Scope.TABLES: [
        "GET room",
        "GET games",
        "GET rule-sets",
        "GET rule-sets/<int:id>",
        "GET tables",
        "GET tables/<int:id>",
        "GET hands",
        "GET hands/<int:id>",
        "GET seating",
        "GET waits/<int:id>",
        "GET rotation",
        "GET funds",
        "GET funds/<int:id>",
    ],
    Scope.REPORTS: [
        "GET tables/<int:id>/events",
        "GET hands/<int:id>/record",
        "GET hands/<int:id>/record.phh",
        "GET hands/<int:id>/audit",
        "GET hands/<int:id>/audits",
        "GET jackpots/<int:id>/packet.pdf",
        "GET hands/<int:id>/adjustments",
        "GET hands/<int:id>/bundle.zip",
        *(f"GET hands/<int:id>/report.{ending}" for ending in _FILES),
        "GET report",
        *(f"GET report.{ending}" for ending in _FILES),
        *(
            f"GET {rows}{one}"
            for rows in ("calls", "rulings", "exceptions", "slips", "drops", "jackpots", "closes")
            for one in ("", "/<int:id>")
        ),
        "GET adjustments/<int:id>",
        "GET ledger",
    ],
    Scope.READ_PLAYERS: [
        "GET players",
        "GET players/<int:id>",
        "GET players/matches",
        *(f"GET players/hours.{ending}" for ending in _FILES),
    ],
    Scope.WRITE_PLAYERS: ["POST players", "PATCH players/<int:id>"],
    Scope.SEATING: [
        "POST waits",
        "POST waits/several",
        "POST waits/<int:id>/steps",
        "POST tables/<int:id>/seat-calls",
        "POST tables/<int:id>/seats",
    ],
}
_SCOPES = {route: scope for scope, routes in ROUTES.items() for route in routes}


def needed_for(method: str, route: str) -> Scope | None:
    """Return the scope that opens a route, given as its URL pattern, or None if no scope does."""
    return _SCOPES.get(f"{method} {route.removeprefix('api/v1/')}")
