"""Test a hand's report as PDF, CSV and XLSX."""

import io
import re

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from floor.audit.audits import catch_up
from tables.models import Table
from tests.room.conftest import enter_case
from tests.support import OPENED, SHOWDOWN, WON, cases, pdf_text


def report(caller, hand):
    response = caller.request("GET", f"hands/{hand}/report.pdf", Accept="application/pdf")
    assert response["Content-Type"] == "application/pdf"
    return pdf_text(response.content)


def test_the_report_shows_the_whole_hand(dealer, floor, auditor, table):
    dealer.play(table, f"start_hand; {SHOWDOWN} mucked 1")
    floor.send(table, {"type": "retrieve", "seat": 1, "reason": "Only brushed the muck"})
    hand = dealer.play(table, "show 2 As; undo; show 2 Ks; show 3 Ah; show 1 Jk; push")["hand"][
        "id"
    ]
    assert "Audit pending" in report(auditor, hand)
    catch_up(table)
    text = report(auditor, hand)
    assert text.index("Clean") < text.index("Table Table 1, hand 1")
    for words in (
        "Test dealer1 (dealer1)",
        "$4/$8 limit, ante $1, collection $1",
        "Pair of jacks and joker wild",
        "Main pot $15 seats 1, 2 and 3 $15 to seat 2",
        "House Collection +$3 Balance $0",
        "Seat 2 shows the ace of spades. Taken back by entry",
        "street limits either/small/big/big; max raises 3",
        "By Test dealer1 (dealer1), on another system (API token",
        Table.objects.get().last_hash,
    ):
        assert words in text
    assert re.search(r"Video Pull [\d-]+ [\d:]+ P[SD]T to \d", text)
    assert re.search(r"\d\d:\d\d:\d\d Seat 2 bets \$4\.", text)
    assert re.search(r"T Test floor1 \(floor1\) Seat 1's hand is retrieved.* Only brushed", text)


def test_even_the_longest_ordinary_hands_fit_two_pages(dealer, floor):
    longest = sorted(cases("mexican-poker-play"), key=lambda case: -len(case["commands"]))
    for case in longest[:30:10]:
        hand = enter_case(case, dealer, floor)
        catch_up(hand["table"])
        assert (
            len(PdfReader(io.BytesIO(floor.get(f"hands/{hand['id']}/report.pdf").content)).pages)
            == 2
        )


def test_a_players_version_has_no_unshown_card_and_no_staff_note(dealer, floor, table):
    dealer.play(table, 'stand 3; sit 3 player="Regular"; start_hand; note text="shifty"')
    dealer.play(table, OPENED.replace("1 ??", "1 As") + "correct_card 1 1 Js; correct_card 2 2 Kh")
    floor.play(table, 'foul 1 reason="shifty"')
    hand = dealer.play(table, "mucked 3; push")["hand"]["id"]
    catch_up(table)
    secrets = ("ace of spades", "jack of spades", "(Js)", "shifty", "Regular")
    staffs, players = (
        floor.get(f"hands/{hand}/report.csv?version={v}").text for v in ("", "player")
    )
    assert ([s for s in secrets if s in staffs], [s for s in secrets if s in players]) == (
        [*secrets],
        [],
    )
    assert re.search(r"king of diamonds up. Corrected by entry \d+: .* king of hearts", players)
    assert "Rule cited, version 1" in players


def test_the_workbook_has_the_narration(dealer, floor, table):
    hand = dealer.play(table, f"start_hand; {WON} push")["hand"]["id"]
    book = load_workbook(io.BytesIO(floor.get(f"hands/{hand}/report.xlsx").content))
    cells = [str(cell) for sheet in book for row in sheet.values for cell in row]
    assert any("king of diamonds up" in cell for cell in cells)


def test_times_name_their_zone_across_a_clock_change(clock, dealer, floor, manager, table):
    manager.request("PATCH", "room", {"time_zone": "America/Chicago"})
    clock.set("2026-11-01T01:59:00-05:00")
    dealer.play(table, f"start_hand; {WON}")
    clock.wait(minutes=2)
    text = report(floor, dealer.play(table, "push")["hand"]["id"])
    assert "Pull 2026-11-01 01:58:30 CDT to 2026-11-01 01:01:30 CST" in text
    assert "Times are now on 2026-11-01 CST" in text


@pytest.mark.parametrize("device_at", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"])
def test_a_device_clock_at_the_end_of_the_calendar_is_reported(
    clock, dealer, floor, table, device_at
):
    hand = dealer.send(table, {"type": "start_hand", "device_at": device_at}).json()["hand"]["id"]
    text = report(floor, hand)
    assert re.search(rf"clock said \d+{device_at[4:10]} {device_at[11:19]}", text)
    assert "Pull 2026-06-10" in text


def test_typed_text_is_not_read_as_markup(floor):
    table = floor.open_table('<img src="/etc/passwd"> & {0}')
    floor.send(table, {"type": "sit", "seat": 1, "player": "Pen\u0303a Nguyễn <b>王"})
    hand = floor.play(table, "sit 2; start_hand")["hand"]["id"]
    floor.send(table, {"type": "void", "reason": "</para>\n" + "牌" * 990})
    text = report(floor, hand)
    for words in ('<img src="/etc/passwd"> & {0}', "Peña Nguyễn <b>[U+738B]", "</para>"):
        assert words in text


def test_a_summary_hand_is_reported_as_partial(dealer, floor, table):
    hand = dealer.play(table, "next_hand winner=2 pot=3000")["hand"]["id"]
    catch_up(table)
    text = report(floor, hand)
    assert "Partial" in text
    assert "as a summary, won by seat 2, pot of $30" in text
