"""The columns of a file of players, with their headings in English and Spanish."""

from functools import partial

from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor.imports import cells, dates
from floor.imports.headers import Column, Layout
from floor.imports.staff_columns import STAFF
from floor.imports.synonyms import synonym_table

_MAX_NUMBER_LENGTH = 40
_EXCLUDED_WORDS = synonym_table(
    {True: "excluded, banned, barred, excluido, excluida, vetado, vetada"}
)


def _parse_name(cell: str) -> str:
    if not any(letter.isalpha() for letter in cell):
        raise Unreadable(gettext("Must have a letter"))
    return cells.single_line(cell)


PLAYERS = Layout(
    {
        "name": Column(
            Phrase("Name"),
            "name, full name, player, player name, nombre, nombre completo, jugador, "
            "nombre del jugador",
            _parse_name,
            required=True,
            may_be_blank=False,
        ),
        "number": Column(
            Phrase("Card number"),
            "number, card, card number, card no, club card, club card number, player number, "
            "member number, número, tarjeta, número de tarjeta, no. de tarjeta, núm. de tarjeta, "
            "número de jugador, número de socio, membresía",
            partial(cells.identifier, max_length=_MAX_NUMBER_LENGTH),
        ),
        "born": Column(
            Phrase("Date of birth"),
            "born, date of birth, birth date, birthday, DOB, nacimiento, fecha de nacimiento",
            dates.parse_date,
        ),
        "excluded": Column(
            Phrase("Excluded"),
            "excluded, banned, barred, excluido, excluida, excluido/a, exclusión, vetado",
            partial(cells.yes_or_no, more=_EXCLUDED_WORDS),
        ),
        "excluded_until": Column(
            Phrase("Excluded until"),
            "excluded until, banned until, barred until, until, excluido hasta, excluida hasta, "
            "exclusión hasta, vetado hasta, hasta",
            dates.parse_date,
        ),
        "why_excluded": Column(
            Phrase("Reason"),
            "reason, why excluded, exclusion reason, motivo, razón, motivo de exclusión",
            cells.text,
        ),
    },
    sheet_names="players, jugadores",
    other_layout=STAFF,
)
