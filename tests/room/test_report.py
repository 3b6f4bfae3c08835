import re

from floor.audit.audits import catch_up
from tables.models import Table
from tests.support import SHOWDOWN, pdf_text


def report(caller, hand):
    response = caller.request("GET", f"hands/{hand}/report.pdf", Accept="application/pdf")
    assert response["Content-Type"] == "application/pdf"
    return pdf_text(response.content)


def test_it_shows_the_whole_hand(dealer, floor, auditor, table):
    dealer.play(table, f"start_hand; {SHOWDOWN} mucked 1")
    floor.send(table, {"type": "retrieve", "seat": 1, "reason": "Only brushed the muck"})
    hand = dealer.play(table, "show 2 As; undo; show 2 Ks; show 3 Ah; show 1 Jk; push")["hand"][
        "id"
    ]
    assert "Audit pending" in report(auditor, hand)
    catch_up(table)
    said = report(auditor, hand)
    assert said.index("Clean") < said.index("Table 1")
    for words in (
        "Test dealer1 (dealer1)",
        "$4/$8 limit, ante $1, collection $1",
        "One pair and joker wild",
        "Main pot $15 seats 1, 2 and 3 $15 to seat 2",
        "House Collection +$3 Balance $0",
        "Seat 2 shows the ace of spades. Taken back",
        Table.objects.get().last_hash,
    ):
        assert words in said
    assert re.search(r"Began [\d-]+ [\d:]+ P[SD]T", said)
    assert re.search(r"\d\d:\d\d:\d\d dealer1 token \d+ Seat 2 bets \$4\.", said)
    assert re.search(
        r"\d\d:\d\d:\d\d Test floor1 \(floor1\) Seat 1's hand is retrieved.* Only brushed", said
    )


def test_typed_text_stays_text(floor):
    table = floor.open_table('<img src="/etc/passwd"> & {0}')
    floor.send(table, {"type": "sit", "seat": 1, "player": "Peña Nguyễn <b>王"})
    hand = floor.play(table, "sit 2; start_hand")["hand"]["id"]
    floor.send(table, {"type": "void", "reason": "</para>\n" + "牌" * 990})
    said = report(floor, hand)
    for words in ('<img src="/etc/passwd"> & {0}', "Peña Nguyễn <b>[U+738B]", "</para>"):
        assert words in said


def test_a_summary_hand(dealer, floor, table):
    hand = dealer.play(table, "next_hand winner=2 pot=3000")["hand"]["id"]
    catch_up(table)
    said = report(floor, hand)
    assert "Partial" in said
    assert "as a summary, won by seat 2, pot of $30" in said
