"""Test the API's pagination, filters, OpenAPI schema and documentation page."""

import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from floor.audit.audits import catch_up
from tests.receivers import PushedPhone
from tests.room.schema_client import api_schema, validator_of
from tests.room.test_jackpots import BAD_BEAT, HANDS
from tests.support import DEALT, WON, cases, commands


def all_pages(caller, path):
    rows = []
    while path:
        page = caller.get(path)
        rows, path = rows + page["results"], page["next"]
    return rows


def test_events_page_by_seq(dealer, auditor, table):
    dealer.play(table, "next_hand;" * 150)
    assert [e["seq"] for e in all_pages(auditor, f"tables/{table}/events?after=2")] == [
        *range(3, 155)
    ]
    assert auditor.get(f"tables/{table}/events?after=154") == {"results": [], "next": None}


def test_tables_are_paged_and_filtered(floor, table):
    others = [floor.open_table("100% Ñ", "summary") for _ in range(4)]
    for query, ids in {
        "limit=2": [table, *others],
        "limit=1&recording=summary": others,
        "name=%25": others,
        "dealer=dealer1": [table],
        "dealer=nobody": [],
    }.items():
        assert [row["id"] for row in all_pages(floor, f"tables?{query}")] == ids


def test_hands_are_paged_and_filtered(dealer, relief, floor, table):
    dealer.play(table, f"start_hand; {WON} push; next_hand")
    third = relief.play(table, "take_table; start_hand")["hand"]
    floor.play(floor.open_table(), "sit 1; sit 2; next_hand")
    catch_up(table)
    for query, numbers in {
        "limit=1": [3, 2, 1],
        "status=complete": [2, 1],
        "recording=summary": [2],
        "dealer=dealer2": [3],
        "audit=clean": [1],
        "audit=pending": [3],
        f"since={third['started_at']}": [3],
        f"until={third['started_at'].replace('Z', '+00:00')}": [2, 1],
    }.items():
        assert [
            row["number"] for row in all_pages(floor, f"hands?table={table}&{query}")
        ] == numbers
    assert "audit" not in dealer.get("hands")["results"][0]
    assert dealer.request("GET", "hands?audit=clean").status_code == 403


def test_a_search_by_time_is_ordered_by_time_and_misses_no_hand(clock, dealer, floor, table):
    for hour in (13, 15, 15, 14, 17):  # the clock was put back once
        clock.set(f"2026-06-10T{hour}:00Z")
        dealer.play(table, "next_hand")
    found = all_pages(floor, "hands?until=2026-06-10T16:00Z&limit=1")
    assert [row["number"] for row in found] == [3, 2, 4, 1]


@pytest.mark.parametrize(
    "query",
    ["limit=0", "limit=501", "before=x", "before=" + "9" * 30, "table=1.5", "status=open",
     "since=yesterday", "since=0001-01-01T00:00:00%2B14:00", "dealer=%00"],
)  # fmt: skip
def test_a_bad_query_names_its_field(floor, query):
    problem = floor.request("GET", f"hands?{query}").json()
    assert (problem["status"], problem["field"]) == (400, query.split("=")[0])


@pytest.mark.parametrize(
    "path", ["tables/9", "tables/" + "9" * 30, "tables/x", "hands/9/audit", "tables/"]
)
def test_a_404_is_problem_json(floor, path):
    response = floor.request("GET", path)
    assert (response["Content-Type"], response.json()["code"]) == (
        "application/problem+json",
        "not_found",
    )


@pytest.mark.slow
def test_the_schema_is_valid_and_is_the_one_that_tests_use(tmp_path):
    options = {"format": "openapi-json", "file": tmp_path / "schema.json"}
    call_command("spectacular", "--validate", "--fail-on-warn", **options)
    assert Client().get("/api/schema").json() == json.loads(json.dumps(api_schema()))


def one_of_everything(dealer, manager, table, stakes, receiver):
    """Make a row of each kind, and return their ids by the first word of their paths."""
    fund = manager.post("funds", BAD_BEAT | {"opening": 120000}, 201)["id"]
    summary = dealer.play(table, "next_hand; fill amount=100")["hand"]["id"]
    manager.post(f"hands/{summary}/jackpots", {"fund": fund, "hands": HANDS}, 201)
    manager.post(f"hands/{summary}/reconstructions", status=201)
    manager.post(f"hands/{summary}/ruling", {"reason": "It stands"}, 201)
    moved = {"reason": "short", "amounts": {"1": 100, "house": -100}}
    made = {
        "adjustments": (f"hands/{summary}/adjustments", moved),
        "calls": (f"tables/{table}/calls", {"reason": "chips"}),
        "closes": ("closes", None),
        "drops": (f"tables/{table}/drops", {"day": "2026-06-10", "amount": 100}),
        "enrolments": ("enrolments", {"table": table}),
        "keys": ("keys", {"name": "Signs", "scopes": ["events:read"]}),
        "webhooks": ("webhooks", {"url": receiver.url}),
        "players": ("players", {"name": "Barred", "excluded": True, "why_excluded": "Asked"}),
        "strings": ("strings", {"name": "A"}),
        "waits": ("waits", {"rule_set": stakes, "name": "AB"}),
    }
    rows = {kind: manager.post(*request, 201) for kind, request in made.items()}
    manager.post("tablet/enrol", {"code": rows["enrolments"]["code"]}, 201)
    manager.post("waits", {"rule_set": stakes, "player": rows["players"]["id"]}, 409)
    manager.post("phones", PushedPhone(receiver, "phone").subscription)
    manager.post("jobs", {"kind": "report"}, 202)
    dealer.post("timecards", {"punch": "in"})
    dealer.play(table, "move_button 3; start_hand")
    dealer.play(table, f"{DEALT} bet 2 600 as_played; fold 3; fold 1; push")
    catch_up(table)
    return {kind: row["id"] for kind, row in rows.items()} | {"hands": summary}


def test_every_plain_get_and_a_refusal_fit_the_schema(
    clock, dealer, manager, table, stakes, receiver
):
    """`SchemaCheckingClient` validates each response, so making the requests is most of the test.

    A kind that is not made above is read by the id of the first row of its list.
    """
    ids = one_of_everything(dealer, manager, table, stakes, receiver)
    for path, operations in api_schema()["paths"].items():
        if "get" not in operations or re.search(r"\.|/tablet(/|$)|/(file|stream)$", path):
            continue
        path = path.removeprefix("/api/v1/")
        kind, has_an_id, _ = path.partition("/{id}")
        if has_an_id and kind not in ids:
            listed = manager.get(kind)["results"][0]
            ids[kind] = listed["id"]
            assert manager.get(f"{kind}/{listed['id']}") == listed
        manager.get(path.format(id=ids.get(kind)))
    assert len(manager.get(f"hands/{ids['hands']}/reconstructions")["results"]) == 1
    assert dealer.send(table, "push").status_code == 409


def test_a_response_that_breaks_the_schema_fails_its_test(floor, monkeypatch):
    floor.get("tables")  # imports the views first, or they would keep the patched function
    monkeypatch.setattr("api.bodies.as_json", lambda _: b'{"results": 7, "next": null}')
    with pytest.raises(AssertionError, match=r"GET /api/v1/tables, 200: \['results'\]"):
        floor.get("tables")


def test_real_commands_fit_the_schema():
    body = api_schema()["paths"]["/api/v1/tables/{id}/commands"]["post"]["requestBody"]
    validator = validator_of(body["content"]["application/json"]["schema"])
    validator.validate({"commands": cases("mexican-poker-irregular")[0]["commands"], "after": 3})
    for case in cases("other-games-rules"):
        validator.validate({"commands": case["commands"]})
    validator.validate(commands("sit 4 hand=1")[0])
    assert not validator.is_valid({"type": "bet", "seat": 1})
    assert not validator.is_valid({"type": "take_table", "after": "3"})


def test_the_docs_load_nothing_from_elsewhere():
    addresses = re.findall(
        r'(?:src|href|schema)="([^"]+)"', Client().get("/api/docs").content.decode()
    )
    assert len(addresses) == 5
    assert {Client().get(address).status_code for address in addresses} == {200}
    assert all(re.match(r"/\w", address) for address in addresses)


def test_the_rule_of_a_refusal_can_be_looked_up(dealer, table):
    game, *_ = dealer.get("games")["results"]
    dealer.play(table, f"start_hand; {DEALT}")
    cited = {
        dealer.send(table, command).json()["rule"] for command in ("check 2", "sit 1", "retract")
    }
    assert len(cited) == 3
    assert cited <= {rule["id"] for rule in game["rule_book"]}
