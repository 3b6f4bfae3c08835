"""Joins a name that a file has in several columns, such as first name and last name."""

import re
from collections import Counter

from django.utils.translation import gettext

from dealing.fields import Unreadable
from dealing.phrases import Phrase
from floor.imports import cells
from floor.imports.layout import Column
from floor.imports.parsed_file import ParsedFile, Row
from floor.players.names import words_of

_PLACEHOLDER = re.compile(r"\W+|n/[ad]|nmn|nmi", re.IGNORECASE)


def _parse_part(cell: str) -> str:
    return "" if _PLACEHOLDER.fullmatch(cell) else cells.name(cell)


NAME_PARTS = {
    "first_name": Column(
        Phrase("First name"),
        "first name, first names, first, fname, given, given name, given names, forename, "
        "forenames, name first, legal first name, player first name, employee first name, "
        "nombres, primer nombre, nombre de pila, nombre 1",
        _parse_part,
    ),
    "middle_name": Column(
        Phrase("Middle name"),
        "middle name, middle names, middle, middle initial, MI, mname, name middle, "
        "segundo nombre, otros nombres, nombre 2",
        _parse_part,
    ),
    "last_name": Column(
        Phrase("Last name"),
        "last name, last names, last, lname, surname, surnames, family, family name, name last, "
        "legal last name, player last name, employee last name, last name 1, first surname, "
        "paternal surname, paternal last name, apellido, apellidos, apellido paterno, paterno, "
        "ap. paterno, a. paterno, primer apellido, 1er apellido, apellido 1",
        _parse_part,
    ),
    "second_last_name": Column(
        Phrase("Second last name"),
        "second last name, second surname, last name 2, maternal surname, maternal last name, "
        "apellido materno, materno, ap. materno, a. materno, segundo apellido, 2do apellido, "
        "2o apellido, apellido 2",
        _parse_part,
    ),
    "suffix": Column(Phrase("Suffix"), "suffix, name suffix, sufijo", _parse_part),
}
"""The parts are in the order in which they are joined."""


def join_names(parsed: ParsedFile) -> None:
    """Replace the parts of each row's name with the whole name.

    Beside a last name, the column "Name" may hold the rest of the name or all of it.
    """
    rows = [(row, _take_parts(row)) for row in parsed.rows]
    votes = [_is_whole(row.values.get("name", ""), parts) for row, parts in rows]
    usually_whole = votes.count(True) > votes.count(False)
    for (row, parts), is_whole in zip(rows, votes, strict=True):
        if "name" in row.bad_fields or row.bad_fields & NAME_PARTS.keys():
            continue
        try:
            # "Ana Rosa" beside "Rosa" can be read both ways, and only the other rows tell which.
            if is_whole is not None and is_whole != usually_whole:
                raise Unreadable(
                    gettext(
                        "Some rows have the whole name in this column, and others only a part. "
                        "Make them alike, or say which column is which"
                    )
                )
            name = _join(row.values.get("name", ""), parts, is_whole=is_whole is not False)
            row.values["name"] = parsed.columns["name"].parse(name)
        except Unreadable as error:
            parsed.add_error(row, "name", error.problem)


def _take_parts(row: Row) -> dict[str, str]:
    return {field: part for field in NAME_PARTS if (part := row.values.pop(field, ""))}


def _is_whole(name: str, parts: dict[str, str]) -> bool | None:
    """Return whether a name includes the one part beside it, or None if there is no such part."""
    beside = [parts[field] for field in ("first_name", "last_name") if field in parts]
    return _words(beside[0]) < _words(name) if name and len(beside) == 1 else None


def _join(name: str, parts: dict[str, str], *, is_whole: bool) -> str:
    joined = " ".join(parts.values())
    if not (name or parts.keys() - {"suffix"}):
        raise Unreadable(gettext("Must not be blank"))
    if not (name and parts):
        return name or joined
    if not is_whole:
        parts = parts | {"last_name" if "first_name" in parts else "first_name": name}
        return " ".join(parts[field] for field in NAME_PARTS if field in parts)
    if _words(name) < _words(joined):
        return joined
    if not _words(f"{parts.get('first_name', '')} {parts.get('last_name', '')}") <= _words(name):
        raise Unreadable(gettext('The other columns say "%(name)s"') % {"name": joined})
    unmatched = _words(name)
    for part in parts.values():
        if not _words(part) <= unmatched:
            name += f" {part}"
        unmatched -= _words(part)
    return name


def _words(name: str) -> Counter[str]:
    return Counter(words_of(name))
