"""Implements `floorcall replay`, which replays a file of hand records without loading Django."""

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
_LARGE_FILE_BYTES, _MAX_PROCESSES, _MAX_SENT_CHARACTERS = 2**21, 8, 50_000

_Outcome = tuple[bytes, str]
"""An outcome is one record's standard output, and its error message if it has one."""

_check_json = msgspec.json.Decoder(msgspec.Raw).decode


class _UnparsedLine(str):
    """This is a line of valid JSON that a worker process will parse."""

    __slots__ = ()


def run(file: str, as_json: bool, processes: int | None) -> int:
    """Replay the file, or standard input for "-". Return 2 if any record is unreadable, else 0."""
    name = "standard input" if file == "-" else file
    chunks, work, status = _read_chunks(file, name), partial(_replay_item, as_json), 0
    if (processes := 1 if file == "-" else processes or _processes_for(Path(file))) == 1:
        outcomes: Iterator[_Outcome] = map(
            work, enumerate(read_records(chunks, parse_record_line), start=1)
        )
    else:
        from floor.cli.process_pool import parallel_map  # importing it slows the startup

        records = enumerate(read_records(chunks, _keep_unparsed), start=1)
        outcomes = parallel_map(
            work, records, processes, should_send=lambda r: type(r[1].value) is _UnparsedLine
        )
    for output, error_message in outcomes:
        if error_message:
            status = 2
            print(f"{name}, {error_message}", file=sys.stderr)
        sys.stdout.buffer.write(output)
    return status


def _processes_for(file: Path) -> int:
    """Return how many processes to use. A small file is not worth starting workers for."""
    with suppress(OSError):  # reading the file will report the error
        if file.stat().st_size > _LARGE_FILE_BYTES:
            return min(os.cpu_count() or 1, _MAX_PROCESSES)
    return 1


def _keep_unparsed(line: str) -> _UnparsedLine | None:
    """Mark a line for a worker to parse, if it is one JSON object that is cheap to send."""
    return (
        _UnparsedLine(line)
        if len(line) < _MAX_SENT_CHARACTERS and line[0] == "{" and _check_json(line)
        else None
    )


def _replay_item(as_json: bool, record: tuple[int, FileItem]) -> _Outcome:
    number, (line, value) = record
    if type(value) is _UnparsedLine:
        value = parse_record_line(str(value)) or next(read_records([value.encode()])).value
    try:
        if isinstance(value, Unreadable):
            raise value
        return msgspec.json.encode(replay(value)) + b"\n" if as_json else _narrate(
            value, number
        ), ""
    except Unreadable as error:
        problem = {"code": error.code, "detail": str(error), "line": line, "field": error.field}
        output = msgspec.json.encode({"error": problem}) + b"\n" if as_json else b""
        return output, f"line {line}: {error}"


def _narrate(value: object, number: int) -> bytes:
    first, *rest = narrate_hand(parse_record(value))
    return "\n  ".join((f"Hand {number}: {first}", *map(str, rest))).encode() + b"\n"


def _read_chunks(file: str, name: str) -> Iterator[bytes]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            assert isinstance(stream, io.BufferedReader)
            size, read = os.fstat(stream.fileno()).st_size, 0
            while max(size, read) <= MAX_FILE_BYTES:
                sys.stdout.flush()  # a caller that pipes in one record is waiting for its result
                if not (chunk := stream.read1(_CHUNK_BYTES)):
                    return
                read += len(chunk)
                yield chunk
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None
    raise CommandError(f"{name} is larger than 2 GiB; split it into several files")
