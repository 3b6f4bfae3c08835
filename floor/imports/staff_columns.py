"""The columns of a file of staff, with their headings in English and Spanish."""

import re
from functools import cache, partial

from django.utils import translation
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.games import GAMES
from dealing.phrases import Phrase
from floor.accounts.staff import PIN_DIGITS
from floor.imports import cells, dates
from floor.imports.layout import Column, Layout
from floor.imports.names import NAME_PARTS
from floor.imports.synonyms import normalize, synonym_table
from floor.models import Language, Role

_MAX_BADGE_DIGITS = 20
_ROLES = synonym_table(
    {
        Role.DEALER.value: "dealer, dealers, croupier, crupier, repartidor, repartidora, tallador, "
        "talladora",
        Role.FLOOR.value: "floor, floorperson, floorman, floor supervisor, supervisor, "
        "supervisora, piso, jefe de piso, jefa de piso, supervisor de piso, supervisora de piso",
        Role.AUDITOR.value: "auditor, auditora, audit, auditoría",
        Role.CAGE.value: "cage, cashier, caja, cajero, cajera",
        Role.HOST.value: "host, hostess, brush, anfitrión, anfitriona",
        Role.SERVICE.value: "service, server, runner, chip runner, security, servicio, mesero, "
        "mesera, seguridad",
        Role.MANAGER.value: "manager, gerente, gerenta, gerencia",
    }
)
_LANGUAGES = synonym_table(
    {
        Language.ENGLISH.value: "en, en-US, eng, English, inglés",
        Language.SPANISH.value: "es, es-MX, esp, spa, Spanish, español",
    }
)
_ACTIVE_WORDS = synonym_table(
    {True: "active, activo, activa", False: "inactive, terminated, inactivo, inactiva, baja"}
)
_EVERY_GAME = synonym_table({True: "all, any, all games, todos"})


def _parse_badge(cell: str) -> str:
    badge = cells.identifier(cell, _MAX_BADGE_DIGITS)
    if not re.fullmatch("[0-9]+", badge):
        raise Unreadable(gettext("Must be only digits"))
    return badge


def _parse_pin(cell: str) -> str:
    if not (digits := re.fullmatch(rf"([0-9]{{1,{PIN_DIGITS}}})(\.0)?", cell)):
        raise Unreadable(gettext("Must be four digits"))
    # A spreadsheet drops leading zeros.
    return digits[1].zfill(PIN_DIGITS)


@cache
def _game_names() -> dict[str, str]:
    """Return a synonym table of each game's name and its English and Spanish titles."""
    with translation.override(Language.SPANISH):
        return synonym_table(
            {
                name: f"{name},{game.title},{game.title.render(gettext)}"
                for name, game in GAMES.items()
            }
        )


def _parse_games(cell: str) -> list[str]:
    return [] if normalize(cell) in _EVERY_GAME else cells.some_of(cell, _game_names())


def _display_games(games: list[str]) -> str:
    return ", ".join(GAMES[game].title.render(gettext) for game in games) or gettext("Every game")


_required_column = partial(Column, required=True, may_be_blank=False)

STAFF = Layout(
    {
        "username": _required_column(
            Phrase("Username"),
            "username, user, login, usuario, nombre de usuario",
            lambda cell: cells.single_line(cell).lower(),
        ),
        "name": Column(
            Phrase("Name"),
            "name, full name, employee name, nombre, nombre completo, nombre del empleado",
            cells.single_line,
            required=True,
        ),
        **NAME_PARTS,
        "roles": _required_column(
            Phrase("Roles"),
            "role, roles, position, rol, puesto, puestos, cargo, función",
            partial(cells.some_of, choices=_ROLES),
            display=lambda roles: ", ".join(str(Role(role).label) for role in roles),
        ),
        "badge": Column(
            Phrase("Badge"),
            "badge, badge number, badge no, badge id, gafete, número de gafete, no. de gafete, "
            "núm. de gafete, credencial",
            _parse_badge,
            required=True,
        ),
        "licence_expires": Column(
            Phrase("License expires"),
            "licence expiry, license expiry, licence expires, license expires, expiry, expires, "
            "licence expiration, license expiration, licence expiry date, license expiration date, "
            "license exp, gaming license expiration, gaming license expires, "
            "vencimiento, vencimiento de licencia, vigencia, vigencia de licencia, "
            "licencia vence, vence la licencia, fecha de vencimiento",
            dates.possible_dates,
        ),
        "games": Column(
            Phrase("Games"), "games, game, juegos, juego", _parse_games, display=_display_games
        ),
        "language": Column(
            Phrase("Language"),
            "language, lang, idioma, lengua",
            partial(cells.one_of, choices=_LANGUAGES),
        ),
        "active": Column(
            Phrase("Active"),
            "active, is active, activo, activa",
            partial(cells.yes_or_no, more=_ACTIVE_WORDS),
        ),
        "pin": Column(Phrase("PIN"), "PIN, NIP", _parse_pin, secret=True),
    },
    sheet_names="staff, employees, personal, empleados",
)
