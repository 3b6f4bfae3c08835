"""Test that the record stays English, and is shown and searched in Spanish."""

import pytest

from floor.accounts import staff


@pytest.fixture
def ruling(dealer, floor, manager):
    """Make a guided ruling in Spanish, with a usual reason, typed text and house wording."""
    staff.set_language(floor.person, "es")
    words = {"english": "Ask the camera.", "spanish": "Pregunte a vigilancia."}
    manager.post("wordings", {"chapter": "mexican_poker", "rule": "retrieval", **words}, 201)
    table = floor.open_table(recording="summary")
    hand = dealer.play(table, "take_table; sit 1; sit 2; next_hand")["hand"]["id"]
    floor.post(f"hands/{hand}/ruling", {"reason": "x"}, 201)
    call = dealer.post(f"tables/{table}/calls", {"reason": "mucked_hand"}, 201)["id"]
    guide = floor.post(f"calls/{call}/claim")["guide"]
    option = guide["answers"][guide["start"][0]]["answers"][1]["answers"][0]["option"]
    reason = f"{option['reasons'][2]['set']['reason']}. El señor Ávila las señaló"
    return floor.post(f"calls/{call}/ruling", {"reason": reason, "command": option["command"]})[
        "ruling"
    ]


def test_the_record_is_english_and_the_reader_gets_spanish(ruling, floor, page):
    assert ruling["reason"] == "Seen on camera. El señor Ávila las señaló"
    assert ruling["facts"][-1] == "Can the cards be identified? Yes."
    shown = ruling["translated"]
    assert shown["reason"].endswith("cámara. El señor Ávila las señaló")
    assert shown["facts"][-1].endswith("? Sí.")
    assert shown["rule_text"].endswith("Pregunte a vigilancia.")
    for path in ("/floor/log", "/floor/log?show=calls"):
        log = page(floor, path)
        assert shown["reason"] in log
        assert [word for word in (" the ", "Seen", "Hand") if word in log] == []


@pytest.mark.parametrize(
    "words",
    [
        "recuperada",
        "mano recuperada",
        "camara",
        "CÁMARA",
        "senor avila",
        "vigilancia",
        "identificar",
        "retrieved camera",
    ],
)
def test_rulings_are_found_in_either_language_accents_aside(ruling, floor, words):
    assert [one["id"] for one in floor.get(f"rulings?words={words}")["results"]] == [ruling["id"]]


@pytest.mark.parametrize("words", ["descartada", "recuperada", "camara", "AVILA", "cerrada"])
def test_calls_are_found_in_spanish(ruling, floor, words):
    assert [one["id"] for one in floor.get(f"calls?words={words}")["results"]] == [ruling["call"]]


@pytest.mark.parametrize(
    "words", ["acumulado", "recuperada acumulado", "(", "[a-z]%2B", "\\", "%25"]
)
def test_a_word_that_is_not_there_finds_nothing(ruling, floor, words):
    assert floor.get(f"rulings?words={words}")["results"] == []
    assert floor.get(f"calls?words={words}")["results"] == []


@pytest.mark.parametrize(
    ("period", "spanish"),
    [
        ({}, "Día de juego 2026-06-09"),
        ({"shift": 2}, "Turno 2 del día de juego 2026-06-09"),
        ({"last_day": "2026-06-10"}, "Días de juego del 2026-06-09 al 2026-06-10"),
    ],
)
def test_a_period_is_named_in_spanish_and_its_table_as_typed(manager, page, period, spanish):
    job = {"kind": "hands", "day": "2026-06-09", **period}
    manager.post("jobs", job, 202)
    manager.post("jobs", job | {"table": manager.open_table("Security")}, 202)
    for path in ("/reports", "/journal"):
        words = page(manager, path, "es")
        assert (words.count(spanish), words.count(f"{spanish}, Security")) == (2, 1)
