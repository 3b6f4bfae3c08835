"""The columns of a file of players, with their headings in English and Spanish."""

from functools import partial

from dealing.phrases import Phrase
from floor.imports import cells, dates
from floor.imports.layout import Column, Layout
from floor.imports.names import NAME_PARTS
from floor.imports.staff_columns import STAFF
from floor.imports.synonyms import synonym_table

_MAX_NUMBER_LENGTH = 40
_EXCLUDED_WORDS = synonym_table(
    {
        True: "excluded, self-excluded, banned, barred, excluido, excluida, autoexcluido, "
        "autoexcluida, vetado, vetada, 86, 86'd",
        False: "active, activo, activa",
    }
)


PLAYERS = Layout(
    {
        "name": Column(
            Phrase("Name"),
            "name, full name, player, player name, nombre, nombre completo, jugador, "
            "nombre del jugador, nombre y apellido, nombre y apellidos, apellidos y nombre, "
            "first and last name, last name first name",
            cells.name,
            required=True,
        ),
        **NAME_PARTS,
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
            dates.possible_dates,
        ),
        "excluded": Column(
            Phrase("Excluded"),
            "excluded, banned, barred, excluido, excluida, excluido/a, exclusión, vetado, "
            "vetada, exclusion, self-excluded, self-exclusion, autoexcluido, autoexclusión",
            partial(cells.yes_or_no, more=_EXCLUDED_WORDS),
        ),
        "excluded_until": Column(
            Phrase("Excluded until"),
            "excluded until, banned until, barred until, until, excluido hasta, excluida hasta, "
            "exclusión hasta, vetado hasta, hasta, excluded through, exclusion ends, "
            "exclusion end, exclusion end date, exclusion expires, fin de exclusión",
            dates.possible_last_days,
        ),
        "why_excluded": Column(
            Phrase("Reason"),
            "reason, why excluded, exclusion reason, motivo, razón, motivo de exclusión, "
            "reason for exclusion, ban reason, razón de exclusión",
            cells.text,
        ),
    },
    sheet_names="players, jugadores",
    other_layout=STAFF,
)
