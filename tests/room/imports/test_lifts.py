"""Test that a preview shows lifted exclusions first, and that an import can be held to them."""

from datetime import date

from floor.imports import players
from floor.models import Player
from tests.room.imports.support import add_player, stored

FILE = "name,excluded\nUno Example,no\nDos Example,no\nTres Example,no"
EXCLUDED = {"excluded": True, "why_excluded": "Asked"}


def test_lifts_come_first_and_then_the_other_changes(upload):
    for name, year in [("Lapsed", 2001), ("Longer", 2090), ("Shorter", 2099), ("Lifted", 2099)]:
        add_player(f"{name} Example", excluded_until=date(year, 1, 1), **EXCLUDED)
    add_player("Same Example"), add_player("Permanent Example", **EXCLUDED)
    rows = ["Same Example", "New Example", "Lapsed Example,no", "Lifted Example,no"]
    rows += [f"{name} Example,yes,2095-01-01" for name in ("Longer", "Shorter", "Permanent")]
    result = upload("\n".join(["name,excluded,until", *rows]), "players?preview=true")
    listed = [row["who"].split()[0] for row in result["rows"]]
    assert listed == ["Lifted", "Shorter", "Permanent", "Lapsed", "Longer", "New", "Same"]
    assert [row["lifts_exclusion"] for row in result["rows"]] == [True] * 3 + [False] * 4


def test_no_lift_is_cut_off(upload):
    header, names = "name,excluded,reason\n", [f"Example {n}" for n in range(500)]
    upload(header + "\n".join(f"{name},yes,Asked" for name in names[250:]), "players")
    result = upload(header + "\n".join(f"{name},no" for name in names), "players?preview=true")
    assert (result["lifted"], [row["who"] for row in result["rows"]]) == (250, names[250:])


def test_a_yes_holds_only_for_the_lifts_that_were_shown(upload, manager):
    add_player("Uno Example", **EXCLUDED)
    shown = upload(FILE, "players?preview=true")["lifts"]
    add_player("Dos Example", **EXCLUDED)
    assert manager.post(f"imports/players?lifts={shown}", FILE.encode(), 409)["code"] == "stale"
    assert stored("excluded") == [True, True]
    shown = upload(FILE, "players?preview=true")["lifts"]
    add_player("Tres Example")
    assert upload(FILE, f"players?lifts={shown}")["lifted"] == 2
    assert stored("excluded") == [False] * 3


def test_an_exclusion_made_while_the_file_was_read_is_not_lifted(upload, manager, monkeypatch):
    add_player("Uno Example")
    shown = upload(FILE, "players?preview=true")["lifts"]
    monkeypatch.setattr(players, "advisory_lock", lambda _: Player.objects.update(**EXCLUDED))
    manager.post(f"imports/players?lifts={shown}", FILE.encode(), 409)
    assert stored("name") == ["Uno Example"]


def test_giving_an_excluded_card_to_another_person_counts_as_a_lift(upload):
    add_player("Uno Example", number="7", born=date(1970, 1, 1), **EXCLUDED)
    rows = {"Dos Example,7,": 1, "Uno Example,7,1999-05-20": 1, "EXAMPLE Uno,7,1970-01-01": 0}
    for row, lifted in rows.items():
        assert upload(f"name,number,born\n{row}", "players?preview=true")["lifted"] == lifted


def test_a_word_makes_an_exclusion_permanent(upload):
    add_player("Uno Example", excluded_until=date(2099, 1, 1), **EXCLUDED)
    upload(
        "name,status,until\nUno Example,Banned,Lifetime\nDos Example,Active,",
        "players?columns=B:excluded",
    )
    assert (stored("excluded"), stored("excluded_until")) == ([True, False], [None, None])


def test_a_list_that_only_its_title_calls_exclusions_is_refused(refused, upload):
    for file in (
        "Self-exclusion list\nname\nUno Example",
        "name\nDos Example\nBANNED PLAYERS\nUno Example",
    ):
        assert "Speaks of exclusions" in refused(file, "players")
    assert (
        upload("Exclusion list\nname,excluded,reason\nUno Example,yes,Asked", "players")["added"]
        == 1
    )
