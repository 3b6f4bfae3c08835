"""Splits a file into records, one at a time. A file holds one record, an array or JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from dealing.fields import Unreadable, too_deep
from dealing.records.decoding import decode_chunks

MAX_RECORD_CHARACTERS = 4_000_000

_BLANK = re.compile(r"[\s\ufeff]*")  # files joined with cat keep their byte-order marks
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_LINE_END = re.compile(r"[\r\n]")
# The inner lines of an indented record begin with a blank, a quote or a closing bracket.
_NEXT_RECORD = re.compile(r'[\r\n](?=[^\s"\]}]|[ \t]{1,80}\{[^\r\n]{0,200}"game")')
_BRACKET_OR_STRING = re.compile(r'[\[\]{}]|"(?:[^"\\\r\n]|\\.){0,2000}+"')
_LOOKAHEAD = 4096


class FileItem(NamedTuple):
    """An item is one value in a file, with the line on which it begins."""

    line: int
    value: object
    """This is decoded JSON, or the `Unreadable` error that takes a broken record's place."""


def read_records(
    chunks: Iterable[bytes], parse_line: Callable[[str], object] = lambda line: None
) -> Iterator[FileItem]:
    """Yield the file's records.

    Each line is first passed to `parse_line`. If that returns a value, it replaces the decoded
    JSON.
    """
    window = _Window(decode_chunks(chunks), parse_line)
    first = window.peek(_BLANK)
    if not first:
        yield FileItem(1, Unreadable("The file holds no record"))
    elif first == "[":
        yield from _array(window)
    while window.peek(_BLANK):
        yield (item := window.value())
        if isinstance(item.value, Unreadable):
            window.skip_past(_NEXT_RECORD)


def _array(window: "_Window") -> Iterator[FileItem]:
    window.move_to(window.at + 1)
    while (ahead := window.peek(_BETWEEN_ITEMS)) not in ("]", ""):
        yield (item := window.value())
        if isinstance(item.value, Unreadable) and not _skip_item(window, ahead):
            if not item.value.problem.startswith("Ends"):
                yield FileItem(item.line, Unreadable("The array cannot be read beyond this record"))
            return
    if ahead:
        window.move_to(window.at + 1)
    else:
        yield FileItem(window.line, Unreadable("Ends before its array is closed"))


def _skip_item(window: "_Window", first: str) -> bool:
    """Step over a broken item of an array, if its brackets still say where it ends."""
    if first not in "[{":
        return bool(window.skip_past(re.compile(r",|(?=\])")))
    depth = 0
    while token := window.skip_past(_BRACKET_OR_STRING):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        if not depth:
            return True
    return False


class _Window:
    """Buffers the part of the text that has been read and is still needed."""

    def __init__(self, pieces: Iterator[str], parse_line: Callable[[str], object]) -> None:
        self.pieces = pieces
        self.parse_line = parse_line
        self.text = ""
        self.at = 0
        self.line = 1
        self.decode = json.JSONDecoder().raw_decode

    def move_to(self, at: int) -> None:
        self.line += self.text.count("\n", self.at, at)
        self.at = at

    def read_more(self, wanted: int = 1) -> bool:
        """Read `wanted` more characters, or all that are left. Return whether there were any."""
        pieces = [self.text[self.at :]]
        for piece in self.pieces:
            pieces.append(piece)
            wanted -= len(piece)
            if wanted <= 0:
                break
        self.text, self.at = "".join(pieces), 0
        return len(pieces) > 1

    def peek(self, ignored: re.Pattern[str]) -> str:
        """Skip what `ignored` matches. Return the next character, or "" at the end of the file."""
        while True:
            if skipped := ignored.match(self.text, self.at):
                self.move_to(skipped.end())
            if self.at < len(self.text) or not self.read_more():
                return self.text[self.at : self.at + 1]

    def skip_past(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the next match and return it, or return None at the end of the file."""
        while not (match := pattern.search(self.text, self.at)):
            self.move_to(max(self.at, len(self.text) - _LOOKAHEAD))
            if not self.read_more():
                self.move_to(len(self.text))
                return None
        self.move_to(match.end())
        return match

    def value(self) -> FileItem:
        """Read the JSON value that begins here.

        If it is broken, the position stays at its start.
        """
        line = self.line
        if (end := self.text.find("\n", self.at, self.at + MAX_RECORD_CHARACTERS)) > 0:
            text = self.text[self.at : end]
            try:  # msgspec is faster, but reads only a whole line and explains less
                value = self.parse_line(text) or msgspec.json.decode(text)
            except (ValueError, RecursionError):
                pass
            else:
                self.at = end
                return FileItem(line, value)
        elif len(self.text) - self.at < _LOOKAHEAD:
            # The value is probably cut short. Drop the text before it, because json's error
            # would count all of those lines.
            self.text, self.at = self.text[self.at :], 0
        try:
            value, end = self._decoded()
        except Unreadable as error:
            return FileItem(line, error)
        except RecursionError:
            return FileItem(line, too_deep())
        except ValueError:
            return FileItem(line, Unreadable("Holds a number that is too long"))
        self.move_to(end)
        return FileItem(line, value)

    def _decoded(self) -> tuple[object, int]:
        while True:
            try:
                value, end = self.decode(self.text, self.at)
            except json.JSONDecodeError as error:
                buffered = len(self.text) - self.at
                # No token spans lines, so more text cannot fix an error on a finished line.
                if _LINE_END.search(self.text, error.pos):
                    raise self._not_json(error) from None
                _check_size(buffered)
                broken = self._not_json(error)
                if not self.read_more(buffered if buffered > _LOOKAHEAD else 1):
                    raise broken from None
            else:
                _check_size(end - self.at)
                return value, end

    def _not_json(self, error: json.JSONDecodeError) -> Unreadable:
        if error.pos == len(self.text) or error.msg.startswith("Unterminated"):
            return Unreadable("Ends in the middle of a record")
        line = self.line + self.text.count("\n", self.at, error.pos)
        return Unreadable(f"Is not JSON: {error.msg.removesuffix(' at').lower()} on line {line}")


def _check_size(characters: int) -> None:
    if characters > MAX_RECORD_CHARACTERS:
        problem = f"A record holds at most {MAX_RECORD_CHARACTERS:,} characters"
        raise Unreadable(problem, code="too_large")
