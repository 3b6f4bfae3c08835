"""Plant each kind of fault in clean play, and test that only its own audit check fails."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from dealing import game
from dealing.mexican_poker import out_of_sequence
from dealing.poker.engine import cards, endings, pots, results, turn
from floor import table_commands
from floor.audit.audits import catch_up
from floor.models import Audit
from tables.command_request import CommandRequest
from tables.entries import Author
from tables.models import Hand
from tables.policy import decider
from tables.state import table_state
from tests.room.conftest import enter_case
from tests.room.tampering import alter_entry
from tests.support import DEALT, FIFTH, OPENED, SHOWDOWN, THIRD, WON, cases

HAND = f"start_hand; {WON} push;"
SHOWN = f"{SHOWDOWN} show 2 Ks; show 3 Ah; show 1 6d;"
SPLIT = (
    "deal 1 ??; deal 2 ??; deal 3 ??; deal 1 Kc; deal 2 Kd; deal 3 2h; bet 1 400; call 2; fold 3;"
    "deal 1 2c; deal 2 2d; check 1; check 2; deal 1 4c; deal 2 4d; check 1; check 2;"
    "deal 1 6s; deal 2 6h; check 1; check 2; show 1 Jc; show 2 Jd;"
)
SECOND = "start_hand; deal 2 ??; deal 3 ??; deal 1 ??; deal 2 Kd; deal 3 Qh; deal 1 7c;"
SECOND += "bet 2 400; fold 3; fold 1; push;"


@pytest.mark.parametrize(
    ("script", "status"),
    [
        (f"start_hand; {WON}", "pending"),
        (HAND, "clean"),
        (f"start_hand; {SPLIT} push", "clean"),
        (f"{HAND} add_chips 1 500; set_stack 2 9000; {SECOND}", "clean"),
        (f"start_hand; add_chips 3 700; {WON} push; {SECOND}", "clean"),
        (f"start_hand; set_stack 1 500; {WON} undo; fold 1; push; retract; push", "clean"),
        ("next_hand; sit 4; sit_out 2; next_hand; next_hand; stand 3; next_hand", "partial"),
        (f"start_hand; {THIRD} finish_as_summary", "partial"),
    ],
)
def test_ordinary_play_raises_no_exception(dealer, table, audit, script, status):
    dealer.play(table, script)
    assert audit() == (status, [])
    assert not Audit.objects.filter(status="exceptions").exists()


def test_a_sample_of_the_cases_audits_clean(dealer, floor):
    """This sends a sample through the API. tests/dealing runs the game's checks on every case."""
    for case in cases("mexican-poker-play")[::15]:
        catch_up(enter_case(case, dealer, floor)["table"])
    assert [*Audit.objects.values_list("status", flat=True)] == ["clean"] * 40


@pytest.mark.parametrize(
    ("check", "script"),
    [
        ("deal", "start_hand; deal 2 ?? as_played; finish_as_summary"),
        ("deal", "start_hand; deal 1 ??; deal 2 ??; deal 3 ??; deal 1 7c; deal 2 Kd;"
                 "bet 2 400 as_played; fold 1; push"),
        ("opening", f"start_hand; {DEALT} check 2 as_played; finish_as_summary"),
        ("opening", f"start_hand; {DEALT} bet 3 400 as_played; fold 2; fold 1; push"),
        ("opening", f"start_hand; {DEALT} bet 2 500 as_played; fold 3; fold 1; push"),
        ("betting", f"start_hand; {DEALT} bet 2 400; fold 1 as_played; fold 3; push"),
        ("betting", f"start_hand; {DEALT} bet 2 400; bet 3 900 as_played; fold 1; fold 2; push"),
        ("betting", f"start_hand; {DEALT} bet 2 400; bet 3 800; bet 1 1200; bet 2 1600;"
                    "bet 3 2000 as_played; fold 1; fold 2; push"),
        ("winner", f'start_hand; {SHOWN} push paid={{"3":1500}}'),
        ("pots", f'start_hand; {SPLIT} push paid={{"1":500,"2":600}}'),
        ("button", "next_hand; move_button 3; next_hand"),
        ("irregularities", f"start_hand; {DEALT} bet 2 400; indicated 3 call; mucked 3;"
                           "fold 1; push"),
        ("corrections", f"start_hand; {DEALT} {'bet 2 400; undo;' * 6} finish_as_summary"),
        ("corrections", f"start_hand; {FIFTH} undo 24; {WON} push"),
        ("corrections", f"{HAND} retract; push; retract; push"),
    ],
)  # fmt: skip
def test_a_fault_in_play_fails_only_its_own_check(dealer, table, audit, check, script):
    dealer.play(table, script)
    assert audit() == ("exceptions", [check])


@pytest.mark.parametrize(
    ("failed", "script", "ruling"),
    [
        ([], f"start_hand; {DEALT}", 'misdeal reason="boxed"'),
        ([], "next_hand", "move_button 3; next_hand"),
        (["irregularities"], f"start_hand; {OPENED}", 'misdeal override reason="late"'),
        (["corrections"], HAND, 'retract; void reason="gone"'),
        (
            ["rulings"],
            f"start_hand; {DEALT}",
            'foul 1 reason="x"; take_table; bet 2 400; fold 3; push',
        ),
    ],
)
def test_only_an_irregular_floor_action_fails_a_check(
    dealer, floor, table, audit, failed, script, ruling
):
    dealer.play(table, script)
    floor.play(table, ruling)
    assert audit()[1] == failed


def test_a_held_pot_is_judged_once_it_is_released(dealer, floor, table, audit):
    dealer.play(table, f"start_hand; {SHOWN}")
    hand = floor.play(table, 'hold_pot reason="camera"')["hand"]["id"]
    assert audit() == ("clean", [])
    release = {"reason": "by the video", "amounts": {"held": -1500, "3": 1500}}
    floor.post(f"hands/{hand}/adjustments", release, 201)
    assert audit() == ("exceptions", ["winner"])


def test_a_misdeal_at_a_summary_table_is_not_clean(dealer, floor):
    table = floor.open_table(recording="summary")
    floor.play(table, 'sit 1; sit 2; start_hand; misdeal reason="boxed"')
    catch_up(table)
    assert Audit.objects.get().status == "partial"


def test_an_entry_over_fifteen_minutes_late_is_an_exception(clock, dealer, table, audit):
    for minutes, verdict in [(14, ("partial", [])), (16, ("exceptions", ["corrections"]))]:
        touched = clock.now - timedelta(minutes=minutes)
        dealer.send(table, {"type": "next_hand", "device_at": touched.isoformat()})
        assert audit() == verdict


def test_a_ruling_without_authority_or_a_reason_is_an_exception(
    dealer, relief, floor, table, audit, monkeypatch
):
    monkeypatch.setattr(
        "tables.history.writer.authorize", lambda _, command, __: command.floor_only
    )
    for who, reason in [(relief.person.pk, "I may not"), (floor.person.pk, "")]:
        dealer.play(table, "start_hand")
        body = {"type": "misdeal", "reason": reason}
        table_commands.send(
            table, CommandRequest.from_body(body), author=Author(who, "test", floor=who)
        )
        assert audit() == ("exceptions", ["rulings"])


def all_to_seat_1(hand, pot):
    return replace(pot, shares={1: pot.amount})


@pytest.mark.parametrize(
    ("check", "bug", "script"),
    [
        ("deck", (cards, "check_card", lambda hand, *_, **__: hand.known),
         HAND.replace("3 Qh", "3 7c")),
        ("opening", (turn, "_high_card", lambda seat: seat.place),
         f"start_hand; {DEALT} bet 3 400; fold 1; fold 2; push"),
        ("winner", (pots, "_award", all_to_seat_1), f"start_hand; {SHOWN} push"),
        ("pots", (pots, "_winners", lambda *_: [2, 1]), f"start_hand; {SPLIT} push"),
        ("stacks", (table_state, "total", lambda stack, added: 9900), HAND + SECOND),
        ("button", (game, "first_from", lambda seat, seats: 3), HAND * 2),
    ],
)  # fmt: skip
def test_the_audit_finds_an_engine_bug_that_replay_would_repeat(
    dealer, table, audit, monkeypatch, check, bug, script
):
    monkeypatch.setattr(*bug)
    dealer.play(table, script)
    assert audit() == ("exceptions", [check])


def test_the_audit_finds_an_engine_that_loses_chips(dealer, table, audit, monkeypatch):
    monkeypatch.setattr(endings, "uncalled", lambda paid: {})
    dealer.play(table, HAND)
    assert audit() == ("exceptions", ["pots", "money"])


def test_the_audit_finds_an_engine_that_takes_the_wrong_collection(
    dealer, table, audit, monkeypatch
):
    def greedy(hand):
        keys = results.result(hand)
        return keys | {"house": 400, "net": {**keys["net"], "1": -200}} if "net" in keys else keys

    monkeypatch.setattr(type(decider.GAMES["mexican_poker"]), "result", staticmethod(greedy))
    dealer.play(table, "next_hand")
    assert audit() == ("exceptions", ["collection"])


def test_the_audit_finds_an_engine_that_withholds_a_remedy(
    dealer, floor, table, audit, monkeypatch
):
    monkeypatch.setattr(out_of_sequence, "_cancel_betting", lambda hand, street: None)
    dealer.play(table, f"start_hand; {THIRD}")
    floor.play(table, 'out_of_sequence 3 cards={"1":"2d"} reason="skipped"')
    dealer.play(table, "bet 2 400; fold 3; fold 1; push")
    assert audit() == ("exceptions", ["irregularities"])


def test_an_engine_fix_raises_an_exception_and_leaves_the_stored_result(
    dealer, table, audit, monkeypatch
):
    with monkeypatch.context() as old_engine:
        old_engine.setattr(pots, "_award", all_to_seat_1)
        recorded = dealer.play(table, HAND)["hand"]
    assert audit() == ("exceptions", ["winner", "result"])
    assert dealer.get(f"hands/{recorded['id']}")["net"] == {"1": 100, "2": -200, "3": -200}


@pytest.mark.parametrize("rehash", [False, True])
def test_an_altered_entry_fails_the_chain_check(dealer, table, audit, rehash):
    dealer.play(table, HAND)
    alter_entry(table, '"device":"token', '"device":"tablet', rehash=rehash)
    assert audit() == ("exceptions", ["chain"])


def test_an_altered_stored_result_fails_the_result_check(dealer, table, audit):
    dealer.play(table, HAND)
    Hand.objects.update(result=Hand.objects.get().result | {"house": 0})
    assert audit() == ("exceptions", ["result"])


def test_a_recount_is_listed(dealer, table, audit):
    dealer.play(table, f"set_stack 1 9700; start_hand; set_stack 2 500; undo; {WON} push")
    assert audit() == ("clean", [])
    (stacks,) = (check for check in Audit.objects.get().checks if check["code"] == "stacks")
    assert stacks["detail"] == "Seat 1 was recounted from $100 to $97 (-$3)."
