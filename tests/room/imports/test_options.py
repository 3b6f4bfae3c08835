"""Test the order of dates, the encoding, and the manager's corrections to how a file is read."""

from datetime import date

import pytest

from floor.imports import delimited
from tests.room.imports.support import stored

NAMES = ["José Ejemplo Muñoz", "Inés Ejemplo Peña", "María Ejemplo", "Raúl Ejemplo"]
LIST = "Nombre,Número\r\n" + "".join(f"{name},{n}\r\n" for n, name in enumerate(NAMES))


@pytest.mark.parametrize(
    ("telling", "query", "born"),
    [
        ("12/31/1980", "", date(1990, 3, 4)),
        ("31/12/1980", "", date(1990, 4, 3)),
        ("31/12/1980", "date_order=mdy", date(1990, 4, 3)),
        ("31 Dec 1980", "date_order=mdy", date(1990, 3, 4)),
        ("1980-12-31", "date_order=dmy", date(1990, 4, 3)),
    ],
)
def test_a_column_or_else_the_manager_settles_a_date(upload, telling, query, born):
    upload(f"name,born\nUno Example,3/4/1990\nDos Example,{telling}", f"players?{query}")
    assert stored("born") == [born, date(1980, 12, 31)]


def test_unsettled_dates_are_one_question(manager):
    rows = "".join(f"Example {n},{n}/12/1990,yes,{n}/1/2099,Asked\n" for n in range(2, 9))
    file = f"name,born,excluded,until,reason\n{rows}".encode()
    problem = manager.post("imports/players", file, 400)
    assert (len(problem["detail"].splitlines()), problem["needs"]) == (2, ["date_order"])


def test_a_column_with_both_orders_settles_nothing(upload, refused):
    file = "name,born\nUno Example,12/31/1980\nDos Example,31/12/1980\n"
    assert 'Row 4, column born, "3/4/1990": Is ambiguous' in refused(
        f"{file}Ana Example,3/4/1990", "players"
    )
    upload(file, "players")
    assert stored("born") == [date(1980, 12, 31)] * 2


SAVED_BY_EXCEL = {
    "utf-8-sig": LIST,
    "cp1252": LIST,
    "mac-roman": LIST.replace("\n", ""),
    "cp850": LIST + "\x1a",
    "utf-16": LIST.replace(",", "\t"),
    "utf-16-be": LIST,
    "utf-32": LIST,
}


@pytest.mark.parametrize("encoding", SAVED_BY_EXCEL)
def test_each_text_format_is_detected(upload, encoding):
    result = upload(SAVED_BY_EXCEL[encoding].encode(encoding), "players")
    assert (result["reading"]["encoding"], stored("name")) == (encoding, NAMES)


@pytest.mark.parametrize("saved", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("word", ["González", "MARÍA", "PEÑA", "Ángel", "Óscar", "Raúl", "Inés"])
def test_one_accent_is_enough_to_tell_the_code_page(saved, word):
    text = f"name\n{word} Ejemplo\n"
    assert delimited.decode(text.encode(saved), None) == (text, saved)


@pytest.mark.parametrize(
    "word", ["François", "Weiß", "MÖLLER", "O\u2019BRIEN", "player\u2019s", "“Mª”", "€5", "n°5"]
)
def test_what_release_0_1_read_as_windows_1252_reads_the_same(word):
    text = f"name,reason\nAna Example,{word}\n"
    assert delimited.decode(text.encode("cp1252"), None) == (text, "cp1252")


def test_the_manager_chooses_the_encoding(upload, manager):
    file = LIST.encode("cp850")
    assert manager.post("imports/players?encoding=cp1252", file, 400)["needs"] == ["encoding"]
    upload(file, "players?encoding=cp850")
    assert stored("name") == NAMES


def test_windows_1252_may_have_rows_in_utf_8(upload):
    upload(LIST.encode("cp1252") + "Begoña Ejemplo,9".encode(), "players")
    assert stored("name") == [*NAMES, "Begoña Ejemplo"]


@pytest.mark.parametrize("name", ["PEÃ\u2018A", "Pe√±a", "Pe├▒a", "Pe¤a", "JosŽ"])
def test_a_name_that_was_saved_garbled_is_refused(refused, name):
    assert "was damaged" in refused(f"name\n{name} Ejemplo", "players")


def test_a_file_without_known_headings_shows_its_columns_and_can_be_corrected(upload, manager):
    file = b"Ejemplo,Rosa,501\nExample,Ana,502"
    columns = "columns=A:last_name,b:first_name,C:number"
    problem = manager.post(f"imports/players?{columns}", file, 400)
    assert problem["needs"] == ["columns", "header_row"]
    assert [column["example"] for column in problem["reading"]["columns"]] == [
        "Example",
        "Ana",
        "502",
    ]
    assert upload(file, f"players?{columns}&header_row=1")["added"] == 1
    assert upload(file, f"players?{columns}&header_row=0")["added"] == 1
    assert stored("name", "number") == [("Ana Example", "502"), ("Rosa Ejemplo", "501")]


def test_a_corrected_column_takes_its_field_from_another(upload):
    result = upload("Name,Number,Club ID\nAna Example,1,502", "players?columns=C:number")
    assert (result["ignored_columns"], stored("number")) == (["Number"], ["502"])


def test_no_example_shows_a_pin(upload):
    result = upload("username,name,role,badge,Code\nana,Ana Example,dealer,1,7395")
    assert result["reading"]["columns"][-1]["example"] == "••••"


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("columns=name", "columns: Write it like"),
        ("columns=A:pin", "columns: Must be among: name, first_name"),
        ("columns=Z:number", "file: Nothing was imported"),
        ("encoding=hex", "encoding: Must be among: utf-8"),
        ("date_order=ymd", "date_order: Must be among: mdy, dmy"),
        ("header_row=-1", "header_row: Must be a row's number"),
    ],
)
def test_a_bad_option_is_named(manager, query, start):
    problem = manager.post(f"imports/players?{query}", b"name\nAna Example", 400)
    assert (problem["detail"][: len(start)], stored("name")) == (start, [])


@pytest.mark.slow
def test_the_command_names_the_flag_that_it_needs(demo, tmp_path):
    file = tmp_path / "players.csv"
    file.write_bytes("Quién,DOB\nRosa Ejemplo Peña,3/4/1990".encode("cp850"))
    command = ["import", "players", file, "--preview", "--encoding", "cp850"]
    assert "--columns" in demo.floorcall(*command).stderr
    command += ["--columns", "A:name"]
    assert "--date-order" in demo.floorcall(*command).stderr
    shown = demo.floorcall(*command, "--date-order", "dmy").stdout
    assert "Rosa Ejemplo Peña; Date of birth: 1990-04-03" in shown
