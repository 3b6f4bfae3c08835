"""Decodes bytes to text, in the encoding that chardet detects."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_NARROW = ("utf-8", "utf-8-sig", "cp1252")
ENCODINGS = _WIDE + _NARROW

_HEAD_BYTES = 64
_LAST_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z")


def detect_encoding(data: bytes, among: Sequence[str] = ENCODINGS) -> str:
    """Return the name of the likeliest codec. Bytes that are not text count as UTF-8."""
    # Nearly every request and hand record is ASCII, and must not wait for chardet to load or run.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=among, max_bytes=len(data), compat_names=False)
    return found["encoding"] or "utf-8"


def decode_bytes(data: bytes, among: Sequence[str] = ENCODINGS) -> str:
    return data.decode(detect_encoding(data, among), "replace")


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode a file of any size, holding one chunk at a time."""
    chunks = iter(chunks)
    head = b""
    while len(head) < _HEAD_BYTES and (chunk := next(chunks, None)) is not None:
        head += chunk
    if (encoding := detect_encoding(head[:_HEAD_BYTES])) in _WIDE:
        return codecs.iterdecode(chain([head], chunks), encoding, "replace")
    return decode_lines(chain([head], chunks))


def decode_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode each line as UTF-8 or Windows-1252. A file that was joined from two can have both."""
    held = b""
    for chunk in chunks:
        data = held + chunk
        # The next chunk may hold the rest of the last character.
        last = _LAST_CHARACTER.search(data[-3:])
        held = last[0] if last else b""
        lines = data.removesuffix(held).splitlines(keepends=True)
        yield "".join(decode_bytes(line, _NARROW) for line in lines)
    if held:
        yield decode_bytes(held, _NARROW)
