"""After changing any text, run `./run words` and translate what it lists."""

import gettext
import io
import re

from tests import words


def test_every_text_is_translated_with_the_same_blanks():
    spanish = {message.id: message.string for message in words.catalog() if message.id}
    assert set(spanish) == words.texts()
    for english, said in spanish.items():
        blanks = [sorted(re.findall(r"\{\w+\}|%\(\w+\)s", text)) for text in (english, said)]
        assert said, english
        assert blanks[0] == blanks[1], english


def test_the_compiled_catalogue_is_current():
    compiled = gettext.GNUTranslations(io.BytesIO(words.MO.read_bytes()))
    assert [m.id for m in words.catalog() if m.id and compiled.gettext(m.id) != m.string] == []
