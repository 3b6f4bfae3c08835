"""Tests where the button and the blinds go at a table, as players come, go and sit out."""

import pytest

from floor.proof.verification import check_database
from tests.room.conftest import Tablet


@pytest.fixture
def open_table(dealer, floor):
    def open_with(*seats, recording="full", **rules):
        table = floor.open_table(game="holdem", recording=recording, **rules)
        dealer.play(table, "take_table;" + "".join(f"sit {seat} 10000;" for seat in seats))
        return table

    yield open_with
    assert list(check_database()) == []


@pytest.fixture
def table(open_table):
    """Open a table whose first hand has the button on seat 9, and the blinds on seats 1 and 3."""
    return open_table(1, 3, 5, 7, 9)


@pytest.fixture
def deal(dealer, audit):
    def play_a_hand(table, before=""):
        """Fold a hand around. Return its button, and what each seat had put in at its start."""
        hand = dealer.play(table, f"{before}; start_hand")["hand"]
        posted = {seat["seat"]: seat["paid"] for seat in hand["seats"]}
        hand = dealer.play(table, "deal_down")["hand"]
        while hand["phase"] == "betting":
            hand = dealer.play(table, f"fold {hand['to_act']}")["hand"]
        dealer.play(table, "push")
        assert audit(table) == ("clean", [])
        return hand["button"], posted

    return play_a_hand


def blinds(dealt):
    button, posted = dealt
    return button, {seat: amount for seat, amount in posted.items() if amount}


def test_the_blinds_go_around(table, deal):
    assert [blinds(deal(table)) for _ in range(3)] == [
        (9, {1: 100, 3: 200}),
        (1, {3: 100, 5: 200}),
        (3, {5: 100, 7: 200}),
    ]


def test_the_button_is_dead_after_the_small_blind_leaves(table, deal):
    deal(table)
    assert blinds(deal(table, "stand 1")) == (1, {3: 100, 5: 200})


def test_the_small_blind_and_then_the_button_are_dead_after_the_big_blind_leaves(table, deal):
    deal(table)
    assert blinds(deal(table, "stand 3")) == (1, {5: 200})
    assert blinds(deal(table)) == (3, {5: 100, 7: 200})


def test_a_player_who_missed_both_blinds_posts_them(table, deal, dealer, manager):
    tablet = Tablet(table, dealer, manager)
    deal(table)
    dealer.play(table, "sit_out 5")
    assert tablet.screen["notes"] == ["Seat 5 can sit in now, for the big blind."]
    assert blinds(deal(table)) == (1, {3: 100, 7: 200})
    deal(table)
    assert tablet.screen["notes"] == ["Missed both blinds: seat 5."]
    dealer.play(table, "sit_in 5")
    assert tablet.screen["notes"] == ["Seat 5 posts $2.", "Seat 5 posts $1 dead."]
    assert blinds(deal(table)) == (7, {9: 100, 1: 200, 5: 300})
    assert blinds(deal(table)) == (9, {1: 100, 3: 200})


def test_a_player_who_waits_for_the_big_blind_posts_nothing_more(table, deal):
    deal(table)
    deal(table, "sit_out 5")
    for _ in range(3):
        deal(table)
    assert blinds(deal(table, "sit_in 5")) == (1, {3: 100, 5: 200})


def test_a_player_who_missed_the_small_blind_posts_it_dead(table, deal):
    deal(table)
    assert blinds(deal(table, "sit_out 3")) == (1, {5: 200})
    deal(table)
    assert blinds(deal(table, "sit_in 3")) == (5, {7: 100, 9: 200, 3: 100})


@pytest.mark.parametrize("seat", [2, 3])
def test_a_newcomer_waits_for_the_button_to_pass(table, deal, seat):
    deal(table)
    before = "sit 2 10000" if seat == 2 else "stand 3; sit 3 10000"
    assert seat not in deal(table, before)[1]
    assert seat in deal(table)[1]


@pytest.mark.parametrize(("new_players", "posted"), [("dealt_in", 0), ("post", 200)])
def test_a_new_player_posts_if_the_house_says_so(open_table, deal, new_players, posted):
    table = open_table(1, 3, 5, 7, new_players=new_players)
    deal(table)
    assert deal(table, "sit 8 10000")[1][8] == posted


def test_nobody_has_the_big_blind_twice_as_the_table_goes_heads_up_and_back(open_table, deal):
    table = open_table(1, 3, 5)
    assert blinds(deal(table)) == (5, {1: 100, 3: 200})
    assert blinds(deal(table, "stand 5")) == (3, {3: 100, 1: 200})
    assert blinds(deal(table)) == (1, {1: 100, 3: 200})
    assert blinds(deal(table, "sit 2 10000")) == (2, {3: 100, 1: 200})


def test_between_hands_the_tablet_shows_the_next_hands_button(open_table, deal, dealer, manager):
    tablet = Tablet(table := open_table(1, 3, 5), dealer, manager)
    deal(table)
    dealer.play(table, "stand 5")
    assert tablet.screen["button"] == deal(table)[0] == 3


def test_a_misdeal_an_undo_and_a_retraction_move_no_blind(table, deal, dealer, floor):
    deal(table)
    dealer.play(table, "stand 3; start_hand")
    floor.play(table, 'misdeal reason="Exposed"')
    dealer.play(table, "start_hand; undo_tap; next_hand; undo_tap")
    dealer.play(table, "start_hand; finish_as_summary; retract")
    floor.play(table, 'void reason="Fouled"')
    seats = dealer.play(table, "start_hand")["hand"]["seats"]
    assert {seat["seat"]: seat["bet"] for seat in seats} == {1: 0, 5: 200, 7: 0, 9: 0}


def test_the_blinds_follow_a_button_that_the_floor_moves(table, deal, floor):
    deal(table)
    floor.play(table, 'move_button 5 reason="Misplaced"')
    assert blinds(deal(table)) == (5, {7: 100, 9: 200})


def test_a_one_touch_table_leaves_nobody_out(open_table, dealer, audit):
    table = open_table(1, 3, 5, 7, recording="summary")
    dealer.play(table, "next_hand; sit 2; next_hand winner=2; next_hand")
    assert audit(table) == ("partial", [])


def test_the_audit_finds_a_big_blind_that_skipped_a_player(table, dealer, audit):
    dealer.play(table, "next_hand; move_button 3; next_hand")
    assert audit(table) == ("exceptions", ["button"])


def test_stud_is_dealt_from_the_dealers_left_in_every_hand(dealer, floor):
    table = floor.open_table(game="seven_card_stud")
    view = dealer.play(table, "take_table; sit 2; sit 4; sit 6; next_hand; start_hand")
    assert (view["hand"]["to_act"], view["shows_button"]) == (2, False)
