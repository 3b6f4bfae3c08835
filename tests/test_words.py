"""Test the Spanish catalog. After changing a text, run `./run words` and translate it."""

import gettext
import io
import re

from tests import words


def test_every_text_is_translated_with_the_same_placeholders():
    spanish = {message.id: message.string for message in words.catalog() if message.id}
    assert set(spanish) == words.texts()
    for english, translation in spanish.items():
        placeholders = [
            sorted(re.findall(r"\{\w+\}|%\(\w+\)s", text)) for text in (english, translation)
        ]
        assert translation, english
        assert placeholders[0] == placeholders[1], english


def test_the_compiled_catalog_is_current():
    compiled = gettext.GNUTranslations(io.BytesIO(words.MO.read_bytes()))
    assert [m.id for m in words.catalog() if m.id and compiled.gettext(m.id) != m.string] == []


def test_the_english_is_spelled_as_in_america():
    british = re.compile(r"(?i)licence|cancell(ed|ing)|enrol(ment)?\b|favour|colour|grey|authoris")
    assert [text for text in words.texts() if british.search(text)] == []
