"""Test that an import has the same consequences as a change that is made by hand."""

from tests.room.conftest import Tablet
from tests.room.imports.support import stored

HEADER = "name,number,excluded,reason\n"


def test_an_imported_exclusion_flags_who_is_here_and_holds(upload, room, floor):
    room.sit(room.main, "Rosa M. Ejemplo")
    upload(f"{HEADER}Rosa Ejemplo,00042,yes,Asked", "players")
    (alert,) = floor.get("console")["exclusion_alerts"]
    assert (alert["kind"], alert["table_name"], alert["by"]) == ("seated", "Main", "Test manager1")
    assert floor.refused(room.main, 'sit 2 player="42"') == (409, "excluded")


def test_an_old_file_does_not_undo_a_merge(upload, refused, floor):
    file = f"{HEADER}Rosa Ejemplo,1,no,\nRosa Ejemplo,2,no,"
    upload(file, "players")
    player, duplicate = stored("id")
    floor.post(f"players/{player}/merges", {"duplicate": duplicate, "reason": "Lost card"})
    assert upload(file, "players")["unchanged"] == 2
    assert upload("name,born\nRosa Ejemplo,1980-12-31", "players")["changed"] == 1
    detail = refused(f"{HEADER}Rosa Ejemplo,2,yes,Asked", "players")
    assert "merged into Rosa Ejemplo (1)" in detail


def test_an_import_signs_out_a_changed_pin_and_clocks_out_who_has_left(
    upload, table, dealer, manager
):
    tablet = Tablet(table, dealer, manager)
    row = f"dealer1,Test dealer1,dealer,{tablet.badge}"
    upload(f"username,name,role,badge,pin\n{row},4321")
    assert tablet.tap("next_hand").status_code == 403
    upload(f"username,name,role,badge,active\n{row},no")
    assert manager.get(f"tables/{table}")["dealer"] is None
    assert manager.get("timecards")["results"][0]["out_at"]
