"""Implements `floorcall replay`, which replays hand records or PHH without loading Django."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec

from dealing import Unreadable, replay
from dealing.hand_record import Record, parse_record, parse_record_line
from dealing.records.files import FileItem, read_records
from dealing.records.narration import narrate_hand
from dealing.records.phh.files import Section, detect_phh, read_sections
from dealing.records.phh.runner import PhhRunner
from dealing.records.phh.toml import decode_section
from dealing.refusals import Refusal
from floor.cli import CommandError

MAX_FILE_BYTES = 2**31
_CHUNK_BYTES = 2**18
_LARGE_FILE_BYTES, _MAX_PROCESSES, _MAX_SENT_CHARACTERS = 2**21, 8, 50_000

_Form = Literal["words", "json", "phh"]
_Outcome = tuple[bytes, str]
"""An outcome is one record's standard output, and its error message if it has one."""

_check_json = msgspec.json.Decoder(msgspec.Raw).decode


class _UnparsedLine(str):
    """This is a line of valid JSON that a worker process will parse."""

    __slots__ = ()


def run(file: str, as_json: bool, as_phh: bool, processes: int | None) -> int:
    """Replay the file, or standard input for "-". Return 2 if any hand has an error, else 0."""
    name = "standard input" if file == "-" else file
    is_phh, chunks = detect_phh(_read_chunks(file, name))
    form: _Form = "json" if as_json else "phh" if as_phh else "words"
    work, status = partial(_replay_item, form), 0
    processes = 1 if file == "-" else processes or _processes_for(Path(file))
    if is_phh:
        items: Iterator[FileItem] = (FileItem(one.line, one) for one in read_sections(chunks))
    else:
        items = read_records(chunks, parse_record_line if processes == 1 else _keep_unparsed)
    if processes == 1:
        outcomes: Iterator[_Outcome] = map(work, enumerate(items, start=1))
    else:
        from floor.cli.process_pool import parallel_map  # importing it slows the startup

        outcomes = parallel_map(work, enumerate(items, start=1), processes, should_send=_is_cheap)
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


def _is_cheap(record: tuple[int, FileItem]) -> bool:
    """Return whether the item is a short text, and so is cheap to send to a worker."""
    if type(value := record[1].value) is Section:
        return len(value.text) < _MAX_SENT_CHARACTERS
    return type(value) is _UnparsedLine


def _replay_item(form: _Form, record: tuple[int, FileItem]) -> _Outcome:
    number, (line, value) = record
    if type(value) is _UnparsedLine:
        value = parse_record_line(str(value)) or next(read_records([value.encode()])).value
    try:
        return _output(form, value, number), ""
    except Refusal as refusal:
        return b"", f"line {line}: hand {number}: {refusal}"
    except Unreadable as error:
        problem = {"code": error.code, "detail": str(error), "line": line, "field": error.field}
        place = f"line {line}"
        if type(value) is Section:
            problem["hand"], place = number, f"{place}: hand {number}"
        output = msgspec.json.encode({"error": problem}) + b"\n" if form == "json" else b""
        return output, f"{place}: {error}"


def _output(form: _Form, value: object, number: int) -> bytes:
    if isinstance(value, Unreadable):
        raise value
    phh = PhhRunner(decode_section(value)) if type(value) is Section else None
    if form == "json":
        return msgspec.json.encode(phh.replay_result() if phh else replay(value)) + b"\n"
    record = phh.record if phh else parse_record(value)
    if form == "phh":
        from dealing.records.phh.export import export_phh  # importing it slows the startup

        return f"[{number}]\n{export_phh(record)}\n".encode()
    return _narrate(record, number)


def _narrate(record: Record, number: int) -> bytes:
    first, *rest = narrate_hand(record)
    return "\n  ".join((f"Hand {number}: {first}", *map(str, rest))).encode() + b"\n"


def _read_chunks(file: str, name: str) -> Iterator[bytes]:
    try:
        opener = gzip.open if file.endswith(".gz") else open
        with sys.stdin.buffer if file == "-" else opener(file, "rb") as stream:
            assert isinstance(stream, io.BufferedIOBase)
            size, read = os.fstat(stream.fileno()).st_size, 0
            while max(size, read) <= MAX_FILE_BYTES:
                sys.stdout.flush()  # a caller that pipes in one record is waiting for its result
                if not (chunk := stream.read1(_CHUNK_BYTES)):
                    return
                read += len(chunk)
                yield chunk
    except BrokenPipeError:
        raise
    except (OSError, EOFError, zlib.error) as error:
        raise CommandError(
            f"cannot read {name}: {getattr(error, 'strerror', None) or error}"
        ) from None
    raise CommandError(f"{name} is larger than 2 GiB; split it into several files")
