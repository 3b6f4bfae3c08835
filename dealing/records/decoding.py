"""Decodes a file's bytes to text, in whichever common encoding it was saved."""

import codecs
import json
from collections.abc import Iterable, Iterator
from itertools import chain

_SNIFFED_BYTES = 4


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("floorcall.windows-1252", _as_windows_1252)


def decode_chunks(chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode UTF-8, -16 or -32, with or without a byte-order mark, or else Windows-1252."""
    chunks = iter(chunks)
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= _SNIFFED_BYTES:
            break
    encoding = json.detect_encoding(head)
    errors = "floorcall.windows-1252" if encoding.startswith("utf-8") else "replace"
    return codecs.iterdecode(chain([head], chunks), encoding, errors)


def decode_bytes(saved: bytes) -> str:
    """Decode a whole file. ASCII skips detection, unless its zero bytes suggest UTF-16."""
    return (
        saved.decode()
        if saved.isascii() and b"\0" not in saved
        else "".join(decode_chunks([saved]))
    )
