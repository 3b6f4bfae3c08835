"""Decodes the TOML of one hand, and encodes a hand's fields as TOML."""

import json
import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import msgspec

from dealing.fields import Unreadable, too_deep
from dealing.records.files import MAX_RECORD_CHARACTERS
from dealing.records.phh.files import FIELD_NAME, HEADER, Section

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_PLAIN = re.compile(
    r"(?:\[[\w-]++\]\n)?((?:\w++ = [^\\{\x00-\x1f\x7f]++(?:\n|\Z)|\n)*+)", flags=re.ASCII
)
_decode_json = msgspec.json.Decoder(float_hook=Decimal).decode


def decode_section(section: Section) -> dict[str, Any]:
    """Return a hand's fields, with exact decimals, or raise `Unreadable`."""
    if len(section.text) > MAX_RECORD_CHARACTERS:
        problem = f"A hand holds at most {MAX_RECORD_CHARACTERS:,} characters"
        raise Unreadable(problem, code="too_large")
    if fields := _decode_plain(section.text):
        return fields
    try:
        fields = tomllib.loads(section.text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(section, str(error)) from None
    except RecursionError:
        raise too_deep() from None
    except (ValueError, ArithmeticError):
        raise Unreadable("Holds a number that is too long") from None
    return next(iter(fields.values())) if HEADER.match(section.text) else fields


def _decode_plain(text: str) -> dict[str, Any] | None:
    """Decode a hand whose values are JSON but for their quotes, or return None for any other.

    Programs write such hands, with a field on each line, and tomllib is several times slower.
    """
    if "null" in text or ("'" in text and '"' in text) or not (plain := _PLAIN.fullmatch(text)):
        return None
    lines = [line.partition(" = ") for line in plain[1].replace("'", '"').split("\n") if line]
    try:
        fields = {name: _decode_json(value) for name, _, value in lines}
    except (ValueError, ArithmeticError, RecursionError):
        return None
    return fields if len(fields) == len(lines) else None


def _not_toml(section: Section, message: str) -> Unreadable:
    """Return the error with its line in the file, and the field that was being read."""
    problem, line = place.groups() if (place := _PLACE.fullmatch(message)) else (message, None)
    lines = section.text.rstrip().split("\n")[: int(line) if line else None]
    names = FIELD_NAME.findall("\n".join(lines))
    # An array that was left open shows only where the next field begins.
    if f"(at line {line}, column 1)" in message and FIELD_NAME.match(lines[-1]):
        names.pop()
    where = f"on line {section.line + len(lines) - 1}"
    problem = problem[0].lower() + problem[1:200]
    return Unreadable(f"Is not TOML: {problem} {where}", "".join(names[-1:]))


def encode_fields(fields: Mapping[str, object]) -> str:
    return "".join(f"{name} = {_encode(value)}\n" for name, value in fields.items())


def _encode(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_encode, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}" if value.is_finite() else "inf"
    # JSON's escapes are also TOML's, but TOML must escape the delete character too.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
