"""Turns bytes into text, in the encoding that chardet detects."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import chardet

UNICODE = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
_HEAD_BYTES = 64

# Release 0.1 read as Windows-1252 whatever was not UTF-8, even within one file, so we still must.
_OR_WINDOWS_1252 = "floorcall.windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def detect_encoding(data: bytes, among: Sequence[str] = UNICODE) -> str:
    found = chardet.detect(
        data, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode_bytes(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or detect_encoding(data[:_HEAD_BYTES]), _OR_WINDOWS_1252)


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode a file of any size, holding one chunk at a time."""
    chunks, head = iter(chunks), b""
    while len(head) < _HEAD_BYTES and (chunk := next(chunks, None)) is not None:
        head += chunk
    encoding = detect_encoding(head[:_HEAD_BYTES])
    return codecs.iterdecode(chain([head], chunks), encoding, _OR_WINDOWS_1252)
