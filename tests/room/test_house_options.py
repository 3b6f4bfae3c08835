"""Tests the house options, the rulings on table errors and the room's own rules, by the API."""

import pytest
from django.test import Client

from floor.audit.audits import catch_up
from floor.models import RuleSetVersion
from floor.proof.verification import check_database
from tests.room.conftest import enter_case
from tests.support import ALL_IN, DEALT, OPENED, RULES, SHOWN, THIRD, WON, cases, pdf_text

BUY_IN = {"min_buy_in": 4000, "max_buy_in": 20_000}
MID_BETTING = f"start_hand; {THIRD} check 2; bet 3 400; call 1;"


@pytest.fixture
def desk(dealer, floor, table):
    """Return a function that plays a script, calls the floor, and gives the claimed call."""

    def call(script, reason=None, table=table):
        dealer.play(table, script)
        opened = dealer.post(f"tables/{table}/calls", {"reason": reason}, 201)
        return floor.post(f"calls/{opened['id']}/claim")

    return call


def rule(floor, call, name, **answers):
    """Make the ruling that the call offers under this name, and return it."""
    (option,) = [one for one in call["options"] if one["name"] == name]
    body = {"reason": "As the rule says", "command": option["command"] | answers}
    return floor.post(f"calls/{call['id']}/ruling", body)["ruling"]


def page(caller, path):
    client = Client()
    client.force_login(caller.person)
    return client.get(path).text


def test_hands_under_the_options_audit_clean(dealer, floor, auditor):
    for case in cases("mexican-poker-house-options")[::15]:
        hand = enter_case(case, dealer, floor)
        catch_up(hand["table"])
        assert hand["net"] == case["expect"]["net"]
        assert auditor.get(f"hands/{hand['id']}/audit")["status"] == "clean"


@pytest.mark.parametrize(("option", "button"), [("highest_seat", 5), ("lowest_seat", 2)])
def test_the_first_button(floor, option, button):
    table = floor.open_table(first_button=option)
    assert floor.play(table, "sit 2; sit 3; sit 5; start_hand")["hand"]["button"] == button


def test_a_table_has_as_many_seats_as_its_game_deals_in(floor, manager, stakes):
    usual, chosen = (
        floor.post("tables", {"name": "Table", "rule_set": stakes} | size, 201)["id"]
        for size in ({}, {"size": 6})
    )
    floor.play(usual, "; ".join(f"sit {seat}" for seat in range(1, 9)))
    assert floor.refused(usual, "start_hand") == (409, "too_many_players")
    manager.patch(f"rule-sets/{stakes}", {"rules": RULES | {"max_players": 8}})
    assert len(floor.play(usual, "start_hand")["hand"]["live"]) == 8
    assert [floor.get(f"tables/{one}")["size"] for one in (usual, chosen)] == [8, 6]


def test_a_rule_set_of_release_0_1_gets_no_new_version_from_the_new_options(manager, stakes):
    version = RuleSetVersion.objects.get()
    RuleSetVersion.objects.create(
        rule_set_id=stakes, version=2, rules=RULES | {"collection": 0}, fees=version.fees,
        by=version.by, at=version.at,
    )  # fmt: skip
    assert len(manager.patch(f"rule-sets/{stakes}", {"name": "Renamed"})["versions"]) == 2
    assert '"&quot;before_street&quot;" selected' in page(manager, f"/setup/games?edit={stakes}")


def test_a_buy_in_is_held_to_the_limits(dealer, floor, audit):
    table = floor.open_table("Table 2", **BUY_IN)
    dealer.play(table, "take_table; sit 1 4000; sit 2 20000; sit 3; add_chips 1 100")
    for script in ("sit 4 3900", "sit 4 20100", "add_chips 2 100", "add_chips 3 20100"):
        answer = dealer.send(table, script).json()
        assert (answer["code"], answer["lifted_by"]) == ("bad_buy_in", "as_played")
    assert dealer.refused(table, "sit 4 100 moved=true") == (403, "forbidden")
    dealer.play(table, f"start_hand; {WON} push")
    assert audit(table) == ("clean", [])
    dealer.play(table, "add_chips 2 100 as_played; next_hand")
    assert audit(table) == ("exceptions", ["stacks"])


def test_a_player_who_is_all_in_may_buy_again_during_the_hand(dealer, floor):
    table = floor.open_table(min_buy_in=500, max_buy_in=10_000)
    dealer.play(table, f"take_table; sit 1 500; sit 2 10000; start_hand; {ALL_IN}")
    assert dealer.refused(table, "add_chips 1 400") == (409, "bad_buy_in")
    assert dealer.play(table, "add_chips 1 10000")["seats"][0]["added"] == 10_000


def test_a_player_who_is_moved_keeps_any_stack(floor, host):
    table = floor.open_table(**BUY_IN)
    floor.play(table, "sit 1 4000; set_stack 1 90000")
    host.post(f"tables/{table}/moves", {"seat": 1, "to_table": table, "to_seat": 2})
    assert floor.get(f"tables/{table}")["seats"][0]["stack"] == 90_000


def test_the_approval_number_is_on_the_reports(clock, floor, auditor):
    table = floor.open_table(approval_number="GEGA-000000")
    hand = floor.play(table, "sit 1; sit 2; next_hand")["hand"]["id"]
    for path in (f"hands/{hand}/report.pdf", "report.pdf?day=2026-06-10"):
        assert "GEGA-000000" in pdf_text(auditor.get(path).content)


def test_the_rule_book_and_the_rulings_follow_the_table(desk, floor):
    options = {"turn_up": "in_turn", "heads_up_cap": True, "premature_card": "reshuffled"}
    table = floor.open_table("Table 2", **options, **BUY_IN)
    usual, own = (page(floor, f"/floor/rules{query}") for query in ("", f"?table={table}"))
    for words in ("up or down?", "even heads-up", "shuffled into the stub", "<strong>$40</strong>"):
        assert (words in own, words in usual) == (True, False)
    assert ("adds at least" in own, "adds at least" in usual) == (False, True)
    script = f"take_table; sit 1; sit 2; sit 3; {MID_BETTING} stray_card premature 5d"
    ruling = rule(floor, desk(script, table=table), "does_not_play_premature")
    assert "shuffled into the stub" in ruling["rule_text"]


@pytest.mark.parametrize("reason", [None, "out_of_sequence", "stray_card"])
def test_a_premature_card_is_recorded_and_its_rule_comes_first(desk, dealer, floor, table, reason):
    call = desk(f"{MID_BETTING} stray_card premature 5d 1", reason)
    first = call["options"][0]
    assert (first["name"], first["rule"]["id"]) == ("does_not_play_premature", "premature_card")
    assert "five of diamonds before the betting is over" in first["facts"][0]
    assert first["preview"]["next"] == "Seat 2 to act: $4 to call"
    assert rule(floor, call, first["name"])["label"] == "Card dealt too early"
    assert dealer.play(table, "call 2")["hand"]["out_of_play"] == ["5d"]


@pytest.mark.parametrize(
    ("script", "reason", "name", "cited", "phase"),
    [
        (MID_BETTING, "stray_card", "stray_card_premature", "premature_card", "betting"),
        (f"start_hand; {OPENED}", "stray_card", "stray_card_boxed", "boxed_card", "dealing"),
        (f"start_hand; {DEALT}", "stray_card", "stray_card_extra", "extra_card", "betting"),
        (f"start_hand; {DEALT}", "stray_card", "stray_card_wrong_seat", "wrong_seat", "betting"),
        ("start_hand;" + "stray_card boxed;" * 2, None, "void_boxed", "boxed_card", "void"),
        ("start_hand;" + "stray_card extra;" * 2, None, "misdeal_extra", "extra_card", "misdeal"),
        (MID_BETTING + "string_raise 2", None, "call_stands", "string_raise", "dealing"),
        (f"start_hand; {DEALT}", "wrong_button", "wrong_button", "wrong_button", "misdeal"),
        (f"start_hand; {THIRD}", "wrong_button", "wrong_button", "wrong_button", "betting"),
        (f"start_hand; {THIRD}", "burn_error", "burn_error_0", "burn_error", "dealing"),
        (MID_BETTING, "burn_error", "burn_error_2", "burn_error", "betting"),
        (MID_BETTING, "unclear_bet", "string_raise", "string_raise", "dealing"),
        (MID_BETTING + "bet 2 800", "unclear_bet", "large_chip_instead", "large_chip", "dealing"),
    ],
)
def test_each_error_has_an_option_with_facts_and_a_preview(
    desk, dealer, floor, auditor, table, audit, script, reason, name, cited, phase
):
    call = desk(script, reason)
    (option,) = [one for one in call["options"] if one["name"] == name]
    assert option["relevant"]
    assert option["facts"]
    ruling = rule(floor, call, name)
    assert ruling["rule"] == cited
    hand = dealer.get(f"tables/{table}")["hand"]
    assert (hand["phase"], hand["prompt"]) == (phase, option["preview"]["next"])
    if hand["ended_at"] is None:
        dealer.play(table, "mucked 1; mucked 3; push")
    assert audit() == ("clean", [])
    assert ruling["rule_text"] in pdf_text(auditor.get(f"hands/{hand['id']}/report.pdf").content)
    assert [*check_database()] == []


@pytest.mark.parametrize(
    ("script", "reason", "name"),
    [
        (f"start_hand; {THIRD}", "burn_error", "burn_error_0"),
        (MID_BETTING, "unclear_bet", "string_raise"),
        (MID_BETTING, "unclear_bet", "large_chip"),
    ],
)
def test_a_ruling_on_an_error_applies_once_and_an_appeal_takes_it_back(
    desk, dealer, floor, manager, table, script, reason, name
):
    call = desk(script, reason)
    before = dealer.get(f"tables/{table}")["hand"]["seats"]
    ruling = rule(floor, call, name)
    assert dealer.get(f"tables/{table}")["hand"]["seats"] != before

    second = dealer.post(f"tables/{table}/calls", {"reason": reason}, 201)["id"]
    manager.post(f"calls/{second}/claim")
    command = next(one["command"] for one in call["options"] if one["name"] == name)
    again = manager.post(f"calls/{second}/ruling", {"reason": "Again", "command": command}, 409)
    assert again["code"] == "stale"

    appeal = floor.post(f"rulings/{ruling['id']}/appeal", {"reason": "Not so"}, 201)
    rule(manager, manager.post(f"calls/{appeal['id']}/claim"), "take_back")
    assert dealer.get(f"tables/{table}")["hand"]["seats"] == before


def test_the_raiser_comes_before_the_seat_that_has_yet_to_act(desk):
    call = desk(f"start_hand; {THIRD} bet 2 400; bet 3 800", "unclear_bet")
    assert [option["seat"] for option in call["options"] if option["relevant"]] == [
        3,
        3,
        1,
        1,
        None,
    ]


def test_a_program_can_still_fold_for_a_player_who_has_stood_up(dealer, table):
    assert dealer.play(table, f"start_hand; {THIRD} stand 2; fold 2")["hand"]["live"] == [1, 3]


def test_the_floor_decides_whether_found_chips_played(desk, dealer, floor, table, audit):
    setup = "stand 3; set_stack 1 600; move_button 2; start_hand;"
    call = desk(f"{setup} {ALL_IN} {SHOWN} set_stack 1 500")
    assert [one["name"] for one in call["options"][:2]] == ["chips_do_not_play", "chips_play"]
    assert call["options"][1]["preview"]["scores"] == ["Seat 1 puts in $5", "Seat 2 puts in $5"]
    assert dealer.refused(table, 'found_chips 1 played=true reason="x"') == (403, "forbidden")
    rule(floor, call, "chips_play")
    assert dealer.play(table, "push")["hand"]["stacks"] == {"1": 0, "2": 10_900}
    assert audit() == ("clean", [])


def test_the_floor_corrects_the_button_for_the_new_hand(desk, dealer, floor, table, audit):
    call = desk(f"start_hand; {WON} push", "wrong_button")
    preview = floor.post(
        f"calls/{call['id']}/preview", {"command": {"type": "move_button", "seat": 3}}
    )
    assert preview["next"] == "Seat 3 has the button next"
    assert rule(floor, call, "move_button", seat=3)["label"] == "Button corrected"
    assert dealer.play(table, f"start_hand; {WON} push")["hand"]["button"] == 3
    assert audit() == ("clean", [])


@pytest.mark.parametrize(
    ("reason", "answers", "cited"),
    [
        ("stray_card", [0], "premature_card"),
        ("stray_card", [1, 0], "boxed_card"),
        ("stray_card", [2, 0], "extra_card"),
        ("stray_card", [3], "wrong_seat"),
        ("wrong_button", [0, 1], "wrong_button"),
        ("burn_error", [1], "burn_error"),
        ("unclear_bet", [0, 1], "string_raise"),
        ("unclear_bet", [1, 1], "large_chip"),
        ("player_left", [1], "abandoned"),
    ],
)
def test_a_one_touch_table_has_questions_for_each_error(desk, floor, table, reason, answers, cited):
    floor.patch(f"tables/{table}", {"recording": "summary"})
    call = desk('note text="Trouble"', reason)
    step = call["guide"]
    for answer in (*step["start"], *answers):
        step = step["answers"][answer]
    body = {"reason": "As the rule says", "command": step["option"]["command"]}
    assert floor.post(f"calls/{call['id']}/ruling", body)["ruling"]["rule"] == cited


def test_a_rule_of_the_rooms_own(desk, floor, manager):
    words = {"chapter": "room", "english": "No <phones>.", "spanish": "Sin teléfonos."}
    assert manager.post("house-rules", words, 201) == {
        "chapter": "room",
        "rule": "house_1",
        "version": 1,
    }
    assert "No &lt;phones&gt;." in page(floor, "/floor/rules")
    spanish = floor.request("GET", "games", **{"Accept-Language": "es"}).json()["results"]
    assert {game["rule_book"][-1]["text"] for game in spanish} == {"Sin teléfonos."}
    ruling = rule(floor, desk("start_hand"), "house_1")
    assert (ruling["label"], ruling["rule_text"]) == ("House rule applied", "No <phones>.")

    withdrawn = {"chapter": "room", "rule": "house_1", "english": ""}
    assert manager.post("wordings", withdrawn, 201)["version"] == 2
    assert "phones" not in page(floor, "/floor/rules")
    assert "house_1" not in [
        option["name"] for option in desk("finish_as_summary; start_hand")["options"]
    ]
    assert manager.post("house-rules", words | {"chapter": "cassino"}, 201)["rule"] == "house_2"
    for wrong in ({"chapter": "bridge"}, {"english": " ", "spanish": ""}, {"english": ""}):
        manager.post("house-rules", words | wrong, 400)


@pytest.mark.parametrize(
    ("game", "layout", "move"),
    [("knights_templar", "3o", "draw {}"), ("cassino", "2c,5d,9h,Ks", "trail {} Jc")],
)
def test_the_others_play_on_when_a_player_stands_up(dealer, floor, audit, game, layout, move):
    table = floor.open_table("Table 2", game=game)
    dealer.play(
        table, f"take_table; sit 1; sit 2; sit 3; move_button 3; start_hand; layout {layout}"
    )
    assert dealer.play(table, "stand 1")["hand"]["to_act"] == 2
    assert dealer.refused(table, "undo_tap") == (403, "forbidden")
    assert dealer.refused(table, f"{move.format(1)} as_played") == (409, "hand_not_live")
    assert floor.play(table, 'foul 1 reason="Left"')["hand"]["to_act"] == 2
    assert dealer.play(table, move.format(2))["hand"]["to_act"] == 3
    assert floor.play(table, 'foul 3 reason="Marked"')["hand"]["phase"] == "complete"
    assert audit(table) == ("clean", [])
