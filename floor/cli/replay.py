"""`floorcall replay`"""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from dealing import Unreadable, replay
from dealing.hand_record import parse_record, parse_record_line
from dealing.records.files import FileItem, read_records
from dealing.records.narration import narrate_hand
from floor.cli import CommandError

MAX_FILE_BYTES = 2**31
_CHUNK_BYTES = 2**18
_LARGE_FILE_BYTES, _MOST_PROCESSES, _LONGEST_SENT = 2**21, 8, 50_000

_Outcome = tuple[bytes, str]
"""What goes to standard output, and any complaint."""

_check_json = msgspec.json.Decoder(msgspec.Raw).decode


class _Line(str):
    """Sound JSON, which another process will read."""

    __slots__ = ()


def run(file: str, as_json: bool, processes: int | None) -> int:
    name = "standard input" if file == "-" else file
    chunks, work, status = _chunks(file, name), partial(_replayed, as_json), 0
    if (processes := 1 if file == "-" else processes or _processes_for(Path(file))) == 1:
        outcomes: Iterator[_Outcome] = map(
            work, enumerate(read_records(chunks, parse_record_line), start=1)
        )
    else:
        from floor.cli.process_pool import parallel_map  # it is slow to import

        records = enumerate(read_records(chunks, _unread), start=1)
        outcomes = parallel_map(
            work, records, processes, travels=lambda r: type(r[1].value) is _Line
        )
    for said, complaint in outcomes:
        if complaint:
            status = 2
            print(f"{name}, {complaint}", file=sys.stderr)
        sys.stdout.buffer.write(said)
    return status


def _processes_for(file: Path) -> int:
    with suppress(OSError):  # reading it will say what is wrong
        if file.stat().st_size > _LARGE_FILE_BYTES:
            return min(os.cpu_count() or 1, _MOST_PROCESSES)
    return 1


def _unread(line: str) -> _Line | None:
    return (
        _Line(line) if len(line) < _LONGEST_SENT and line[0] == "{" and _check_json(line) else None
    )


def _replayed(as_json: bool, record: tuple[int, FileItem]) -> _Outcome:
    number, (line, value) = record
    if type(value) is _Line:
        value = parse_record_line(str(value)) or next(read_records([value.encode()])).value
    try:
        if isinstance(value, Unreadable):
            raise value
        return msgspec.json.encode(replay(value)) + b"\n" if as_json else _told(value, number), ""
    except Unreadable as error:
        problem = {"code": error.code, "detail": str(error), "line": line, "field": error.field}
        said = msgspec.json.encode({"error": problem}) + b"\n" if as_json else b""
        return said, f"line {line}: {error}"


def _told(value: object, number: int) -> bytes:
    first, *rest = narrate_hand(parse_record(value))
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
