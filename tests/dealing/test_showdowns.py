"""Tests what the referee says about a showdown that is read off the table."""

import pytest

from dealing import Unreadable, replay
from dealing.fields import parse
from dealing.games import GAMES
from dealing.ui.showdowns import Showdown
from tests.support import DEALT, audit_findings, record


def hands(*typed):
    """Make hands for seats 1, 2 and so on. `wild` and a bet in cents may follow the cards."""
    return [
        {"seat": seat, "cards": words[:5], "wild": "wild" in words}
        | {"bet": sum(int(word) for word in words[5:] if word.isdigit())}
        for seat, words in enumerate(map(str.split, typed), start=1)
    ]


def read(*typed, rules=None, **more):
    showdown = parse({"hands": hands(*typed), **more}, Showdown)
    return GAMES["mexican_poker"].read_showdown(showdown, rules or {})


@pytest.mark.parametrize(
    ("first", "second", "verdict", "rule"),
    [
        ("Kc Kd Kh 7c 7d", "2s 4s 6s Js Qs", "Seat 2 wins: a flush beats a full house", "ranking"),
        ("Ac Ad Ah As 2c", "Kc Kd Kh Ks 3c", "Seat 1 wins: four aces beat four kings", "ranking"),
        ("Ac Ad Ah Jk 2c", "Kc Kd Kh Ks 3c", "Seat 1 wins: four aces beat four kings", "ranking"),
        ("Kc Kd Kh Jk 2c wild", "2s 4s 6s Js Qs", "Seat 1 wins: four of a kind beats a flush", "joker"),
        ("Kc Kd Kh Jk 2c", "2s 4s 6s Js Qs", "Seat 2 wins: a flush beats three of a kind", "joker"),
        ("5c 6d 7h Js Qc", "Ac 2d 3h 4s 5d", "Seat 1 wins: queen-high straight beats five-high straight", "ranking"),
        ("Kc Kd 7c 7d 2c", "Kh Ks 6c 6d Ac", "Seat 1 wins: kings and sevens beat kings and sixes", "ranking"),
        ("Kc Kd Qc 7d 2c", "Kh Ks Ad 6d 3c", "Seat 2 wins: pair of kings each, and the ace beats the queen", "ranking"),
        ("Kc Kd Qc 7d 2c", "Kh Ks Qd 7s 2d", "Seats 1 and 2 split: pair of kings each", "ranking"),
    ],
)  # fmt: skip
def test_the_verdict_is_in_a_dealers_words_with_its_rule(first, second, verdict, rule):
    reading = read(first, second)
    assert (str(reading.verdict), reading.rule.id) == (verdict, rule)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("Ac Qd 7h 4s 2c", "Ace high"),
        ("2c 2d 2h 4s Kc", "Three deuces"),
        ("7c 7d 7h Ks Kc", "Sevens full of kings"),
        ("2s 4s 6s Js Jk", "Ace-high flush"),
        ("3d 4d 5d 6d 7d", "Seven-high straight flush"),
        ("7d Jd Qd Kd Ad", "Royal flush"),
        ("Qc Qd Qh Qs Jk wild", "Five queens"),
    ],
)
def test_each_hand_has_its_full_name(cards, name):
    assert str(read(cards).hands[1].name) == name


def test_side_pots_come_from_the_all_in_amounts():
    typed = ("Ac Ad Ah As 2c 1000", "Kc Kd Kh Ks 3c 3000", "Qc Qd Qh Qs 4c 5000")
    reading = read(*typed, pots=[{"amount": 700}])
    assert (reading.winners, reading.uncalled) == ([1], {3: 2000})
    assert reading.pots == [
        {"amount": 3700, "seats": [1, 2, 3], "won": {"1": 3700}},
        {"amount": 4000, "seats": [2, 3], "won": {"2": 4000}},
    ]


@pytest.mark.parametrize(
    ("more", "won"),
    [
        ({}, {"1": 400, "2": 300}),
        ({"button": 1}, {"1": 300, "2": 400}),
        ({"rules": {"chip": 50}}, {"1": 350, "2": 350}),
    ],
)
def test_the_odd_chip_goes_left_of_the_button(more, won):
    reading = read("Kc Kd Qc 7d 2c", "Kh Ks Qd 7s 2d", pots=[{"amount": 700}], **more)
    assert reading.pots[0]["won"] == won


@pytest.mark.parametrize(
    ("second", "more", "field"),
    [
        ("Kc Kd Kh Ks", {}, "hands[1].cards"),
        ("Kc Kd Kh Ks 9c", {}, "hands[1].cards"),
        ("Kc Kd Kh Ks ??", {}, "hands[1].cards"),
        ("Kc Kd Kh Ks 2c", {}, "hands[1].cards"),
        ("Kc Kd Kh Ks 3c", {"board": ["4c"]}, "board"),
        ("Kc Kd Kh Ks 3c", {"pots": [{"amount": 100, "seats": [5]}]}, "pots"),
        ("Kc Kd Kh Ks 3c", {"pots": [{"amount": 150}]}, "pots"),
        ("Kc Kd Kh Ks 3c", {"rules": {"chips": 1}}, "rules.chips"),
    ],
)
def test_a_showdown_that_cannot_be_names_its_field(second, more, field):
    with pytest.raises(Unreadable) as raised:
        read("Ac Ad Ah As 2c", second, **more)
    assert raised.value.field == field


ACES_WIN = {"type": "read_showdown", "hands": hands("Ac Ad Ah As 2c", "Kc Kd Kh Ks 3c")}
KINGS_WIN = {"type": "read_showdown", "hands": hands("Qc Qd Qh Qs 2c", "Kc Kd Kh Ks 3c")}


def with_readings(script, *readings):
    hand = record(script)
    return hand | {"commands": [*hand["commands"], *readings]}


@pytest.mark.parametrize(
    ("script", "readings", "winner", "corrections"),
    [
        ("next_hand winner=1", [ACES_WIN], "pass", "pass"),
        ("next_hand winner=2", [ACES_WIN], "fail", "pass"),
        ("next_hand winner=1 split=[2]", [ACES_WIN], "fail", "pass"),
        ("next_hand", [ACES_WIN], "not_verifiable", "pass"),
        ("next_hand winner=2", [ACES_WIN, KINGS_WIN], "pass", "fail"),
        ("next_hand winner=2", [ACES_WIN, ACES_WIN | {"hands": []}], "not_verifiable", "fail"),
        ("finish_as_summary winner=2", [ACES_WIN, {"type": "retract"}, {"type": "finish_as_summary"}], "not_verifiable", "pass"),
    ],
)  # fmt: skip
def test_the_audit_checks_the_winner_against_the_reading(script, readings, winner, corrections):
    findings = audit_findings(with_readings(script, *readings))
    assert (findings["winner"].result, findings["corrections"].result) == (winner, corrections)


@pytest.mark.parametrize(
    ("script", "reading", "code"),
    [
        (DEALT, ACES_WIN, "wrong_phase"),
        ("next_hand", ACES_WIN | {"hands": hands("Ac Ad Ah As")}, "bad_cards"),
        ("next_hand", ACES_WIN | {"hands": [ACES_WIN["hands"][0] | {"seat": 7}]}, "no_such_seat"),
    ],
)
def test_a_reading_is_kept_only_with_a_summary_that_it_fits(script, reading, code):
    assert [one["code"] for one in replay(with_readings(script, reading))["refused"]] == [code]


@pytest.mark.parametrize(("split", "result"), [("[]", "not_verifiable"), ("[3]", "fail")])
def test_a_split_is_checked_against_the_play_as_its_winner_is(split, result):
    script = f"{DEALT} bet 2 400; fold 3; fold 1; finish_as_summary winner=2 split={split}"
    assert audit_findings(record(script))["winner"].result == result
