"""Test names in several columns, and columns that an import must not leave out."""

from datetime import date

import pytest

from floor.models import Person
from tests.room.imports.support import stored
from tests.support import ROOT


@pytest.mark.parametrize(
    ("file", "players"),
    [
        ("split-names.csv", [("Rosa Ejemplo Prueba", None, True)]),
        ("first-and-last-name.csv", [("Uno Example", None, False)]),
        ("macintosh.csv", [("José Ejemplo Muñoz", None, True), ("Inés Ejemplo Peña", None, False)]),
        (
            "us-dates.csv",
            [("Uno Example", date(1980, 12, 31), False), ("Dos Example", date(1990, 3, 4), False)],
        ),
        ("carriage-return.xlsx", [("Ana Example", None, True)]),
    ],
)
def test_an_ordinary_list_is_read_as_it_shows(upload, file, players):
    upload((ROOT / "tests/cases/imports" / file).read_bytes(), "players")
    assert stored("name", "born", "excluded") == players


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Suffix,Last,MI,First\nJr.,Example,Q,Ana", "Ana Q Example Jr."),
        ("Ap. Materno,Apellido (paterno),Nombre(s)\nEjemplo,Ejemplo,Rosa", "Rosa Ejemplo Ejemplo"),
        ("Name (last),Name (first),Middle\nExample,Ana,N/A", "Ana Example"),
        ("Last name,Name\nExample,Ana", "Ana Example"),
        ("Name,First name\nExample,Ana", "Ana Example"),
        ("Nombre,Apellido\nEjemplo,Ejemplo", "Ejemplo Ejemplo"),
        ("Name,Last name,Suffix\nAna Example,EXAMPLE,II", "Ana Example II"),
        ("Nombre,Paterno,Materno\nRosa Ejemplo,Ejemplo,Ejemplo", "Rosa Ejemplo Ejemplo"),
        ("Name,First,Middle,Last\nAna Example,Ana,Q,Example", "Ana Q Example"),
        ('Name,First,Last\n"Example, Ana",Ana,Example', "Example, Ana"),
        ("Nombre completo,Nombre,Apellidos\n,Rosa,Ejemplo", "Rosa Ejemplo"),
    ],
)
def test_the_parts_of_a_name_are_joined_once(upload, file, name):
    assert (upload(file, "players")["ignored_columns"], stored("name")) == ([], [name])


def test_the_names_of_staff_are_joined(upload):
    upload("Usuario,Apellidos,Nombre,Puesto,Gafete\nrosa,Ejemplo Prueba,Rosa,dealer,1")
    assert Person.objects.get(username="rosa").name == "Rosa Ejemplo Prueba"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Last name,Card\nExample,1", "lacks the columns: name"),
        ("Name,Last\nAna Example,2020-01-01", "Must have a letter"),
        ("First,Last,Card\n,,1", "Row 2, column name: Must not be blank"),
        (f"First,Last\n{'A' * 50},{'B' * 50}", "longer than 80"),
        ("Name,First,Last\nUno Example,Dos,Example", 'other columns say "Dos Example"'),
        ("Nombre,Apellido\nUno,Ejemplo\nAna Rosa,Rosa", '"Ana Rosa": Some rows have the whole'),
    ],
)
def test_a_doubtful_name_is_refused(refused, file, cause):
    assert cause in refused(file, "players")


@pytest.mark.parametrize(
    ("file", "part"),
    [
        ("Name,Maiden name\nAna,Example", "a name"),
        ("Nombre,Apellido de casada\nRosa,Ejemplo", "a name"),
        ("Name,,Card\nAna,Example,1", "a name"),
        ("Name,On the exclusion list\nAna Example,x", "an exclusion"),
        ("Name,Banned on,Excluded\nAna Example,2020-01-01,", "an exclusion"),
        ("Name,Status\nAna Example,Self-excluded", "an exclusion"),
        ("Name,End date,Excluded,Reason\nAna Example,2099-01-01,yes,Asked", "an exclusion"),
    ],
)
def test_such_a_column_is_left_out_only_on_purpose(upload, refused, file, part):
    detail = refused(file, "players")
    assert ("column B" in detail, f"May hold part of {part}" in detail) == (True, True)
    assert upload(file, "players?columns=B:ignore")["added"] == 1


def test_other_columns_are_ignored_and_named(upload):
    others = ["Nickname", "Host name", "Excluded by", "Card expires", "Bank", "Notes"]
    file = f"Name,Excluded,Reason,{','.join(others)}\nAna Example,yes,Asked,a,b,c,d,e,Banned"
    assert upload(file, "players")["ignored_columns"] == others
