"""Test that the journal can be read and searched, and has every change of a waiting list."""

import re

import pytest

from floor.jobs import tasks
from floor.reports import journal_lines
from tests.room.test_jackpots import BAD_BEAT
from tests.support import ROOT, RULES


@pytest.fixture
def journal(manager, page):
    return lambda query="", **more: page(manager, f"/journal?{query}", **more).partition("Search")[
        2
    ]


def test_a_change_of_stakes_says_what_changed_and_no_more(manager, stakes, journal, page):
    manager.patch(f"rule-sets/{stakes}", {"rules": RULES | {"small_bet": 600, "big_bet": 1200}})
    assert journal("words=changed").endswith(
        "Game changed · 4/8 Small bet $4 → $6 Big bet $8 → $12"
    )
    assert "$4 → $6" in page(manager, "/journal?words=modificado", "es")


def test_other_changes_say_what_they_replaced(manager, floor, stakes, journal):
    table = floor.post("tables", {"name": "Table 7", "rule_set": stakes}, 201)["id"]
    floor.patch(f"tables/{table}", {"name": "Table 8", "section": "Main"})
    manager.patch("room", {"approval_above": 50000})
    manager.patch(f"staff/{floor.person.pk}", {"roles": ["floor", "host"]})
    fund = manager.post("funds", BAD_BEAT | {"opening": 120000}, 201)["id"]
    assert manager.request("PUT", f"funds/{fund}", BAD_BEAT | {"cap": 500000}).status_code == 200
    found = journal()
    for words in (
        "Name Table 7 → Table 8 Section: Main",
        "Adjustments above this need a manager $200 → $500",
        "Test floor1 Roles Floor → Floor, Host",
        "Opening balance: $1,200",
        "Largest prize: $5,000",
    ):
        assert words in found
    assert not re.search(r"[{}\[\]_]|None|True", found)


def test_a_player_is_named_and_found_by_name(clock, manager, floor, journal):
    player = floor.post("players", {"name": "Demo Peña"}, 201)["id"]
    clock.wait(days=1)
    manager.patch(f"players/{player}", {"excluded": True, "why_excluded": "<b>Cheating</b>"})
    assert "Player changed · Demo Peña Excluded: Yes Reason: <b>Cheating</b>" in journal(
        "words=PENA"
    )
    for query, count in {
        "words=pena": 2,
        "words=pena&about=lists": 0,
        f"about=players&by={floor.person.pk}": 1,
        "about=players&day=2026-06-10": 1,
        "about=players&day=2026-06-11": 1,
        "day=2026-06-12": 0,
    }.items():
        assert journal(query).count("· Demo Peña") == count, query


def test_a_long_search_offers_to_go_on(monkeypatch, manager, floor, journal):
    monkeypatch.setattr(journal_lines, "MOST_SEARCHED", 2)
    for name in ("Needle", "Hay", "Straw"):
        floor.post("players", {"name": name}, 201)
    assert "Nothing was found. The search went back to" in journal("words=needle")
    assert "Needle" in journal(
        f"words=needle&before={manager.get('journal')['results'][1]['number']}"
    )


@pytest.mark.parametrize("query", ["day=0001-01-01", "day=x", "by=x", "before=-1", "words=%00"])
def test_a_bad_search_says_so_without_a_field_name(journal, query):
    assert re.match(r" “.*”: [A-Z]", journal(query))


def test_every_kind_of_entry_has_a_title():
    source = "".join(path.read_text() for path in (ROOT / "floor").rglob("*.py"))
    written = set(re.findall(r'journal\.write\(\s*"(\w+)"', source))
    titled = {kind for _, kinds in journal_lines.GROUPS.values() for kind in kinds}
    assert len(written) > 10
    assert written <= titled


def test_a_dealer_who_seats_a_called_player_leaves_an_entry(dealer, host, floor, stakes, journal):
    table = floor.post("tables", {"name": "Table 7", "rule_set": stakes}, 201)["id"]
    for name in "AB":
        host.post("waits", {"rule_set": stakes, "name": f"Player {name}"}, 201)
        host.post(f"tables/{table}/seat-calls", status=201)
    dealer.play(table, 'take_table; sit 1; sit 2 player="Another"')
    by_the_dealer = journal(f"by={dealer.person.pk}")
    assert "Seated · Player A Waiting list: 4/8 Table: Table 7 Seat: 1" in by_the_dealer
    assert "Back to the list · Player B" in by_the_dealer


def test_a_call_in_that_lapses_leaves_one_entry(clock, host, stakes, journal):
    host.post("waits", {"rule_set": stakes, "name": "Late", "call_in": True}, 201)
    for minutes, entries in ((59, 0), (2, 1), (1, 1)):
        clock.wait(minutes=minutes)
        tasks.lapse_call_ins()
        assert journal().count("floorcall Call-in lapsed · Late") == entries
