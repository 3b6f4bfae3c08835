"""Test importing staff and players from CSV and XLSX files."""

import asyncio
import hashlib
import random
import re
from datetime import date, datetime

import httpx
import pytest
from django.contrib.auth.hashers import check_password
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from api.server import asgi
from floor import journal
from floor.accounts import staff
from floor.imports import players as importing_players
from floor.imports import staff as importing_staff
from floor.imports.errors import BadFile
from floor.imports.limits import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from floor.models import Person, Player
from floor.players import search
from tests.room.imports.support import add_player, counts, repacked, snapshot, workbook

HEADER = "username,name,role,badge\n"
CLEAN = HEADER + "pena,Peña Ejemplo,dealer,007\ndemo2,Demo floor 2,dealer/floor,0120\n"
DATED = "username,name,role,badge,expiry\na,Demo A,dealer,1,"
ROWS = [line.split(",") for line in CLEAN.splitlines()]
HIRED = [
    ("pena", "Peña Ejemplo", ["dealer"], "007"),
    ("demo2", "Demo floor 2", ["dealer", "floor"], "0120"),
]


def hired():
    people = Person.objects.exclude(username="manager1").order_by("pk")
    return list(people.values_list("username", "name", "roles", "badge"))


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "declared": "sep=:\r\n" + CLEAN.replace(",", ":"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 and tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("ñ", "n\u0303"),
    "case": CLEAN.replace(HEADER, HEADER.upper()).replace("pena", "PENA").replace("deal", "Deal"),
    "spaces": CLEAN.replace(" ", " \xa0").replace(",", " ,\xa0").replace("pena", "pena\u200b"),
    "blanks": "".join(f",,,\n\n,{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "titles": 'Staff; by name\n"Name",Demo room\n\n' + CLEAN,
    "header again": CLEAN.replace("demo2", HEADER + "demo2"),
    "kept as text": CLEAN.replace("007", '="007"').replace("0120", "'0120"),
    "Spanish": "No. de gafete;Usuario;Nombre;Puesto\n007;pena;Peña Ejemplo;Crupier\n"
    "0120;demo2;Demo floor 2;Jefe de piso y dealer",
    "workbook": workbook(one=[["Staff"], [], *([None, *row] for row in ROWS)]),
    "padded numbers": workbook(
        [("D2", "000"), ("D3", "0000;@")], one=[ROWS[0], [*ROWS[1][:3], 7], [*ROWS[2][:3], 120.0]]
    ),
    "formula": workbook(one=[ROWS[0], [*ROWS[1][:3], '="007"'], ROWS[2]]),
    "computed": repacked(
        workbook(one=[*ROWS[:2], [*ROWS[2][:3], "=A9"]]),
        lambda xml: re.sub(rb'"D3"><f>A9</f><v ?/>', b'"D3" t="str"><f>A9</f><v>0120</v>', xml),
    ),
    "sheets": workbook(notes=[["Read me"]], empty=[], hidden=ROWS[:2], roster=ROWS),
    "named sheet": workbook(old=ROWS[:2], Personal=ROWS),
    "wrong size": repacked(workbook(one=ROWS), lambda xml: xml.replace(b"A1:D3", b"A1:A1")),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_file_format_imports_the_same_staff_once(upload, form):
    result = upload(SAVED_AS[form])
    assert (counts(result), result["ignored_columns"], hired()) == ((2, 0, 0), [], HIRED)
    before = snapshot()
    assert counts(upload(CLEAN)) == (0, 0, 2)
    assert snapshot() == before


@pytest.mark.parametrize(("kind", "file"), [("staff", CLEAN), ("players", "name\nDemo A\nDemo B")])
def test_a_preview_changes_nothing_and_tells_what_the_import_does(upload, kind, file):
    before = snapshot()
    preview = upload(file, f"{kind}?preview=true")
    assert snapshot() == before
    assert [(row["row"], row["action"]) for row in preview["rows"]] == [(2, "added"), (3, "added")]
    assert upload(file, kind) == preview | {"preview": False}


@pytest.mark.parametrize("query", ["preview", "preview=yes", "preveiw=true"])
def test_a_mistyped_preview_parameter_imports_nothing(manager, query):
    manager.post(f"imports/staff?{query}", CLEAN.encode(), 400)
    assert hired() == []


def test_optional_details_are_set_and_blank_leaves_them(upload, manager):
    header = "username,name,role,badge,License expiry,games,idioma,active,NIP,Shoe size\n"
    file = header + 'a,Demo A,dealer,1,25/03/2027,"Póker mexicano, cassino",Español,Sí,42,9'
    result = upload(file)
    assert (result["ignored_columns"], "0042" in str(result)) == (["Shoe size"], False)
    person = Person.objects.get(username="a")
    assert (person.licence_expires, person.language) == (date(2027, 3, 25), "es")
    assert person.games == ["mexican_poker", "cassino"]
    assert check_password("0042", person.pin)
    last = list(journal.verified_entries())[-1]
    assert (last.by, last.body["pin"]) == (manager.person.pk, "set")
    before = snapshot()
    for again in (file, header + "a,Demo A,dealer,,,,,,,", HEADER + "a,Demo A,dealer,1"):
        assert (counts(upload(again)), snapshot()) == ((0, 0, 1), before)
    (row,) = upload(header + "a,Demo A,dealer,1,,all,,no,0043")["rows"]
    assert [change["field"] for change in row["changes"]] == ["games", "active", "pin"]
    person.refresh_from_db()
    assert (person.games, person.is_active, check_password("0043", person.pin)) == ([], False, True)


def test_two_people_swap_badges_but_nobody_takes_anothers(upload, refused):
    upload(HEADER + "a,Demo A,dealer,1\nb,Demo B,dealer,2")
    assert counts(upload(HEADER + "a,Demo A,dealer,2\nb,Demo B,dealer,1")) == (0, 2, 0)
    assert [person[3] for person in hired()] == ["2", "1"]
    assert 'Row 2, column badge, "1": Somebody already' in refused(HEADER + "a,Demo A,dealer,1")


def test_the_last_manager_leaves_only_with_a_successor(upload, refused):
    leaving = HEADER + "manager1,Demo A,floor,1\n"
    assert "Row 2, column role" in refused(leaving)
    assert counts(upload(leaving + "b,Demo B,gerente,2")) == (1, 1, 0)


def test_every_bad_row_is_named_as_the_spreadsheet_numbers_it(refused):
    file = (
        'sep=,\n"A title\nof two lines"\n\nUsername,Name,Role,Badge,Expiry,PIN\n'
        "a,Demo A,dealer,1\nb,Demo B,chef,2\nc c,Demo C,dealer,3\nA,Demo D,dealer,1\n"
        "e,,dealer,1.2E+11\nf,Demo F,dealer,B6,03/04/2027,98765\ng,Ejemplo, Peña,dealer,7,,1234"
    )
    lines = refused(file).splitlines()[1:]
    expected = [
        'Row 5, column Role, "chef": Must be among: dealer, floor',
        'Row 6, column Username, "c c": Use up to 40',
        'Row 7, column Username, "A": Is also in row 4',
        'Row 7, column Badge, "1": Is also in row 4',
        "Row 8, column Name: Must not be blank",
        'Row 8, column Badge, "1.2E+11": Was rounded',
        'Row 9, column Badge, "B6": Must be only digits',
        'Row 9, column Expiry, "03/04/2027": Is ambiguous: it could be 2027-03-04 or 2027-04-03',
        "Row 9, column PIN: Must be four digits",
        "Row 10, column G: Has more cells",
    ]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


def test_twenty_faults_are_listed_in_the_readers_language(refused, manager):
    staff.set_language(manager.person, "es")
    lines = refused(HEADER + "".join(f"u{n},Demo,chef,{n}\n" for n in range(25))).splitlines()
    assert (len(lines), lines[1][:6], lines[-1]) == (22, "Fila 2", "Errores sin mostrar: 5.")


ENTITY = b'<!DOCTYPE worksheet [<!ENTITY e "pena">]><worksheet'
UNUSABLE = {
    "is empty": b" \r\n",
    "no rows below": HEADER,
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "is a PDF": b"%PDF-1.7\n",
    "not CSV or XLSX": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "is damaged": workbook(one=ROWS)[:-200],
    "Save it again": repacked(workbook(one=ROWS), lambda xml: xml.replace(b"<worksheet", ENTITY)),
    "No header": CLEAN.removeprefix(HEADER),
    "row 1 lacks the columns: role": CLEAN.replace("role", "job"),
    "the same as the column name": CLEAN.replace("badge", "badge,nombre"),
    "Row 2 has a quotation mark": CLEAN.replace("Peña", '"Peña'),
    "Must be on one line": CLEAN.replace("Peña", '"Peña').replace("floor 2", 'floor 2"'),
    "character that was damaged": CLEAN.replace("ñ", "\ufffd"),
    "Several sheets could be the list: day, night": workbook(day=ROWS, night=ROWS),
    "formula with no result": workbook(one=[ROWS[0], [*ROWS[1][:3], "=1+1"]]),
    "Was rounded": workbook(one=[ROWS[0], [*ROWS[1][:3], 1234567890123456789]]),
    "at most 20,000 rows": HEADER + "a,b,c,d\n" * (MAX_ROWS + 1),
    "unpacks to more": repacked(workbook(one=ROWS), lambda xml: xml + b" " * MAX_UNPACKED_BYTES),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_file_that_cannot_be_used_says_why(refused, cause):
    assert cause in refused(UNUSABLE[cause])


@pytest.mark.parametrize(
    "typed",
    [
        *("2027-03-25", "2027/3/25", "20270325", "25.03.2027", "3/25/2027 12:00:00 AM"),
        *("2027-03-25T00:00:00Z", "25-Mar-2027", "March 25th, 2027", "25 de marzo de 2027"),
    ],
)
def test_an_unambiguous_date_is_parsed(upload, typed):
    upload(f'{DATED}"{typed}"')
    assert Person.objects.get(username="a").licence_expires == date(2027, 3, 25)


@pytest.mark.parametrize("typed", ["1/2/2027", "25/03/27", "2027-02-30", "46471", "March 2027"])
def test_an_ambiguous_or_invalid_date_is_refused(refused, typed):
    assert re.search("ambiguous|not a date", refused(DATED + typed))


def test_players_match_by_number_else_by_name_and_birth(upload, manager):
    carded, plain = add_player("Demo A", number="007"), add_player("Peña Ejemplo")
    add_player("Demo B", born=date(1980, 1, 2))
    younger = add_player("Demo B", born=date(1990, 1, 2))
    rows = [
        ["Nombre", "Tarjeta", "Fecha de nacimiento", "Excluido", "Excluido hasta", "Motivo"],
        ["Demo renamed", "007"],
        ["EJEMPLO, PENA", "008"],
        ["Demo B", None, datetime.fromisoformat("1990-01-02"), True, date(2099, 1, 2), "Asked"],
        ["Demo B", None, date(2000, 1, 2)],
        ["Peña Ejemplo"],
    ]
    file = workbook(roster=ROWS, list=rows)
    assert "same known player as row 3" in manager.post("imports/players", file, 400)["detail"]
    file = workbook(roster=ROWS, list=rows[:-1])
    result = upload(file, "players")
    assert (counts(result), result["ignored_sheets"]) == ((1, 3, 0), ["roster"])
    assert list(search.search("renamed", limit=9)) == [carded]
    assert Player.objects.get(number="008") == plain
    assert Player.objects.get(excluded=True, excluded_until=date(2099, 1, 2)) == younger
    entry = list(journal.verified_entries())[-1]
    assert (entry.by, entry.body["sha256"]) == (manager.person.pk, hashlib.sha256(file).hexdigest())
    assert {"player": carded.pk, "name": "Demo renamed"} in entry.body["changes"]
    before = snapshot()
    assert (counts(upload(file, "players")), snapshot()) == ((0, 0, 4), before)


def test_namesakes_with_and_without_cards_import_once(upload):
    file = "name,number\nDemo A,1\nDemo A,\nDemo A,2"
    assert [counts(upload(file, "players")) for _ in range(2)] == [(3, 0, 0), (0, 0, 3)]


def test_only_an_explicit_no_lifts_an_exclusion(upload):
    add_player("Ejemplo, Peña", excluded=True, why_excluded="Asked")
    assert counts(upload("name\nEjemplo, Peña", "players")) == (0, 0, 1)
    assert counts(upload("name;excluded\nEjemplo, Peña;", "players")) == (0, 0, 1)
    upload("name;excluded\nEjemplo, Peña;no", "players")
    assert Player.objects.values_list("excluded", "why_excluded").get() == (False, "")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Demo twin", "Could be any of 2 players"),
        ("Demo A,1\nDemo B,1", 'column number, "1": Is also in row 2'),
        ("Demo A,,1990-01-02\na demo", 'column name, "a demo": Is also in row 2'),
        ("Demo carded,7", "card is 007"),
        ("Demo A,,2999-01-01", "in the future"),
        ("Demo A,,,yes", "column reason: Say why"),
        ("Demo A,,,,2099-01-01", "column excluded: Must be yes or no, since"),
        ("Demo carded,007,,yes", "ended on 2001-01-01"),
        ("123", "Must have a letter"),
    ],
)
def test_one_doubtful_player_refuses_the_whole_file(refused, rows, cause):
    add_player("Demo twin"), add_player("Demo twin")
    lapsed = {"excluded": True, "excluded_until": date(2001, 1, 1), "why_excluded": "Asked"}
    add_player("Demo carded", number="007", **lapsed)
    assert cause in refused(f"name,number,born,excluded,until,reason\n{rows}\nDemo Z", "players")


def test_a_staff_list_is_refused_as_a_list_of_players(refused):
    assert "another kind of list" in refused(CLEAN, "players")


def test_a_player_added_while_the_file_was_read_is_not_added_again(upload, monkeypatch):
    monkeypatch.setattr(importing_players, "advisory_lock", lambda _: add_player("Demo A"))
    assert counts(upload("name\nDemo A\nDemo B", "players")) == (1, 0, 1)


def test_the_largest_list_of_players_is_written_in_batches(upload):
    file = "name,number\n" + "".join(f"Demo player {n},{n:06}\n" for n in range(MAX_ROWS))
    with CaptureQueriesContext(connection) as queries:
        result = upload(file, "players")
    assert (Player.objects.count(), len(result["rows"])) == (MAX_ROWS, 200)
    assert len(queries) < 200


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        noise = rng.choice([rng.randbytes(2), b"", b'"', b"\n", b",", b"9" * 30, b"<", b"-"])
        data[at : at + rng.randint(0, 3)] = noise
    return bytes(data[: rng.choice([None, None, None, rng.randrange(len(data))])])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("importer", "text"),
    [
        (
            importing_staff.import_staff,
            "user,name,role,badge,expiry,PIN\na,Demo A,dealer,007,2027-03-25,42",
        ),
        (
            importing_players.import_players,
            "name,card,born,excluded,reason\nPeña,007,25/03/1990,yes,Asked",
        ),
    ],
)
def test_corrupted_files_are_read_or_refused_with_a_sentence(db, importer, text):
    rng, messages = random.Random(7), set()
    book = workbook(one=[line.split(",") for line in text.splitlines()])
    parts = ["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"]
    for _ in range(100):
        files = [mangled(data, rng) for data in (text.encode(), text.encode("utf-16"), book)]
        files.append(repacked(book, lambda xml: mangled(xml, rng), rng.choice(parts)))
        for file in files:
            try:
                importer(file, by=None, preview=True)
            except BadFile as error:
                messages.add(error.problem)
    assert len(messages) > 20
    assert all(re.fullmatch(r"[A-Z].*\.", m) for lines in messages for m in lines.splitlines())


def test_the_page_is_for_managers(manager, floor):
    browser = Client()
    browser.force_login(floor.person, "django.contrib.auth.backends.ModelBackend")
    assert browser.get("/setup/import").status_code == 403
    browser.force_login(manager.person, "django.contrib.auth.backends.ModelBackend")
    assert "up to 5 MB and 20,000 rows" in browser.get("/setup/import").text


def test_the_server_reads_nothing_of_an_unauthenticated_upload():
    chunks_read = []

    async def file():
        chunks_read.append("some")
        yield CLEAN.encode()

    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(asgi.application)) as client:
            return await client.post("http://testserver/api/v1/imports/staff", content=file())

    assert (asyncio.run(post()).json()["code"], chunks_read) == ("unauthenticated", [])


@pytest.mark.slow
def test_only_imports_take_large_bodies(demo):
    file = ("name\n" + "".join(f"Demo player {n}\n" for n in range(9000))).encode()
    with demo.client("manager1") as manager, demo.client("floor1") as floor:
        assert manager.post("/imports/players?preview=true", content=file).json()["added"] == 9000
        assert floor.post("/imports/players", content=file).status_code == 403
        assert manager.post("/staff", content=file).status_code == 413
        problem = manager.post("/imports/players", content=b"\n" * (MAX_BYTES + 1)).json()
    assert (problem["status"], problem["code"]) == (413, "too_large")
    assert "5 MB" in problem["detail"]


@pytest.mark.slow
def test_the_import_command_previews_imports_and_reports_errors(demo, tmp_path, monkeypatch):
    monkeypatch.setitem(demo.env, "PYTHONIOENCODING", "ascii")
    (file := tmp_path / "players.csv").write_bytes(workbook(one=[["name"], ["Peña Importada"]]))
    assert "Nothing has changed" in demo.floorcall("import", "players", file, "--preview").stdout
    assert "Added: 1." in demo.floorcall("import", "players", file).stdout
    assert "Unchanged: 1." in demo.floorcall("import", "players", file).stdout
    for path, cause in ((file, "lacks the columns"), (tmp_path / "gone.csv", "cannot read")):
        failed = demo.floorcall("import", "staff", path)
        assert (failed.returncode, cause in failed.stderr) == (2, True)
