"""Tests that a mangled record gives a result or raises `Unreadable`, and nothing else."""

import copy
import json
import random
from collections import Counter
from functools import cache, cached_property

import msgspec
import pytest

from dealing import Unreadable, replay
from dealing.records.files import read_records
from tests.support import cases

FILES = ["mexican-poker-play", "mexican-poker-irregular", "cassino", "knights-templar"]
ROUNDS = 300
ODD_VALUES = [None, True, 0, -1, 1, 2, 9, 10, 100, 2**31, 2**63, 10**30, 0.5, 1e308, float("nan")]
ODD_VALUES += [
    "",
    " ",
    "??",
    "Jk",
    "10h",
    "1",
    "house",
    "\x00",
    "\ud800",
    "é" * 3000,
    "\N{SUPERSCRIPT TWO}",
]
ODD_VALUES += [[], [[]], [None], [1, 1], ["??"], {}, {"": None}, {"1": 100}, {"type": "undo"}]
ODD_BYTES = [*(bytes([one]) for one in b'[]{}",:\\\n\r\x00\xff-e.'), b"\xef\xbb\xbf", b"\xff\xfe"]
ODD_BYTES += [b"\\u", b"\\ud800", b"\xed\xa0\x80", b"1e999", b"NaN", b"9" * 5000, b"[" * 2000]
ENCODINGS = ["utf-8", "utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]


def places(value):
    """Return every container in the JSON value, paired with each of its keys."""
    found, containers = [], [value]
    for container in containers:
        for key, item in container.items() if type(container) is dict else enumerate(container):
            found.append((container, key))
            if type(item) is dict or type(item) is list:
                containers.append(item)
    return found


class Sample:
    """Holds one case's record in the forms that mangling starts from, each made only once."""

    def __init__(self, case):
        self.record = {key: value for key, value in case.items() if key != "expect"}

    @cached_property
    def texts(self):
        compact = json.dumps(self.record)
        return compact, msgspec.json.format(compact, indent=1)

    @cached_property
    def places(self):
        return places(self.record)


@cache
def samples_in(file):
    return [Sample(case) for case in cases(file)]


def with_mangled_json(rng, samples):
    record = json.loads(rng.choice(samples).texts[0])
    for _ in range(rng.randint(1, 3)):
        holder, key = rng.choice(places(record))
        others = rng.choice(samples).places
        # What another record has under the same key is mostly readable, and so reaches the rules.
        alike = [donor[key] for donor, name in others if name == key] or ODD_VALUES
        match rng.choice(["drop", "odd", "alike", "alike", "graft"]):
            case "drop":
                del holder[key]
            case "odd":
                holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
            case "alike":
                holder[key] = copy.deepcopy(rng.choice(alike))
            case "graft":
                donor, name = rng.choice(others)
                holder[str(name) if isinstance(holder, dict) else key] = copy.deepcopy(donor[name])
    return json.dumps(record).encode()


def with_mangled_bytes(rng, samples):
    texts = [rng.choice(sample.texts) for sample in rng.sample(samples, 2)]
    text = rng.choice(["\n".join(texts), f"[{','.join(texts)}]"])
    data = bytearray(text.encode(rng.choice(ENCODINGS)))
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        put = rng.choice([b"", rng.randbytes(2), rng.choice(ODD_BYTES), data[other : other + 40]])
        data[at : at + rng.choice([0, 1, 1, 30, len(data)])] = put
    return bytes(data)


def outcomes(data, size):
    for _, value in read_records(data[at : at + size] for at in range(0, len(data), size)):
        try:
            outcome = value if isinstance(value, Unreadable) else replay(value)
        except Unreadable as error:
            outcome = error
        if isinstance(outcome, Unreadable):
            assert str(outcome)
            yield "unreadable"
        else:
            assert json.dumps(outcome, allow_nan=False)
            yield "result"


@pytest.mark.parametrize("mangled", [with_mangled_json, with_mangled_bytes])
@pytest.mark.parametrize("file", FILES)
def test_a_mangled_record_gives_a_result_or_is_unreadable(file, mangled):
    samples = samples_in(file)
    seen = Counter()
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        try:
            found = [*outcomes(mangled(rng, samples), rng.choice([61, 4096, 2**16]))]
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        seen.update(found)
    # Mangling that left all of them readable, or none, would try only half of the code.
    assert min(seen["result"], seen["unreadable"]) > ROUNDS // 10
