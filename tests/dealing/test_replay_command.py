"""Tests `floorcall replay` as a user runs it."""

import gzip
import json
import subprocess
import sys

import pytest

from tests.support import CASES, FLOORCALL, WON, cases, expected_part, record


def replay(*arguments, stdin=None):
    command = [FLOORCALL, "replay", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.jsonl")))
def test_the_cases(name):
    done = replay(CASES / f"{name}.jsonl", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    for case, line in zip(cases(name), done.stdout.splitlines(), strict=True):
        assert expected_part(json.loads(line), case["expect"]) == case["expect"], case["name"]


def test_an_unreadable_record_is_named_and_the_others_replay(tmp_path):
    good, bad = json.dumps(record(WON)), json.dumps(record("deal 1 Xx"))
    (file := tmp_path / "hands.jsonl").write_text(f"{good}\n{bad}\n{good}\n")
    done = replay(file, "--json")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 2
    assert [result.get("phase") for result in results] == ["settling", None, "settling"]
    assert results[1]["error"]["code"] == "invalid"
    assert done.stderr.startswith(f"{file}, line 2: commands[0].card: 'Xx' is not a card")


@pytest.mark.parametrize("form", [["--json"], []])
@pytest.mark.slow
def test_several_processes_print_what_one_does(tmp_path, form):
    good = json.dumps(record(WON))
    odd = [
        json.dumps(record("deal 1 Xx")),
        json.dumps(record(WON), indent=2),
        good[:50],
        good.replace("{", '{"note": 1e999, ', 1),
        good.replace("{", '{"note": "\\ud800 é", ', 1),
        good.replace("{", f'{{"note": {"[" * 900}{"]" * 900}, ', 1),
        "{}",
    ]
    # These fill enough batches that some results are printed before the last batch is sent.
    short = [json.dumps(record("", stacks=(1000, 100 * number))) for number in range(1, 1301)]
    lines = [*(CASES / "mexican-poker-play.jsonl").read_text().splitlines(), *odd, good, *short]
    (file := tmp_path / "hands.jsonl").write_text("\n".join(lines), encoding="utf-8")
    one, two = (replay(file, *form, "--processes", count) for count in (1, 2))
    assert (one.returncode, one.stderr.count("\n")) == (2, 4)
    assert (two.returncode, two.stdout, two.stderr) == (2, one.stdout, one.stderr)


def test_it_narrates_a_hand_in_words():
    output = replay("-", stdin=json.dumps(record(WON + "check 2; push"))).stdout
    assert "  Seat 2 is dealt the king of diamonds up.\n" in output
    assert "  Refused, a check: There is no betting now. Push the pot.\n" in output
    assert "  Result: seat 1 -$1, seat 2 +$2, seat 3 -$1 and the house $0.\n" in output


def test_a_file_that_cannot_be_read(tmp_path):
    done = replay(tmp_path / "absent.json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("absent.json: No such file or directory\n")


def test_a_file_beyond_the_limit_is_refused_unread(tmp_path):
    with (file := tmp_path / "huge.jsonl").open("wb") as sparse:
        sparse.truncate(2**31 + 1)
    done = replay(file, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "larger than 2 GiB" in done.stderr


def test_it_loads_no_django():
    script = "import sys, floor.cli.replay; sys.exit('django' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", script]) == 0


def test_a_compressed_file_is_read_and_a_damaged_one_is_named(tmp_path):
    packed, file = gzip.compress(json.dumps(record(WON)).encode()), tmp_path / "hands.jsonl.gz"
    file.write_bytes(packed)
    assert json.loads(replay(file, "--json").stdout)["phase"] == "settling"
    for damaged in (packed[:-20], packed[2:], packed[:12] + bytes(20) + packed[32:]):
        file.write_bytes(damaged)
        done = replay(file, "--json")
        assert (done.returncode, f"cannot read {file}" in done.stderr) == (2, True)
