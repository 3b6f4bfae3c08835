"""Test that reports are in words, in the reader's language, and name hands and files plainly."""

from django.utils import translation

from dealing.refusals import CHIPS
from floor import rule_book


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
