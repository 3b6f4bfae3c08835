"""Tests that no undo, retraction, note or guess gets past the audit, and that honest hands do."""

import json

import pytest

from floor.proof.verification import check_database
from tables.db.idempotency import IdempotentRequest
from tests.support import ALL_IN, DEALT, OPENED, SHOWDOWN, SHOWN, TABLED, WON, commands, pdf_text

# Seat 2 wins with a pair of kings.
ALL_SHOWN = f"start_hand; {SHOWDOWN} show 2 Kh; show 3 7h; show 1 As;"
KNOWN = DEALT.replace("1 ??", "1 As")
HEADS_UP = "stand 3; set_stack 1 600; move_button 2; start_hand;"
RUN_OUT = "deal 1 5d; deal 2 5h; deal 1 Jd; deal 2 4d;"
SUSPECT = ("exceptions", ["corrections"])
CLEAN = ("clean", [])


def claim(dealer, floor, table):
    call = dealer.post(f"tables/{table}/calls", {}, 201)["id"]
    floor.post(f"calls/{call}/claim")
    return call


def detail_of(auditor, hand, code):
    checks = auditor.get(f"hands/{hand}/audit")["checks"]
    return next(check["detail"] for check in checks if check["code"] == code)


@pytest.mark.parametrize(
    "script",
    [
        f"{ALL_SHOWN} push; retract; correct_card 2 1 2d; push",
        f"{ALL_SHOWN} correct_card 1 2 Ad; push",
        f"{ALL_SHOWN} undo 3; show 2 2d; show 3 7h; show 1 As; push",
        f"{ALL_SHOWN} push; retract; undo 6; bet 2 800; call 3; call 1;"
        "show 2 Kh; show 3 7h; show 1 As; push",
        f"{ALL_SHOWN} undo 2; undo; show 2 2d; show 3 7h; show 1 As; push",
        f"{ALL_SHOWN} push; retract; finish_as_summary",
        f"{HEADS_UP} {TABLED} {RUN_OUT} correct_card 1 5 Ad; {SHOWN} push",
        f"{HEADS_UP} {TABLED} correct_card 1 3 Ad; {RUN_OUT} {SHOWN} push",
        f"start_hand; {SHOWDOWN} fold 1; show 3 Qs; undo; show 2 Kh; correct_card 2 1 Ah;"
        "show 3 Qs; push",
        f"start_hand; {SHOWDOWN} fold 1; player_exposed 3 Qs; show 2 Kh; correct_card 2 1 Ah;"
        "show 3 Qs; push",
        f"{ALL_SHOWN} undo 6; finish_as_summary winner=1",
        f'{ALL_SHOWN} push paid={{"1":1500}}; retract; push',
        f"start_hand; {SHOWDOWN} show 2 Kh; correct_card 2 2 Qs; show 3 7h; show 1 As; push",
        f"start_hand; {SHOWDOWN} show 2 Kh; undo; undo 3; bet 2 800; call 3; fold 1;"
        "show 2 Kh; fold 3; push",
    ],
)
def test_a_correction_that_changes_the_payout_is_an_exception(dealer, table, audit, script):
    dealer.play(table, script)
    assert audit() == SUSPECT


def test_the_finding_says_who_gained(dealer, auditor, table, audit):
    view = dealer.play(table, f"{ALL_SHOWN} push; retract; correct_card 2 1 2d; push")
    audit()
    assert "seat 1 gained $15" in detail_of(auditor, view["hand"]["id"], "corrections")


@pytest.mark.parametrize(
    "script",
    [
        f"{ALL_SHOWN} push; retract; correct_card 3 1 7d; push",
        f"{ALL_SHOWN} undo; show 1 Ac; push",
        f"{HEADS_UP} {TABLED} correct_card 1 3 2d; {RUN_OUT} {SHOWN} push",
        f"start_hand; {DEALT} undo; deal 3 Qs; finish_as_summary; retract;"
        "bet 2 400; fold 3; fold 1; push",
        f"start_hand; {SHOWDOWN} show 2 2d; correct_card 2 1 Kh; show 3 7h; show 1 As; push",
        f"start_hand; {WON} push; retract; undo 2; bet 3 800; fold 1; fold 2; push",
        f"start_hand; {DEALT} flashed 1; bet 2 400; fold 3; finish_as_summary; demand_show 1;"
        "retract; undo; bet 3 800; fold 1; fold 2; push",
        f"start_hand; {KNOWN} bet 2 400; fold 3; fold 1; push; retract; push",
    ],
)
def test_an_honest_correction_is_clean(dealer, table, audit, script):
    dealer.play(table, script)
    assert audit() == CLEAN


def test_a_hand_that_plays_without_its_player_may_be_shown_again(dealer, table, audit):
    dealer.play(table, f"stand 3; set_stack 1 600; move_button 2; start_hand; {ALL_IN}")
    dealer.play(table, "abandoned 1; show 2 Kh; show 1 Ad; undo; show 1 As; push")
    assert audit() == CLEAN


def test_a_hand_that_was_shown_cannot_be_given_up_by_leaving(dealer, table, audit):
    dealer.play(table, f"start_hand; {SHOWDOWN} show 2 Kh; undo; abandoned 2; fold 3; push")
    assert "irregularities" in audit()[1]


def test_the_floor_may_correct_a_shown_card(dealer, floor, table, audit):
    dealer.play(table, f"{ALL_SHOWN} undo; show 1 Ac")
    (command,) = commands("correct_card 2 1 2d")
    ruling = {"reason": "Misread", "command": command}
    floor.post(f"calls/{claim(dealer, floor, table)}/ruling", ruling)
    assert dealer.play(table, "push")["hand"]["net"]["1"] > 0
    assert audit() == CLEAN


def test_a_correction_that_the_floor_sends_with_a_reason_is_a_ruling(dealer, floor, table, audit):
    dealer.play(table, f"{ALL_SHOWN} push")
    floor.play(table, 'retract; correct_card 2 1 2d reason="Misread"; push')
    assert floor.get("rulings")["results"][0]["label"] == "Correct a card"
    assert audit() == CLEAN


def test_a_summary_cannot_give_a_shown_pot_to_the_loser(dealer, table, audit):
    dealer.play(table, f"{ALL_SHOWN} finish_as_summary winner=1")
    assert audit() == ("exceptions", ["winner"])


@pytest.mark.parametrize(
    ("ending", "then"),
    [
        ("finish_as_summary", "bet 2 400; fold 3; fold 1; push"),
        ("correct_card 1 1 ??; finish_as_summary", "bet 2 400; fold 3; fold 1; push"),
        (f"undo 6; {DEALT} finish_as_summary", "bet 2 400; fold 3; fold 1; push"),
        ("bet 2 400; fold 3; fold 1; push", "undo; call 1; abandoned 1; push"),
    ],
)
def test_reopening_a_hand_whose_down_cards_were_readable(dealer, floor, table, audit, ending, then):
    dealer.play(table, f"start_hand; {KNOWN}")
    floor.play(table, ending)
    assert "As" in json.dumps(floor.get(f"tables/{table}/events"))
    floor.play(table, "retract")
    dealer.play(table, then)
    assert audit() == SUSPECT


def test_chips_bought_by_an_all_in_player_are_not_found_chips(dealer, table, audit):
    dealer.play(table, HEADS_UP + ALL_IN + SHOWN)
    dealer.play(table, "add_chips 1 5000; set_stack 1 5000; push")
    assert audit() == CLEAN


def test_an_illegal_move_kept_as_a_note(dealer, floor, auditor, audit):
    templar = floor.open_table("Table 2", game="knights_templar")
    dealer.play(templar, "take_table; sit 1; sit 2; move_button 2; start_hand; layout 3o")
    assert dealer.refused(templar, "play 1 5c") == (409, "does_not_match")
    note = {"type": "note", "text": 'Refused (does_not_match), and played on: [{"cards":["5c"]}]'}
    moves = "play 1 4o; draw 2; play 1 5o; draw 2; play 1 6o; draw 2; play 1 11o"
    hand = dealer.play(templar, [note, *commands(moves)])["hand"]["id"]
    assert audit(templar) == SUSPECT
    assert "Every card matched" not in pdf_text(auditor.get(f"hands/{hand}/report.pdf").content)


@pytest.mark.parametrize(("last", "expected"), [("play 1 11o", CLEAN), ("abandoned 1", SUSPECT)])
def test_a_win_that_is_retracted_and_goes_to_another(dealer, floor, audit, last, expected):
    templar = floor.open_table("Table 2", game="knights_templar")
    dealer.play(templar, "take_table; sit 1; sit 2; move_button 2; start_hand; layout 3o")
    moves = "play 1 4o; draw 2; play 1 5o; draw 2; play 1 6o; draw 2; play 1 11o"
    dealer.play(templar, f"{moves}; retract; {last}")
    assert audit(templar) == expected


@pytest.mark.parametrize(
    "guess",
    [
        "player_exposed 1 {}",
        "dealer_exposed 1 {}",
        "turn_up 1 {}",
        "deal 1 {}",
        "correct_card 2 2 {}",
        "stray_card boxed {}",
        'out_of_sequence 3 cards={{"2":"{}"}}',
    ],
)
def test_a_preview_is_the_same_for_the_true_card_and_for_another(dealer, floor, table, guess):
    dealer.play(table, f"start_hand; {OPENED.replace('1 ??', '1 As')}")
    path = f"calls/{claim(dealer, floor, table)}/preview"
    true, other = (
        floor.post(path, {"command": commands(guess.format(card))[0]}) for card in ("As", "Ks")
    )
    assert true == other
    # The previews have left no trace in the hand that the server has cached.
    (wrong,) = commands('player_exposed 1 Ks reason="preview"')
    assert dealer.refused(table, wrong) == (409, "card_mismatch")


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("player_exposed 1 Ks", 409),
        ("stray_card boxed As", 409),
        ("player_exposed 1 As; check 3", 409),
        ("correct_card 2 2 Ks; check 3", 409),
        ('player_exposed 1 As; void reason="no"', 403),
    ],
)
def test_a_failed_request_that_tried_a_down_card_is_seen(
    dealer, auditor, table, audit, script, status
):
    before = dealer.play(table, f"start_hand; {KNOWN}")
    assert dealer.send(table, {"commands": commands(script)}).status_code == status
    assert dealer.get(f"tables/{table}") == before
    dealer.play(table, "bet 2 400; fold 3; fold 1; push")
    assert audit() == SUSPECT
    report = pdf_text(auditor.get(f"hands/{before['hand']['id']}/report.pdf").content)
    assert "tried a card against the down cards, and failed" in report
    assert [*check_database()] == []


def test_a_ruling_that_fails_after_trying_a_down_card_is_seen(dealer, floor, table, audit):
    dealer.play(table, f"start_hand; {KNOWN}")
    command = {"type": "player_exposed", "seat": 1, "card": "As", "rule": "no such rule"}
    floor.post(
        f"calls/{claim(dealer, floor, table)}/ruling", {"reason": "?", "command": command}, 400
    )
    dealer.play(table, "bet 2 400; fold 3; fold 1; push")
    assert audit() == SUSPECT


def test_a_slip_with_a_card_that_its_player_exposed_is_only_listed(dealer, auditor, table, audit):
    hand = dealer.play(table, f"start_hand; {SHOWDOWN} player_exposed 1 As")["hand"]["id"]
    assert dealer.refused(table, "show 2 As") == (409, "duplicate_card")
    dealer.play(table, "show 2 Kh; show 3 7h; show 1 As; push")
    assert audit() == CLEAN
    assert detail_of(auditor, hand, "corrections") == "Refused cards: 1."


def test_a_refusal_for_what_anybody_can_see_tells_nothing(dealer, table, audit):
    dealer.play(table, f"start_hand; {OPENED.replace('1 ??', '1 As')}")
    assert dealer.refused(table, "deal 1 Kd") == (409, "duplicate_card")
    answers = [dealer.send(table, f"deal 2 {card}").json() for card in ("As", "Ks")]
    assert answers[0] == answers[1]
    dealer.play(table, "mucked 1; mucked 3; push")
    assert audit() == CLEAN


KEPT = [
    {"type": "unapplied", "code": "stale", "entries": [{"commands": commands("deal 1 As")}]},
    {"type": "note", "text": 'Refused (wrong_phase), and played on: [{"card":"As"}]'},
]


@pytest.mark.parametrize("kept", KEPT)
def test_a_refused_card_is_hidden_while_the_hand_runs(dealer, floor, table, kept):
    hand = dealer.play(table, [kept, *commands("start_hand"), kept])["hand"]["id"]
    assert "As" not in json.dumps(floor.get(f"tables/{table}/events"))
    assert '"As"' not in pdf_text(floor.get(f"hands/{hand}/report.pdf").content)
    dealer.play(table, f"{WON} push; start_hand")
    assert json.dumps(floor.get(f"tables/{table}/events")).count("As") == 2


@pytest.mark.parametrize("kept", KEPT)
def test_a_room_that_forbids_live_cards_stores_none(dealer, floor, manager, table, kept):
    manager.patch("room", {"cards_live": False})
    dealer.play(table, [kept])
    stored = floor.get(f"tables/{table}/events")["results"][-1]["command"]
    assert stored == json.loads(json.dumps(kept).replace("As", "??"))


def test_two_people_with_one_key_both_get_their_command(dealer, floor, table):
    for sender in (dealer, floor, dealer, floor):
        assert sender.send(table, "add_chips 1 500", key="same").status_code == 200
    assert floor.get(f"tables/{table}")["seats"][0]["stack"] == 11_000


def test_a_key_that_release_0_1_answered_is_still_a_retry(dealer, table):
    (body,) = commands("add_chips 1 500")
    IdempotentRequest(f"table {table}", "old", body).store_outcome({"made": None})
    assert dealer.send(table, body, key="old").json()["seats"][0]["stack"] == 10_000
