"""Tests the import page: correcting how a file is read, and agreeing to lift exclusions."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

FILE = (
    "Quién,Familia,Nacimiento,Excluido\r\n"
    "Inés,Importada Peña,3/4/1990,no\r\n"
    "José,Importado Muñoz,5/6/1991,no\r\n"
)


def test_a_manager_corrects_a_file_and_lifts_only_the_exclusions_shown(open_page, demo):
    manager = demo.client("manager1")

    def exclude(name):
        file = f"name,excluded,reason\n{name},yes,Asked"
        manager.post("/imports/players", content=file.encode()).raise_for_status()

    exclude("José Importado Muñoz")
    page = open_page("/setup/import")
    page.wait_for_load_state("networkidle")
    page.select_option("[name=kind]", "players")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": FILE.encode("cp850")}
    page.set_input_files("[name=file]", file)
    result, yes = page.locator("#result"), page.get_by_label("Yes, lift, shorten")
    start = result.get_by_role("button", name="Import", exact=True)

    expect(result).to_contain_text("lacks the columns: name")
    page.select_option("#column-A", "first_name")
    page.select_option("#column-B", "last_name")
    page.get_by_role("button", name="Day first").click()
    page.select_option("#encoding", "utf-8")
    expect(result).to_contain_text("was damaged")
    page.select_option("#encoding", "cp850")
    expect(result.locator("tbody tr").first).to_contain_text("José Importado Muñoz")
    expect(start).to_be_disabled()

    yes.check()
    exclude("Inés Importada Peña")
    start.click()
    expect(result).to_contain_text("have changed since the preview")
    expect(result).to_contain_text("Exclusions lifted, shortened or changed: 2.")
    expect(start).to_be_disabled()

    yes.check()
    start.click()
    expect(result).to_contain_text("The file was imported.")
    expect(result).to_contain_text("Date of birth: 1990-04-03")
