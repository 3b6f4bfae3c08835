"""Decodes bytes to text, in the encoding that chardet detects."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
ENCODINGS = (*_WIDE, "utf-8", "utf-8-sig", "cp1252")

_HEAD_BYTES = 64
_NON_ASCII = re.compile(rb"[\x80-\xff]+")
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
    return decode_mixed(chain([head], chunks))


def decode_mixed(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode UTF-8, Windows-1252, or both, as in a file that was joined from two."""
    held = b""
    for chunk in chunks:
        data = held + chunk
        # The next chunk may hold the rest of the last character.
        last = _LAST_CHARACTER.search(data[-3:])
        held = last[0] if last else b""
        yield _decode_runs(data.removesuffix(held))
    if held:
        yield _decode_runs(held)


def _decode_runs(data: bytes) -> str:
    """Decode each run of bytes beyond ASCII by itself. The same few runs come again and again."""
    as_utf_8 = cache(lambda run: decode_bytes(run, ("utf-8", "cp1252")).encode())
    return (data if data.isascii() else _NON_ASCII.sub(lambda run: as_utf_8(run[0]), data)).decode()
