"""`floorcall replay`"""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from dealing import Unreadable, replay
from dealing.record_files import records_in
from dealing.records import read_record, record_on
from dealing.story import in_words
from floor.cli import CommandError

MAX_FILE_BYTES = 2**31
_CHUNK_BYTES = 2**16


def run(file: str, as_json: bool) -> int:
    name = "standard input" if file == "-" else file
    status = 0
    records = records_in(_chunks(file, name), quickly=record_on)
    for number, (line, value) in enumerate(records, start=1):
        try:
            if isinstance(value, Unreadable):
                raise value
            said = msgspec.json.encode(replay(value)) if as_json else _told(value, number)
        except Unreadable as error:
            status = 2
            print(f"{name}, line {line}: {error}", file=sys.stderr)
            if not as_json:
                continue
            problem = {"code": error.code, "detail": str(error), "line": line, "field": error.field}
            said = msgspec.json.encode({"error": problem})
        sys.stdout.buffer.write(said + b"\n")
    return status


def _told(value: object, number: int) -> bytes:
    first, *rest = in_words(read_record(value))
    return "\n  ".join((f"Hand {number}: {first}", *map(str, rest))).encode() + b"\n"


def _chunks(file: str, name: str) -> Iterator[bytes]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            assert isinstance(stream, io.BufferedReader)
            size, read = os.fstat(stream.fileno()).st_size, 0
            while max(size, read) <= MAX_FILE_BYTES:
                sys.stdout.flush()  # whoever feeds us a record at a time is waiting for its result
                if not (chunk := stream.read1(_CHUNK_BYTES)):
                    return
                read += len(chunk)
                yield chunk
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
    raise CommandError(f"{name} is larger than 2 GiB; split it into several files")
