"""Splits a PHH file into the text of each hand, one at a time."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from dealing.records.decoding import decode_bytes, decode_chunks
from dealing.records.files import MAX_RECORD_CHARACTERS

_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_FIELD_OR_OBJECT = re.compile(rf"(?:^|[\r\n])[ \t\ufeff]*+(?:({_KEY}[ \t]*=)|[\[ \t]*+\{{)")
# A dotted name is a table within a hand, so it does not match. A header that was left open does,
# so that its error falls on its own hand.
HEADER = re.compile(rf"^[ \t]*+\[[ \t]*+{_KEY}[ \t]*+\]?[ \t]*+(?:#.*)?$", re.MULTILINE)
_VARIANT = re.compile(r"""^[ \t]*+["']?variant["']?[ \t]*=""", re.MULTILINE)
_COMMENTS = re.compile(r"(?:\s|#.*+)*+")
_USER_TABLE = re.compile(r"""[ \t]*\[[ \t]*["']?_""")
FIELD_NAME = re.compile(r"^[ \t]*+([\w-]{1,80})[ \t]*=", re.MULTILINE)
_HEAD_BYTES, _MAX_JOINS = 2**18, 100


class Section(NamedTuple):
    """A section is the text of one hand, with the line of the file on which it begins."""

    line: int
    text: str


def detect_phh(chunks: Iterable[bytes]) -> tuple[bool, Iterator[bytes]]:
    """Return whether a `name =` line comes before any JSON object, and all the chunks again."""
    chunks, head, found = iter(chunks), b"", None
    while not found and len(head) < _HEAD_BYTES and (chunk := next(chunks, None)) is not None:
        head += chunk
        found = _FIELD_OR_OBJECT.search(decode_bytes(head))
    return bool(found and found[1]), chain([head], chunks)


def read_sections(chunks: Iterable[bytes]) -> Iterator[Section]:
    """Yield the one hand of a .phh file, or each hand of a .phhs file."""
    pieces = _split_at_headers(_whole_lines(decode_chunks(chunks)))
    pending, joins = next(pieces), 0
    for piece in pieces:
        if _COMMENTS.fullmatch(pending.text):
            pending = piece
        elif joins < _MAX_JOINS and _continues(pending.text, piece.text):
            pending, joins = Section(pending.line, pending.text + piece.text), joins + 1
        else:
            yield pending
            pending, joins = piece, 0
    yield pending


def _whole_lines(texts: Iterable[str]) -> Iterator[str]:
    """Yield the text in parts that end with a line, with every line ending made a line feed."""
    rest = ""
    for text in texts:
        text = rest + text
        # A last carriage return waits, since its line feed may come with the next part.
        end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        rest = text[end : end + MAX_RECORD_CHARACTERS + 1]
        yield _with_line_feeds(text[:end])
    yield _with_line_feeds(rest)


def _with_line_feeds(text: str) -> str:
    # Files that were joined with cat keep their byte-order marks.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def _split_at_headers(texts: Iterable[str]) -> Iterator[Section]:
    """Yield the text before the first header, and then each header with the text that follows."""
    first_line, line, kept = 1, 1, ""
    for text in texts:
        at = 0
        for header in HEADER.finditer(text):
            yield Section(first_line, kept + text[at : header.start()])
            line += text.count("\n", at, header.start())
            first_line, kept, at = line, "", header.start()
        line += text.count("\n", at)
        if len(kept) <= MAX_RECORD_CHARACTERS:  # any more would not be read
            kept += text[at:]
    yield Section(first_line, kept)


def _continues(hand: str, piece: str) -> bool:
    """Return whether a piece that begins like a new hand is part of the hand before it.

    Its header may be a line of a string or an array. A hand that merely leaves one of those open
    must not swallow the hands that follow.
    """
    has_variant = _VARIANT.search(piece)
    if has_variant and hand.count("[") == hand.count("]") and not _has_long_string(hand):
        return False  # the usual case, which needs no parsing
    if len(hand) + len(piece) > MAX_RECORD_CHARACTERS:
        return False
    if not _toml_error(hand):
        return bool(_USER_TABLE.match(piece)) and not has_variant
    error = _toml_error(hand + piece)
    is_still_open = error.endswith("(at end of document)")
    return not error or (is_still_open and (not has_variant or _has_long_string(piece)))


def _has_long_string(text: str) -> bool:
    return "'''" in text or '"""' in text


def _toml_error(text: str) -> str:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        return str(error)
    return ""
