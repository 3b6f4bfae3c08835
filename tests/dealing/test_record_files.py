"""Tests the parsing of records, and of the files that hold them."""

import json

import pytest

from dealing import Unreadable, replay
from dealing.fields import serialize
from dealing.hand_record import parse_record, parse_record_line
from dealing.records.files import MAX_RECORD_CHARACTERS, read_records
from tests.support import WON, record

HAND = record(WON + "push") | {"name": "Peña’s hand"}  # noqa: RUF001
LINE = json.dumps(HAND, ensure_ascii=False)
PRETTY = json.dumps(HAND, ensure_ascii=False, indent=2)


def items_in(data, chunk=97):
    data = data.encode() if isinstance(data, str) else data
    chunks = (data[at : at + chunk] for at in range(0, len(data), chunk))
    return [(line, str(v) if isinstance(v, Unreadable) else v) for line, v in read_records(chunks)]


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}\n",
        f"\n  {LINE}  \n\n\n{LINE}",
        f"[{LINE},{LINE}]",
        f"[\n{PRETTY},\n{PRETTY}\n]\n",
        f"{PRETTY}\n{PRETTY}",
    ],
    ids=["lines", "blank lines", "array", "indented array", "indented records"],
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(text, encoding, line_end):
    saved = text.replace("\n", line_end).encode(encoding)
    for chunk in (1, 97, 2**16):
        assert [value for _, value in items_in(saved, chunk)] == [HAND, HAND]


@pytest.mark.parametrize("chunk", [97, 2**16])
def test_files_that_were_joined_may_differ_in_encoding(chunk):
    saved = [json.dumps(HAND).encode()] * 50 + [LINE.encode(e) for e in ("cp1252", "utf-8-sig")]
    assert [value for _, value in items_in(b"\n".join(saved * 2), chunk)] == [HAND] * 104


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32-be"])
@pytest.mark.parametrize("name", ["例" * 40, "🂡" * 20, "a" + "🂡" * 20])
def test_a_file_may_begin_in_any_script(encoding, name):
    value = {"name": name}
    assert items_in(json.dumps(value, ensure_ascii=False).encode(encoding), 7) == [(1, value)]


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        ("not json", "Is not JSON: expecting value on line 2"),
        (LINE[:60], "Is not JSON"),
        ('{"game": "mexican_poker", "commands": [', "Is not JSON"),
        ("[" * 100_000, "Nested more than 32 levels deep"),
        ('{"button": ' + "9" * 5000 + "}", "Holds a number that is too long"),
        ('{"name": "' + "x" * MAX_RECORD_CHARACTERS + '"}', "A record holds at most 4,000,000"),
        (PRETTY.replace(",", "", 1), "Is not JSON: expecting ',' delimiter on line 4"),
    ],
    ids=["words", "cut in a string", "cut", "deep", "long number", "huge", "indented"],
)
def test_a_broken_record_takes_no_other_with_it(broken, problem):
    first, (line, error), *rest = items_in(f"{LINE}\n{broken}\n{LINE}\n{LINE}\n", 2**16)
    assert (first, line, error[: len(problem)]) == ((1, HAND), 2, problem)
    assert rest == [(3 + broken.count("\n"), HAND), (4 + broken.count("\n"), HAND)]


def test_a_broken_item_of_an_array():
    values = [value for _, value in items_in(f'[{LINE},\n{{"game": oops, "x": ["]"]}},\n{LINE}]')]
    assert values == [HAND, "Is not JSON: expecting value on line 2", HAND]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "The file holds no record"),
        (f"[{LINE}", "Ends before its array is closed"),
        (f"[{LINE}, {LINE[:50]}", "Ends in the middle of a record"),
        (LINE[:-1], "Ends in the middle of a record"),
    ],
)
def test_a_file_that_ends_too_soon(text, problem):
    assert items_in(text)[-1] == (1, problem)


@pytest.mark.parametrize("between", ["\n", ","])
def test_records_are_read_one_at_a_time(between):
    def endless():
        yield b"[" if between == "," else b""
        for served in range(100):
            assert served < 5, "it read ahead"
            yield (LINE + between).encode()

    records = read_records(endless())
    assert [next(records).value for _ in range(3)] == [HAND] * 3


@pytest.mark.parametrize("king", ["kd", "KD", "K♦", "k♦\ufe0f", "K♢", " Kd "])
def test_other_spellings_of_a_card(king):
    assert replay(json.loads(LINE.replace("Kd", king))) == replay(HAND)


@pytest.mark.parametrize(
    "command",
    [
        '{"type": "check", "seat": 1, "seat": 2}',
        '{"type": "check", "seat": 1, "type": "call"}',
        '{"type": "bet", "seat": 1, "to": 400.0}',
        '{"card": "k♦", "seat": 1, "type": "deal"}',
        '{"type": "void", "reason": "\\ud800"}',
        *(f'{{"type": "push", "paid": {{"{key}": 1}}}}' for key in ("1", "01", "1.0", "+1", "1e0")),
        ",".join(['{"type": "undo"}'] * 10_001),
    ],
    ids=lambda command: command[:50],
)
def test_parse_record_line_gives_the_same_record_or_none(command):
    bare = json.dumps(record("") | {"commands": []})
    assert parse_record_line(bare)
    line = bare.replace('"commands": []', f'"commands": [{command}]')
    if parsed := parse_record_line(line):
        assert serialize(parsed) == serialize(parse_record(json.loads(line)))


def test_ten_is_a_real_card():
    assert replay(record("deal 1 10h"))["refused"][0]["code"] == "not_in_deck"


def nested(levels):
    return [nested(levels - 1)] if levels else 0


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"game": "canasta"}, "game"),
        ({"game": ["mexican_poker"]}, "game"),
        ({"version": 2}, "version"),
        ({"rules": {"small_bet": 400}}, "rules.big_bet"),
        ({"rules": {"big_bet": 800}}, "rules.small_bet"),
        ({"rules": HAND["rules"] | {"antee": 100}}, "rules.antee"),
        ({"rules": HAND["rules"] | {"ante": 50}}, "rules.ante"),
        ({"rules": HAND["rules"] | {"chip": 0}}, "rules.chip"),
        ({"button": True}, "button"),
        ({"seats": HAND["seats"][:1]}, "seats"),
        ({"seats": [{"seat": seat} for seat in range(1, 9)]}, "seats"),
        ({"seats": [{"seat": 1}, {"seat": 1}]}, "seats[1].seat"),
        ({"seats": [{"seat": 1}, {"seat": 2, "stack": 0}]}, "seats[1].stack"),
        ({"seats": [{"seat": 1}, {"seat": 2, "stack": 150}]}, "seats[1].stack"),
        ({"seats": [{"seat": 1}, {"seat": 2, "stack": 10**15}]}, "seats[1].stack"),
        ({"commands": [{"type": "raise"}]}, "commands[0].type"),
        ({"commands": [{"type": "deal", "seat": 1}]}, "commands[0].card"),
        ({"commands": [{"type": "deal", "seat": 1, "card": "Xx"}]}, "commands[0].card"),
        ({"commands": [{"type": "bet", "seat": 1, "to": 4.5}]}, "commands[0].to"),
        ({"commands": [{"type": "push", "payd": {}}]}, "commands[0].payd"),
        ({"commands": [{"type": "void", "reason": "\ud800"}]}, "commands[0].reason"),
        ({"commands": [{"type": "out_of_sequence", "street": 3}]}, "commands[0].cards"),
        ({"commands": [{"type": "undo"}] * 10_001}, "commands"),
        ({"notes": nested(40)}, ""),
    ],
)
def test_an_unreadable_record_names_its_field(change, field):
    with pytest.raises(Unreadable) as raised:
        replay(HAND | change)
    assert raised.value.field == field
