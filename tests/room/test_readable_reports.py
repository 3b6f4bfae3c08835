"""Test that reports are in words, in the reader's language, and name hands and files plainly."""

import pytest
from django.utils import translation

from dealing.findings import winners_and_pot
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.refusals import CHIPS
from floor import rule_book
from tables.presenters.entries import hand_in_words
from tests.support import WON, accepted_commands, cases, commands, record


def test_a_cited_rule_is_read_in_the_spanish_of_its_own_version(manager):
    def word(english, spanish):
        return rule_book.add_wording(
            chapter="room", rule=CHIPS.id, english=english, spanish=spanish, by=manager.person
        )

    word("No coins.", "Sin monedas.")
    word("Yes.", "")
    own = rule_book.add_own_rule(
        chapter="room", english="No phones.", spanish="Sin teléfonos.", by=manager.person
    )
    assert rule_book.cited_text(own.rule, 1, "No phones.") == "No phones."
    with translation.override("es"):
        built_in = translation.gettext(CHIPS.text)
        assert rule_book.cited_text(CHIPS.id, 1, CHIPS.text) == built_in != CHIPS.text
        cited = rule_book.cited_text(CHIPS.id, 2, f"{CHIPS.text} No coins.")
        assert cited == f"{built_in} Sin monedas."
        assert rule_book.cited_text(CHIPS.id, 3, f"{CHIPS.text} Yes.") == f"{built_in} Yes."
        assert rule_book.cited_text(own.rule, 1, "No phones.") == "Sin teléfonos."


def runner_of(case, script=""):
    later = commands(script) if script else []
    played = case | {"commands": [*accepted_commands(case), *later]}
    return HandRunner.from_record(parse_record(played))


def won_game(name):
    """Return a case that somebody won, the winner, and another seat."""
    case = next(case for case in cases(name) if case["expect"].get("winner"))
    winner = case["expect"]["winner"]
    return case, winner, next(one["seat"] for one in case["seats"] if one["seat"] != winner)


def test_an_adjusted_score_changes_who_won_cassino_but_not_the_recorded_result():
    case, winner, other = won_game("cassino")
    runner = runner_of(case, f"adjust_score {other} 40")
    assert runner.result()["winner"] == winner
    assert winners_and_pot(runner.result_now()) == ([other], None)
    assert str(hand_in_words(1, runner)) == f"Hand 1: seat {other} wins"


def test_an_adjusted_tally_leaves_the_winner_of_knights_templar():
    case, winner, other = won_game("knights-templar")
    runner = runner_of(case, f"adjust_score {other} 3")
    assert winners_and_pot(runner.result_now()) == ([winner], None)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (WON, ([], None)),
        (f"{WON} push", ([2], 300)),
        (f'{WON} push paid={{"1":300}} as_played', ([1], 300)),
        (f"{WON} hold_pot", ([], 300)),
        (f'{WON} hold_pot; adjust amounts={{"held":-300,"3":300}}', ([3], 300)),
        (f"{WON} void", ([], None)),
        ("next_hand", ([], None)),
        ("next_hand winner=3 pot=900", ([3], 900)),
        ("next_hand winner=3 split=[1]", ([1, 3], None)),
    ],
)
def test_who_won_a_poker_hand_and_its_pot(script, expected):
    runner = HandRunner.from_record(parse_record(record(script)))
    assert not runner.refused
    assert winners_and_pot(runner.result_now()) == expected
