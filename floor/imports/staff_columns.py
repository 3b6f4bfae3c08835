"""The columns of a list of staff."""

import re
from functools import cache, partial

from django.utils import translation
from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.games import GAMES
from dealing.phrases import Phrase
from floor.accounts.staff import PIN_DIGITS
from floor.imports import cells, dates
from floor.imports.headers import Column, Layout
from floor.imports.spelling import bare, spellings
from floor.models import Language, Role

_BADGE_DIGITS = 20
_ROLES = spellings(
    {
        Role.DEALER.value: "dealer, dealers, croupier, crupier, repartidor, repartidora, tallador, "
        "talladora",
        Role.FLOOR.value: "floor, floorperson, floorman, floor supervisor, supervisor, "
        "supervisora, piso, jefe de piso, jefa de piso, supervisor de piso, supervisora de piso",
        Role.AUDITOR.value: "auditor, auditora, audit, auditoría",
        Role.CAGE.value: "cage, cashier, caja, cajero, cajera",
        Role.HOST.value: "host, hostess, brush, anfitrión, anfitriona",
        Role.MANAGER.value: "manager, gerente, gerenta, gerencia",
    }
)
_ROLE_TITLES = {
    Role.DEALER: Phrase("Dealer"),
    Role.FLOOR: Phrase("Floor"),
    Role.AUDITOR: Phrase("Auditor"),
    Role.CAGE: Phrase("Cage"),
    Role.HOST: Phrase("Host"),
    Role.MANAGER: Phrase("Manager"),
}
_LANGUAGES = spellings(
    {
        Language.ENGLISH.value: "en, en-US, eng, English, inglés",
        Language.SPANISH.value: "es, es-MX, esp, spa, Spanish, español",
    }
)
_STATES = spellings({True: "active, activo, activa", False: "inactive, inactivo, inactiva, baja"})
_EVERY_GAME = spellings({True: "all, any, all games, todos"})


def _badge(cell: str) -> str:
    badge = cells.code(cell, _BADGE_DIGITS)
    if not re.fullmatch("[0-9]+", badge):
        raise Unreadable(gettext("Must be only digits"))
    return badge


def _pin(cell: str) -> str:
    if not (digits := re.fullmatch(rf"([0-9]{{1,{PIN_DIGITS}}})(\.0)?", cell)):
        raise Unreadable(gettext("Must be four digits"))
    return digits[1].zfill(PIN_DIGITS)  # a spreadsheet drops the zeros


@cache
def _titles() -> dict[str, str]:
    with translation.override(Language.SPANISH):
        return spellings({n: f"{n},{g.title},{g.title.render(gettext)}" for n, g in GAMES.items()})


def _games(cell: str) -> list[str]:
    return [] if bare(cell) in _EVERY_GAME else cells.some_of(cell, _titles())


def _games_told(games: list[str]) -> str:
    return ", ".join(GAMES[game].title.render(gettext) for game in games) or gettext("Every game")


_always = partial(Column, needed=True, may_be_blank=False)

STAFF = Layout(
    {
        "username": _always(
            Phrase("Username"),
            "username, user, login, usuario, nombre de usuario",
            lambda cell: cells.line(cell).lower(),
        ),
        "name": _always(
            Phrase("Name"),
            "name, full name, employee name, nombre, nombre completo, nombre del empleado",
            cells.line,
        ),
        "roles": _always(
            Phrase("Roles"),
            "role, roles, position, rol, puesto, puestos, cargo, función",
            partial(cells.some_of, known=_ROLES),
            tell=lambda roles: ", ".join(_ROLE_TITLES[role].render(gettext) for role in roles),
        ),
        "badge": Column(
            Phrase("Badge"),
            "badge, badge number, badge no, badge id, gafete, número de gafete, no. de gafete, "
            "núm. de gafete, credencial",
            _badge,
            needed=True,
        ),
        "licence_expires": Column(
            Phrase("Licence expires"),
            "licence expiry, license expiry, licence expires, license expires, expiry, expires, "
            "licence expiration, license expiration, licence expiry date, license expiration date, "
            "vencimiento, vencimiento de licencia, vigencia, vigencia de licencia, "
            "licencia vence, vence la licencia, fecha de vencimiento",
            dates.day,
        ),
        "games": Column(Phrase("Games"), "games, game, juegos, juego", _games, tell=_games_told),
        "language": Column(
            Phrase("Language"),
            "language, lang, idioma, lengua",
            partial(cells.one_of, known=_LANGUAGES),
        ),
        "active": Column(
            Phrase("Active"),
            "active, is active, activo, activa",
            partial(cells.yes_or_no, more=_STATES),
        ),
        "pin": Column(Phrase("PIN"), "PIN, NIP", _pin, secret=True),
    },
    sheet_names="staff, employees, personal, empleados",
)
