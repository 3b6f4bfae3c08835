"""Test waiting lists, seating, known players and the public board."""


def test_a_list_is_called_in_order_and_each_call_keeps_its_seat(room):
    room.join("A", "B", "C", "D")
    first, second, third = (room.call() for _ in range(3))
    assert [(one["name"], one["seat"]) for one in (first, second, third)] == [
        ("A", 1),
        ("B", 2),
        ("C", 3),
    ]
    assert room.call(status=409)["code"] == "no_free_seat"
    room.step(first["id"], "no_show")
    room.step(second["id"], "put_back")
    room.step(third["id"], "seat", stack=5000)
    assert room.step(third["id"], "seat", 409)["code"] == "stale"
    assert [room.seat_next(), room.seat_next()] == ["B", "D"]
    assert (room.names(), room.listed()) == ({1: "B", 2: "D", 3: "C"}, [])
    assert room.call(room.other, 409)["code"] == "nobody_waits"


def test_a_call_in_keeps_its_place_until_it_lapses(room, clock):
    early, late = room.join("Early", "Late", call_in=True)
    room.join("A", "B")
    assert room.seat_next() == "A"
    clock.wait(minutes=59)
    room.step(early, "arrive")
    clock.wait(minutes=2)
    assert room.step(late, "arrive", 409)["code"] == "stale"
    assert room.listed() == ["Early", "B"]


def test_calling_out_of_order_needs_a_reason_which_is_logged(room, manager):
    _, second = room.join("A", "B")
    assert room.call(status=400, wait=second)["field"] == "reason"
    assert room.call(wait=second, reason="A is at dinner")["name"] == "B"
    assert manager.get("journal")["results"][0]["body"]["reason"] == "A is at dinner"


def test_the_dealer_can_seat_a_called_player_but_displaces_nobody(room, floor):
    room.join("A", "B")
    room.call(), room.call()
    floor.play(room.main, 'sit 1; sit 2 player="Z"')
    assert (room.listed(), room.call()["seat"]) == (["B"], 3)


def test_the_longest_seated_must_move_and_the_list_fills_their_table(room, floor, host):
    floor.patch(f"tables/{room.other}", {"feeds": room.main})
    assert floor.patch(f"tables/{room.main}", {"feeds": room.other}, 400)["field"] == "feeds"
    room.sit(room.other, "Oldest", "Newer")
    host.post(f"tables/{room.other}/moves", {"seat": 1, "to_seat": 3})
    host.post(f"tables/{room.other}/change-requests", {"seat": 2, "wants": room.main}, 201)
    room.join("A")
    floor.play(room.other, "start_hand")
    moving = room.call()
    assert (moving["kind"], moving["name"]) == ("must_move", "Oldest")
    assert room.step(moving["id"], "seat", 409)["code"] == "hand_running"
    floor.play(room.other, "cancel_start")
    room.step(moving["id"], "seat")
    assert host.get(f"tables/{room.main}")["seats"][0]["stack"] == 5000
    assert (room.seat_next(room.other), room.names()) == ("A", {1: "Oldest"})


def test_a_table_change_comes_before_the_list_and_ends_when_its_player_leaves(room, host):
    room.join("New")
    room.sit(room.other, "Mover", "Leaver")
    for seat in (1, 2):
        host.post(f"tables/{room.other}/change-requests", {"seat": seat}, 201)
    host.post(f"tables/{room.other}/seats", {"type": "stand", "seat": 2})
    assert room.listed() == ["Mover", "New"]
    assert (room.seat_next(room.other), room.seat_next()) == ("New", "Mover")


def test_a_broken_table_goes_to_the_head_of_the_list(room, floor):
    room.join("New", "Called")
    room.sit(room.other, "First", "Second")
    room.call(room.other)
    assert floor.post(f"tables/{room.other}/break")["open"] is False
    assert room.listed() == ["First", "Second", "New", "Called"]
    assert [room.seat_next() for _ in range(3)] == ["First", "Second", "New"]


def test_a_held_seat_is_not_dealt_in_and_its_timer_runs_out(room, floor, host, clock):
    def is_overdue():
        return host.get("seating")["lists"][0]["tables"][0]["seats"][1]["overdue"]

    room.sit(room.main, "A", "B", "C")
    host.post(f"tables/{room.main}/seats", {"type": "hold", "seat": 2, "minutes": 10})
    assert [*floor.play(room.main, "next_hand")["hand"]["net"]] == ["1", "3"]
    assert (room.call(status=409)["code"], is_overdue()) == ("no_free_seat", False)
    clock.wait(minutes=11)
    assert is_overdue()
    assert (len(floor.play(room.main, "sit_in 2; next_hand")["hand"]["net"]), is_overdue()) == (
        3,
        False,
    )


def test_a_host_seats_players_and_does_nothing_else(room, host):
    host.post(f"tables/{room.main}/seats", {"type": "next_hand"}, 400)
    assert host.refused(room.main, "sit 1") == (403, "forbidden")


def test_a_known_player_has_time_played_and_one_seat(room, host, clock):
    known = host.post("players", {"name": "Peña Ejemplo", "number": "007"}, 201)["id"]
    room.join("ejemplo, pena")
    assert room.seat_next() == "Peña Ejemplo"
    clock.wait(minutes=50)
    again = {"type": "sit", "seat": 1, "player": "007"}
    assert host.post(f"tables/{room.other}/seats", again, 409)["code"] == "already_seated"
    host.post(f"tables/{room.main}/moves", {"seat": 1, "to_table": room.other, "to_seat": 2})
    clock.wait(minutes=25)
    host.post(f"tables/{room.other}/seats", {"type": "stand", "seat": 2})
    clock.wait(minutes=99)
    (found,) = host.get("players?words=PENA")["results"]
    assert (found["id"], found["minutes_played"]) == (known, 75)


def test_the_exclusion_list_closes_every_way_to_a_seat(room, floor, host, manager, stakes, clock):
    player = host.post("players", {"name": "Peña Ejemplo", "number": "007"}, 201)["id"]
    namesake = host.post("players", {"name": "Peña Ejemplo"}, 201)["id"]
    room.join("007")
    called = room.call()["id"]
    barred = {"excluded": True, "excluded_until": "2026-06-11", "why_excluded": "Asked to be"}
    host.patch(f"players/{player}", barred, 403)
    floor.patch(f"players/{player}", barred)
    assert room.step(called, "seat", 409)["code"] == "excluded"
    room.step(called, "put_back")
    assert room.call(status=409)["code"] == "nobody_waits"
    for who in ({"player": "PENA EJEMPLO"}, {"player": "007"}, {"member": player}):
        assert floor.refused(room.main, {"type": "sit", "seat": 2, **who}) == (409, "excluded")
    assert host.post("waits", {"rule_set": stakes, "name": "007"}, 409)["code"] == "excluded"
    assert floor.send(room.main, {"type": "sit", "seat": 2, "member": namesake}).status_code == 200
    for lifting in ({"excluded": False}, {"excluded_until": "2026-06-01"}, {"name": "Other"}):
        floor.patch(f"players/{player}", lifting, 403)
    clock.wait(days=2)
    assert room.seat_next() == "Peña Ejemplo"


def test_the_public_board_is_off_until_turned_on_and_shows_only_initials(client, room, manager):
    room.join("Ángela Ejemplo", "555 0100")
    assert client.get("/board").status_code == 404
    manager.patch("room", {"public_board": True})
    html = client.get("/board").content.decode()
    assert ("Á.E." in html, "Ejemplo" in html, "555" in html) == (True, False, False)


def test_a_must_move_player_who_is_away_or_does_not_come_blocks_nobody(room, floor, clock):
    floor.patch(f"tables/{room.other}", {"feeds": room.main})
    room.sit(room.other, "Away", "Deaf", "Third")
    floor.play(room.other, "hold 1")
    clock.wait(minutes=1)
    assert room.step(room.call()["id"], "no_show")["name"] == "Deaf"
    assert room.call()["name"] == "Third"


def test_a_known_player_who_is_seated_past_the_list_leaves_it(room, host):
    host.post("players", {"name": "O'Ejemplo", "number": "AB01"}, 201)
    room.join("ab01", "Other")
    room.sit(room.main, "OEjemplo")
    assert room.listed() == ["Other"]


def test_setup_offers_no_fewer_seats_than_are_taken_or_promised(room, client, page, manager):
    room.join("A", "B", "C")
    room.seat_next(), room.seat_next(), room.call()
    page(manager, "/setup/tables")
    assert 'name="size" type="number" min="3"' in client.get(f"/setup/tables?edit={room.main}").text
