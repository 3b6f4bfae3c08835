"""Test that an exclusion holds however a name is given, and that the floor sees every attempt."""

import pytest

from floor.players.names import resembles
from tests.room.conftest import Tablet
from tests.support import pdf_text

ROSA = {"name": "Rosa Ejemplo Prueba", "number": "00042", "born": "1980-12-31"}
BARRED = {"excluded": True, "why_excluded": "Asked to be"}


@pytest.fixture
def barred(clock, floor):
    return floor.post("players", ROSA | BARRED, 201)["id"]


@pytest.fixture
def join(host, stakes):
    def join(status=409, **who):
        return host.post("waits", {"rule_set": stakes, **who}, status)

    return join


def waiting(floor):
    alerts = floor.get("console/waiting")["exclusion_alerts"]
    return [(one["kind"], one["name"], one["certain"]) for one in alerts]


def answer(floor, answer, status=200):
    latest = floor.get("exclusion-alerts")["results"][0]["id"]
    return floor.post(
        f"exclusion-alerts/{latest}/answer", {"answer": answer, "note": "Saw ID"}, status
    )


@pytest.mark.parametrize(
    ("name", "other", "expected"),
    [
        ("Rosa M. Ejemplo", "Rosa Ejemplo", True),
        ("Rosa Ejemplo", "Rosa María Ejemplo Prueba", True),
        ("Rosa B Ejemplo", "EJEMPLO, Rosa A.", True),
        ("Roza Ejemplo", "Rosa Ejemplo", True),
        ("Jon Example Jr.", "John Example", True),
        ("R. Ejemplo", "Rosa Ejemplo", True),
        ("Ana DeEjemplo", "Ana de Ejemplo", True),
        ("Ejemplo, R.", "Rosa Ejemplo", True),
        ("Rosa Ejemplo Prueba", "Rosa María Ejemplo", True),
        ("Mrs Rosa Ejemplo", "Rosa María Ejemplo Prueba", True),
        ("Rosa Ejemplo (red hat) 5550100", "Rosa María Ejemplo", True),
        ("Rosa María Prueba", "Rosa María Ejemplo", False),
        ("JR", "Rosa Ejemplo", False),
        ("Rosa", "Rosa Ejemplo", False),
        ("Rosa E.", "Rosa Ejemplo", False),
        ("RE", "Rosa Ejemplo", False),
        ("Uno Ejemplo", "Rosa Ejemplo", False),
        ("M. Ejemplo", "Rosa Ejemplo", False),
        ("Demo player 12", "Demo player 13", False),
        ("", "?", False),
    ],
)
def test_which_names_are_near(name, other, expected):
    assert resembles(name, other) == resembles(other, name) == expected


@pytest.mark.parametrize(
    ("typed", "certain"),
    [
        *((card, True) for card in ("00042", "42", "#00042", ";00042?")),
        *((name, False) for name in ("Rosa M. Ejemplo Prueba", "rosa ejemplo", "RE #42")),
    ],
)
def test_a_card_or_a_near_name_gets_no_place_and_no_seat(room, floor, barred, join, typed, certain):
    assert join(name=typed)["code"] == join(name=typed, walk_in=True)["code"] == "excluded"
    assert floor.refused(room.main, {"type": "sit", "seat": 1, "player": typed}) == (
        409,
        "excluded",
    )
    name = ROSA["name"] if certain else typed
    assert waiting(floor) == [(kind, name, certain) for kind in ("list", "list", "seat")]
    assert (room.listed(), room.names()) == ([], {})


def test_every_attempt_reaches_the_console_the_journal_and_the_report(
    room, floor, host, dealer, manager, barred, join, stakes, page, clock
):
    tablet = Tablet(room.main, dealer, manager)
    join(player=barred), join(name="42", call_in=True)
    host.post("waits/several", {"rule_sets": [stakes], "name": "42"}, 409)
    host.post(f"tables/{room.main}/seats", {"type": "sit", "seat": 1, "member": barred}, 409)
    assert tablet.tap('sit 1 player="42"').status_code == 409
    assert not tablet.send_queued('sit 1 player="42"', clock.now)
    assert dealer.refused(room.main, f"sit 1 member={barred}") == (409, "excluded")
    assert len(waiting(floor)) == len(floor.get("report")["exclusion_alerts"]) == 7
    assert page(manager, "/journal").count(f"Refused by the exclusion list · {ROSA['name']}") == 7
    report = pdf_text(floor.get("report.pdf").content)
    assert ("Exclusion alerts: 7." in report, report.count("Not answered")) == (True, 7)
    assert "Waiting for the floor." in page(host, "/seating")
    answer(floor, "dealt_with")
    assert (waiting(floor), answer(manager, "dealt_with", 409)["code"]) == ([], "stale")
    assert pdf_text(floor.get("report.pdf").content).count("Saw ID") == 7


def test_a_request_that_is_sent_again_is_one_attempt(room, floor, host, barred, stakes):
    for _ in range(2):
        listing = host.request("POST", "waits", {"rule_set": stakes, "name": "42"}, "key")
        sitting = floor.send(room.main, 'sit 1 player="42"', "key")
        assert (listing.status_code, sitting.status_code) == (409, 409)
    assert len(waiting(floor)) == 2


def test_the_floor_lets_in_a_name_for_a_day_and_never_a_card(room, floor, barred, join, clock):
    join(name="42")
    assert answer(floor, "somebody_else", 400)["field"] == "answer"
    join(name=ROSA["name"])
    answer(floor, "dealt_with")
    join(name=ROSA["name"])
    answer(floor, "somebody_else")
    assert join(201, name=ROSA["name"])["player"] is None
    assert room.seat_next() == ROSA["name"]
    join(name="42"), join(name="Rosa Ejemplo")
    clock.wait(hours=25)
    join(name=ROSA["name"])


@pytest.mark.parametrize("name", [ROSA["name"], "Rosa X. Ejemplo", "Rosa Casada"])
def test_a_new_record_with_the_same_birth_date_asks_the_floor(
    room, floor, barred, join, clock, name
):
    new = floor.post("players", {"name": name, "born": ROSA["born"], "number": "99"}, 201)["id"]
    join(player=new), join(name="99")
    answer(floor, "somebody_else")
    clock.wait(days=30)
    join(201, player=new)
    assert waiting(floor) == []


def test_a_member_who_shares_only_the_name_gets_in(room, floor, barred, join):
    born_later = floor.post("players", {"name": ROSA["name"], "born": "1990-03-04"}, 201)["id"]
    join(201, player=born_later)
    assert waiting(floor) == []
    join(201, player=floor.post("players", {"name": ROSA["name"]}, 201)["id"])
    room.seat_next(), room.seat_next()
    assert waiting(floor) == [("waiting", ROSA["name"], False)]


def test_a_near_match_seated_offline_keeps_the_seat_and_is_flagged(
    room, floor, dealer, manager, barred, clock
):
    assert Tablet(room.main, dealer, manager).send_queued('sit 1 player="Rosa-Ejemplo"', clock.now)
    assert (room.names(), waiting(floor)) == (
        {1: "Rosa-Ejemplo"},
        [("seated", "Rosa-Ejemplo", False)],
    )


def test_somebody_who_is_excluded_while_here_is_flagged_at_once(room, floor, host, page):
    sits, waits = (
        host.post("players", {"name": name, "number": number}, 201)["id"]
        for name, number in (("Uno Example", "1"), ("Ana Example", "2"))
    )
    room.sit(room.main, "1")
    room.join("2", "Rosa M. Ejemplo", "ZQ")
    floor.patch(f"players/{sits}", BARRED), floor.patch(f"players/{waits}", BARRED)
    floor.post("players", {"name": "Rosa Ejemplo"} | BARRED, 201)
    floor.patch(f"players/{sits}", {"why_excluded": "A fuller reason"})
    assert waiting(floor) == [
        ("seated", "Uno Example", True),
        ("waiting", "Ana Example", True),
        ("waiting", "Rosa M. Ejemplo", False),
    ]
    podium = page(host, "/seating")
    assert (podium.count("· on the exclusion list"), podium.count("· may be excluded")) == (1, 1)
    assert room.seat_next() == "ZQ"
    answer(floor, "somebody_else")
    assert "may be excluded" not in page(host, "/seating")
    assert room.seat_next() == "Rosa M. Ejemplo"


def test_an_excluded_player_gets_no_seat_by_a_move_or_an_undo(room, floor, host, dealer):
    player = host.post("players", ROSA, 201)["id"]
    room.sit(room.other, "42", "Next")
    floor.patch(f"tables/{room.other}", {"feeds": room.main})
    floor.patch(f"players/{player}", BARRED)
    assert room.call()["name"] == "Next"
    move = {"seat": 1, "to_table": room.main, "to_seat": 3}
    assert host.post(f"tables/{room.other}/moves", move, 409)["code"] == "excluded"
    dealer.play(room.other, "take_table; stand 1")
    assert dealer.refused(room.other, "undo_tap") == (409, "excluded")
    assert [kind for kind, *_ in waiting(floor)] == ["seated", "seat", "seat"]


def test_an_exclusion_that_has_ended_stops_nobody(room, floor, manager, barred, join, clock):
    manager.patch(f"players/{barred}", {"excluded_until": "2026-06-11"})
    clock.wait(days=2)
    join(201, name="42"), join(201, name="Rosa Ejemplo")
    assert waiting(floor) == []


def test_a_namesake_whom_the_floor_keeps_out_stays_out_until_it_relents(room, floor, barred, join):
    wait = join(201, player=floor.post("players", {"name": ROSA["name"]}, 201)["id"])["id"]
    answer(floor, "dealt_with")
    assert room.call(status=409)["code"] == "nobody_waits"
    assert room.call(status=409, wait=wait, reason="Has ID")["code"] == "excluded"
    answer(floor, "somebody_else")
    assert room.seat_next() == ROSA["name"]


def test_an_excluded_call_in_is_stopped_on_arriving(room, floor, host):
    player = host.post("players", ROSA, 201)["id"]
    (wait,) = room.join("42", call_in=True)
    floor.patch(f"players/{player}", BARRED)
    assert room.step(wait, "arrive", 409)["code"] == "excluded"


def test_an_excluded_card_shown_in_a_seat_marks_it_and_a_host_cannot_undo_that(
    room, floor, host, barred
):
    floor.play(room.main, "sit 1")
    path = f"tables/{room.main}/seated-players"
    host.post(path, {"seat": 1, "name": "42"})
    assert waiting(floor) == [("seated", ROSA["name"], True)]
    assert host.get("seating")["lists"][0]["tables"][0]["seats"][0]["excluded"]
    host.post(f"tables/{room.main}/change-requests", {"seat": 1}, 409)
    host.post(path, {"seat": 1, "name": "ZQ"}, 403)
    floor.post(path, {"seat": 1, "name": "ZQ"})


def test_only_a_managers_page_changes_who_an_exclusion_describes(
    barred, client, page, floor, manager
):
    for caller, locked_fields in ((floor, 2), (manager, 0)):
        page(caller, f"/players/{barred}")
        assert client.get(f"/players/{barred}").text.count(" readonly") == locked_fields
