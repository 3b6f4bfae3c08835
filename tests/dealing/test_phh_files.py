"""Tests how a PHH file is told from JSON and split into hands, and the command that reads it."""

import json
import tomllib
from decimal import Decimal
from itertools import islice, repeat

import pytest

from dealing import Unreadable
from dealing.records.phh.files import Section, detect_phh, read_sections
from dealing.records.phh.runner import PhhRunner
from dealing.records.phh.toml import decode_section
from tests import support
from tests.dealing.phh_hands import WON, phh, play
from tests.dealing.test_replay_command import replay

HAND = phh(WON)
WORDY = f'''# Exported on Monday {{by hand}}

["the first"]  # a comment
_note = """
[2]
variant = 'FR'
"""
_rows = [
[1],
[2]
]
time = 20:15:00
players = ["O'Hara", 'Peña', "c"]
{HAND.replace("', '", "',  # why not" + chr(10) + "  '")}
["the first"._source]
site = 'home'

[ second ]
{HAND}'''


def outcomes(data, size=2**18):
    """Return what seat 3 won in each hand, or else the line of the hand and its error's field."""
    found = []
    for section in read_sections(data[at : at + size] for at in range(0, len(data), size)):
        try:
            found.append(PhhRunner(decode_section(section)).result()["net"]["3"])
        except Unreadable as error:
            found.append((section.line, error.field or error.code))
    return found


@pytest.mark.parametrize("size", [1, 7, 2**18])
@pytest.mark.parametrize(
    ("encoding", "ending"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending, size):
    data = f"{WORDY}[3]\nvariant = 1".replace("\n", ending).encode(encoding)
    assert detect_phh([data[:100], data[100:]])[0]
    assert outcomes(data, size) == [300, 300, (WORDY.count("\n") + 1, "variant")]


def test_a_single_hand_keeps_its_own_tables():
    assert outcomes(f"{HAND}[_source]\nsite = 'home'\n".encode()) == [300]


@pytest.mark.parametrize(
    ("broken", "field"),
    [
        (HAND.replace("f']", "f'"), "actions"),
        (HAND + "_note = '''never closed\n", "_note"),
        (HAND.replace("variant = 'NT'\n", ""), "variant"),
        ("", "variant"),
        pytest.param(HAND + "#" * 4_000_000 + "\n", "too_large", id="long line"),
        pytest.param(HAND + f"{'#' * 999}\n" * 5_000, "too_large", id="many lines"),
    ],
)
def test_a_broken_hand_does_not_take_the_others_with_it(broken, field):
    text = f"[1]\n{HAND}[2]\n{broken}[3]\n{HAND}[4]\n{HAND}"
    assert outcomes(text.encode()) == [300, (8, field), 300, 300]


def test_hands_are_read_before_the_file_ends():
    sections = islice(read_sections(repeat(f"[1]\n{HAND}".encode())), 3)
    assert [section.line for section in sections] == [1, 8, 15]


@pytest.mark.parametrize("text", ["", "[1]", '[\n {"a":\n"b = c"}]', 'oops\n{"game": 1}\na = 1'])
def test_any_other_file_is_json(text):
    is_phh, chunks = detect_phh([text.encode()])
    assert (is_phh, b"".join(chunks)) == (False, text.encode())


@pytest.mark.parametrize(
    "value", ["1_000", "0.10", "1e2", "+1", "[1,]", "'''a'''", "'a\", \"b'", '"it\'s"', "'\\n'"]
)
def test_a_value_that_is_nearly_json_is_read_as_toml(value):
    text = f"a = {value}\nb = [true, 2.5]"
    assert repr(decode_section(Section(1, text))) == repr(tomllib.loads(text, parse_float=Decimal))


def test_the_command_names_a_bad_hand_and_replays_the_others(tmp_path):
    text = f"[a]\n{HAND}[b]\n{HAND.replace('p1 f', 'p1 x')}[c]\n{HAND}"
    done = replay("-", "--json", stdin=text)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first == third == play(HAND).replay_result()
    problem = "actions[4]: 'p1 x' is not an action of this variant"
    where = {"hand": 2, "line": 8, "field": "actions[4]"}
    assert second == {"error": {"code": "invalid", "detail": problem, **where}}
    assert (done.returncode, done.stderr) == (2, f"standard input, line 8: hand 2: {problem}\n")

    (file := tmp_path / "hands.txt").write_text(text)
    assert replay(file, "--json", "--processes", 2).stdout == done.stdout


@pytest.mark.slow
def test_the_command_converts_records_and_describes_the_result():
    holdem = support.poker_record("holdem", "deal_down; fold 3; fold 1; push")
    records = [support.record(support.WON + "push"), holdem]
    done = replay("-", "--phh", stdin=json.dumps(records))
    assert done.returncode == 2
    assert "hand 1: PHH has no variant for this game: Mexican Poker" in done.stderr
    assert "Result: seat 1 -$1, seat 2 +$1" in replay("-", stdin=done.stdout).stdout


def test_a_header_that_was_left_open_spoils_only_its_own_hand():
    text = "".join(f"{header}\n{phh(WON)}\n" for header in ("[1]", "[2", "[3]"))
    first, second, third = read_sections([text.encode()])
    assert decode_section(first) == decode_section(third)
    with pytest.raises(Unreadable, match="Is not TOML"):
        decode_section(second)
