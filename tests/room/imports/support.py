"""Builds files to import, and looks at what an import did."""

import io
import zipfile

import openpyxl

from floor import journal
from floor.models import Person, Player
from floor.players import directory


def workbook(formats=(), edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
        for place, number_format in formats:
            sheet[place].number_format = number_format
    if edit:
        edit(book.worksheets[0])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def repacked(data, change, part="xl/worksheets/sheet1.xml"):
    """Return a workbook with `change` applied to one of its XML parts."""
    old, saved = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return saved.getvalue()


def as_bytes(file):
    return file if isinstance(file, bytes) else file.encode()


def snapshot():
    return list(Person.objects.values()), list(Player.objects.values()), journal.head()


def counts(result):
    return result["added"], result["changed"], result["unchanged"]


def add_player(name, **details):
    return directory.save(Player(), by=None, name=name, **details)


def stored(*fields):
    """Return one field of every player, or a tuple of several."""
    return list(Player.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))
