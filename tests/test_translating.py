"""Test that recorded English is shown in Spanish, and that what was typed is left alone."""

import pytest
from django.utils import translation

from floor import translating


@pytest.fixture(autouse=True)
def in_spanish():
    with translation.override("es"):
        yield


def test_a_question_and_its_answer_are_translated():
    spanish = translating.recorded("Can the cards be identified? Yes.")
    assert spanish == translation.gettext("Can the cards be identified?") + " Sí."


def test_facts_are_translated_inside_their_sentence_and_names_are_not():
    english = "Seat 2 was J. Table (has left). The money is theirs, not the seat's."
    template = "Seat {seat} was {name} ({whereabouts}). The money is theirs, not the seat's."
    assert translating.recorded(english) == translation.gettext(template).format(
        seat=2, name="J. Table", whereabouts=translation.gettext("has left")
    )


@pytest.mark.parametrize("unknown", ["Seat 3 did this and that.", "", "Odd: {seat} %s \\1"])
def test_a_sentence_that_the_catalog_lacks_stays_whole(unknown):
    assert translating.recorded(unknown) == unknown


def test_only_the_usual_part_of_a_reason_is_translated():
    spanish = translating.reason("Seen on camera. Security is coming. Yes")
    assert spanish == translation.gettext("Seen on camera") + ". Security is coming. Yes"


def test_an_english_reader_gets_the_record():
    with translation.override("en"):
        assert translating.reason("Seen on camera") == "Seen on camera"
        assert translating.recorded("Yes.") == "Yes."


def test_a_spanish_word_is_found_without_its_accent():
    assert "Seen on camera" in translating.english_for("CAMARA")
