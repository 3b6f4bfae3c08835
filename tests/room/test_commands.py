"""Test the command route: idempotency keys, batches, stale commands and invalid bodies."""

import json
import random
import re
from collections import Counter

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from floor.audit.audits import catch_up
from tables.history.verification import verify_table
from tables.models import Entry, Hand, Receipt, Table
from tests.dealing.legal_games import Cassino, KnightsTemplar
from tests.dealing.test_poker_games import FLOP, LIMPED, RIVER, shows
from tests.room.random_bodies import RandomBodies
from tests.support import DEALT, OPENED, RULES, SHOWDOWN, THIRD, WON, commands


def test_the_same_key_records_nothing_and_shows_the_table_as_it_is(dealer, table):
    first = dealer.send(table, {"type": "add_chips", "seat": 1, "amount": 100}, "k").json()
    now = dealer.play(table, "sit 4")
    again = dealer.send(table, {"amount": 100, "seat": 1, "type": "add_chips"}, "k")
    assert (again.status_code, again.json()) == (200, now)
    assert now["seats"][0] == first["seats"][0]


def test_a_retry_repeats_the_refusal_even_if_the_command_would_pass(dealer, table):
    assert dealer.send(table, "sit 1", "k").json()["code"] == "seat_taken"
    now = dealer.play(table, "stand 1")
    again = dealer.send(table, "sit 1", "k").json()
    assert (again["status"], again["code"], again["table"]) == (409, "seat_taken", now)


def test_a_retry_succeeds_after_another_dealer_takes_the_table(dealer, relief, table):
    dealer.send(table, "start_hand", "k")
    relief.play(table, "take_table")
    assert dealer.send(table, "start_hand", "k").status_code == 200


def test_a_key_is_for_one_body_and_one_table(dealer, floor, table):
    dealer.send(table, "sit 4", "k")
    assert dealer.send(table, "sit 5", "k").json()["code"] == "key_reused"
    assert floor.send(floor.open_table(), "sit 5", "k").status_code == 200


def test_a_command_needs_a_key(dealer, table):
    problem = dealer.request("POST", f"tables/{table}/commands", {"type": "start_hand"}).json()
    assert (problem["status"], problem["field"]) == (400, "Idempotency-Key")


def test_opening_a_table_honors_a_key(floor):
    body = {"name": "A", "game": "mexican_poker", "rules": RULES}
    first, again = (floor.request("POST", "tables", body, "k") for _ in range(2))
    assert (again.status_code, again.json(), Table.objects.count()) == (201, first.json(), 1)
    assert floor.request("POST", "tables", body | {"name": "B"}, "k").status_code == 422


def test_a_batch_is_recorded_whole_or_not_at_all(dealer, table):
    before = dealer.get(f"tables/{table}")
    problem = dealer.send(table, {"commands": commands(f"start_hand; {DEALT} check 2")}).json()
    assert (problem["code"], problem["index"], problem["rule"]) == ("must_open", 7, "opening")
    assert problem["table"] == before
    assert not Hand.objects.exists()


def test_a_failed_write_leaves_neither_entry_nor_receipt(dealer, table):
    def disk_full(execute, sql, values, *rest):
        done = execute(sql, values, *rest)
        if sql.startswith("INSERT") and Receipt._meta.db_table in sql:  # it is written last
            raise OperationalError("database or disk is full")
        return done

    entries = Entry.objects.count()
    with connection.execute_wrapper(disk_full):
        assert dealer.send(table, "start_hand", "k").status_code == 503
    assert (Entry.objects.count(), Hand.objects.count()) == (entries, 0)
    assert dealer.send(table, "start_hand", "k").json()["hand"]["number"] == 1


def test_a_command_for_an_earlier_state_or_hand_is_stale(dealer, table):
    first = dealer.play(table, "next_hand")
    now = dealer.play(table, "start_hand")
    deal = {"type": "deal", "seat": 2, "card": "??"}
    for old in ({"after": first["seq"]}, {"hand": first["hand"]["id"]}):
        problem = dealer.send(table, deal | old).json()
        assert (problem["status"], problem["code"], problem["table"]) == (409, "stale", now)
    assert (
        dealer.send(table, deal | {"after": now["seq"], "hand": now["hand"]["id"]}).status_code
        == 200
    )


def test_an_entry_says_who_from_where_and_when(dealer, floor, table):
    dealer.send(table, {"type": "start_hand", "device_at": "2026-03-08T01:59:00-08:00"})
    floor.play(table, 'void reason="fouled"')
    started, voided = floor.get(f"tables/{table}/events?after=4")["results"]
    assert (started["seq"], started["by"], started["authorised_by"]) == (5, "dealer1", None)
    assert started["device"] == f"token {dealer.person.tokens.get().pk}"
    assert started["device_at"] == "2026-03-08T01:59:00-08:00"
    assert (voided["command"], voided["authorised_by"]) == (
        {"type": "void", "reason": "fouled"},
        "floor1",
    )
    assert started["at"] < voided["at"]


def test_the_work_of_a_command_does_not_grow_with_the_history(dealer, table):
    def work():
        with CaptureQueriesContext(connection) as queries:
            dealer.play(table, "next_hand")
        # Numbers gain digits as they grow, and nothing else in the stored state may change.
        return len(queries), re.sub(r"[\d.]+", "0", Table.objects.get().present)

    dealer.play(table, "next_hand;" * 100)
    early = work()
    dealer.play(table, "next_hand;" * 400)
    assert work() == early


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        (b"", 400, "body"),
        (b"{", 400, "body"),
        (b"[]", 400, "body"),
        (b"\xff\xfe\xfd", 400, "body"),
        (b'{"type": "sit", "seat": NaN}', 400, "body"),
        (b'{"type": "note", "text": "\\ud800"}', 400, "body"),
        (b"[" * 60_000, 400, "body"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, 400, ""),
        ({}, 400, "type"),
        ({"type": "shuffle"}, 400, "type"),
        ({"type": "sit"}, 400, "seat"),
        ({"type": "sit", "seat": "4"}, 400, "seat"),
        ({"type": "sit", "seat": 10**30}, 400, "seat"),
        ({"type": "sit", "seat": 4, "stak": 100}, 400, "stak"),
        ({"type": "sit", "seat": 4, "stack": -100}, 400, "stack"),
        ({"type": "sit", "seat": 4, "player": "a\0b"}, 400, "player"),
        ({"type": "start_hand", "after": "soon"}, 400, "after"),
        ({"type": "start_hand", "device_at": "2026-01-01T10:00:00"}, 400, "device_at"),
        ({"commands": []}, 400, "commands"),
        ({"commands": [{"type": "start_hand"}, 7]}, 400, "commands[1]"),
        ({"commands": [{"type": "deal", "seat": 1, "card": 7}]}, 400, "commands[0].card"),
        ({"commands": [{"type": "start_hand"}], "type": "push"}, 400, "type"),
        ({"type": "note", "text": "x" * 66_000}, 413, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_names_its_field_and_records_nothing(dealer, table, body, status, field):
    entries = Entry.objects.count()
    problem = dealer.send(table, body).json()
    assert (problem["status"], problem.get("field")) == (status, field)
    assert Entry.objects.count() == entries


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"name": " "}, "name"),
        ({"game": "canasta"}, "game"),
        ({"rules": {"small_bet": 400}}, "rules.big_bet"),
        ({"rules": RULES | {"rake": 5}}, "rules.rake"),
        ({"recording": "some"}, "recording"),
    ],
)
def test_an_invalid_table_names_its_field(floor, change, field):
    body = {"name": "A", "game": "mexican_poker", "rules": RULES} | change
    assert floor.request("POST", "tables", body).json()["field"] == field
    assert not Table.objects.exists()


def test_a_utf_16_body_is_accepted(dealer, table):
    body = json.dumps({"type": "sit", "seat": 4, "player": "Peña"}, ensure_ascii=False)
    assert dealer.send(table, body.encode("utf-16")).json()["seats"][-1]["player"] == "Peña"


def stages(game, seed):
    """Return the commands that bring three seats to each stage before, in and after a hand."""
    start = commands("start_hand")
    if game == "mexican_poker":
        shown = SHOWDOWN + "show 2 Ks; show 3 Ah; show 1 6d;"
        scripts = ("deal 1 ??", DEALT, OPENED, THIRD + "bet 2 400", SHOWDOWN, shown, WON + "push")
        return [[], *(start + commands(script) for script in scripts)]
    if game == "holdem":
        shown = RIVER + shows(1, "As Ad") + "fold 2; fold 3;"
        scripts = ("", "deal_down", LIMPED, FLOP + "bet 1 200", RIVER, shown, shown + "push")
        return [[], *(start + commands(script) for script in scripts)]
    players = {"cassino": Cassino, "knights_templar": KnightsTemplar}[game]
    moves = players(seed, seats=[1, 2, 3], button=3).play_out()
    return [[], *(start + moves[:count] for count in (0, 1, 3, 8, len(moves) // 2, -1, None))]


@pytest.mark.parametrize("rounds", [3, 8])
@pytest.mark.parametrize(
    ("game", "fewest_codes", "phases"),
    [
        ("mexican_poker", 18, {None, "dealing", "betting", "showdown", "settling", "complete"}),
        ("holdem", 16, {None, "dealing", "betting", "showdown", "settling", "complete"}),
        ("cassino", 13, {None, "dealing", "playing", "complete"}),
        ("knights_templar", 13, {None, "dealing", "playing", "complete"}),
    ],
    ids=["mexican_poker", "holdem", "cassino", "knights_templar"],
)
@pytest.mark.slow
def test_no_body_gives_a_500(dealer, floor, game, fewest_codes, phases, rounds):
    rng = random.Random(rounds)
    bodies, statuses = RandomBodies(rng, game), Counter()
    refusal_codes, accepted_types, reached = set(), set(), set()
    seating = commands("take_table; sit 1 10000; sit 2 2000; sit 3; move_button 3")
    for at, stage in enumerate(stage for seed in range(rounds) for stage in stages(game, seed)):
        table = floor.open_table(game=game, collection=100)
        view = dealer.play(table, seating + stage)
        for _ in range(12):
            sender, body = rng.choice([dealer, floor]), bodies.body(view)
            print(sender.person.username, table, body)  # pytest shows these steps on a failure
            response = sender.send(table, body)
            assert response.status_code in (200, 400, 403, 409)
            statuses[response.status_code] += 1
            if response.status_code in (200, 409):
                reached.add((sender, view["hand"] and view["hand"]["phase"]))
            if response.status_code == 409:
                refusal_codes.add(response.json()["code"])
            if response.status_code == 200:
                accepted_types.add(body.get("type"))
                view = response.json()
        verify_table(table)
        # What was accepted must be readable afterward. Reports are slow, so this takes a sample.
        if view["hand"] and at % 3 == 0:
            catch_up(table)
            floor.get(f"hands/{view['hand']['id']}/report.csv")

    # Bodies that fail parsing, or that find no hand, would prove nothing about the rules.
    share = {status: count / statuses.total() for status, count in statuses.items()}
    assert share[200] > 0.15
    assert share[409] > 0.35
    assert 0.05 < share[400] < 0.2
    assert len(refusal_codes) >= fewest_codes
    assert len(accepted_types) >= 20
    assert reached >= {(sender, phase) for sender in (dealer, floor) for phase in phases}
