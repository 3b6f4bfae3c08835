"""Defines the field types of records and commands, their limits, and their JSON parsing."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec

from dealing.phrases import Money, Phrase

T = TypeVar("T")

MAX_CENTS = 10**12
MAX_SEAT = 99
MAX_NESTING = 32

SeatNumber = Annotated[int, msgspec.Meta(ge=1, le=MAX_SEAT)]
Cents = Annotated[int, msgspec.Meta(ge=0, le=MAX_CENTS)]
Id = Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]
Points = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
PositiveCents = Annotated[int, msgspec.Meta(ge=1, le=MAX_CENTS)]


class Unreadable(ValueError):
    """This error reports invalid input. `field` says where it is, as in `commands[3].card`."""

    def __init__(self, problem: str | Phrase, field: str = "", code: str = "invalid") -> None:
        super().__init__(f"{field}: {problem}" if field else str(problem))
        self.words = problem
        self.problem = str(problem)
        self.field = field
        self.code = code

    def within(self, parent: str) -> "Unreadable":
        """Return the same error, with `parent` put in front of its field's path."""
        return Unreadable(self.words, ".".join(filter(None, (parent, self.field))), self.code)


class Text(str):
    """This is text that a person typed, checked for length and for unprintable characters."""

    __slots__ = ()
    longest: ClassVar[int] = 1000
    unprintable: ClassVar[re.Pattern[str]] = re.compile(
        r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]"
    )

    @classmethod
    def parse(cls, typed: str) -> Self:
        if len(typed) > cls.longest:
            raise Unreadable(
                Phrase("Longer than {count} characters", count=format(cls.longest, ","))
            )
        if cls.unprintable.search(typed):
            raise Unreadable(Phrase("Holds a character that cannot be printed"))
        return cls(typed)


class Reason(Text):
    """This is text that must not be blank."""

    __slots__ = ()

    @classmethod
    def parse(cls, typed: str) -> Self:
        if not typed.strip():
            raise Unreadable(Phrase("Must not be blank"))
        return super().parse(typed.strip())


class Name(Reason):
    """This is one short line of text that must not be blank."""

    __slots__ = ()
    longest = 80
    unprintable = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


def parse(value: object, kind: type[T]) -> T:
    """Turn decoded JSON into `kind`, or raise `Unreadable`."""
    try:
        return msgspec.convert(value, kind, str_keys=True, dec_hook=_parse_text)
    except msgspec.ValidationError as error:
        raise _as_unreadable(error) from None
    except UnicodeError:
        raise Unreadable("Holds a character that is not valid Unicode") from None


def json_parser(kind: type[T]) -> Callable[[str], T]:
    """Return a fast parser from JSON text to `kind`. Its errors are not fit to show to a user."""
    return msgspec.json.Decoder(kind, dec_hook=lru_cache(256)(_parse_text)).decode


def serialize(value: object) -> Any:
    """Turn a typed value into JSON data. This is the reverse of `parse`."""
    return msgspec.to_builtins(value, str_keys=True, enc_hook=str)


def serialize_without(value: object, fields: Iterable[str]) -> dict[str, Any]:
    kept: dict[str, Any] = serialize(value)
    for field in fields:
        kept.pop(field, None)
    return kept


def by_seat(values: Mapping[int, T]) -> dict[str, T]:
    """Return the values as a JSON object keyed by seat number, in the order of the seats."""
    return {str(number): values[number] for number in sorted(values)}


def check_nesting(value: object, depth: int = 1) -> None:
    """Raise `Unreadable` if decoded JSON is nested more than `MAX_NESTING` levels deep."""
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise too_deep()
        for inner in value.values() if isinstance(value, dict) else value:
            check_nesting(inner, depth + 1)


def too_deep() -> Unreadable:
    return Unreadable(f"Nested more than {MAX_NESTING} levels deep")


def _parse_text(kind: type[Text], value: object) -> Text:
    if not isinstance(value, str):
        raise Unreadable(Phrase("Must be text"))
    return kind.parse(value)


_PLACE = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$\.?(.*)`)?", re.DOTALL)
_NAMED_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_BAD_NUMBER = re.compile(r"Expected `int(?: \| null)?`(?:, got `\w+`| ([<>]=) (-?\d+))")
_BAD_LENGTH = re.compile(r"Expected `(?:array|object)` of length ([<>])= (\d+)")
_IN_WORDS = {
    "Expected `str` matching regex '^[0-9]": Phrase("Must be only digits"),
    "Expected `str` ": Phrase("Is not written in the expected way"),
    "Expected `str": Phrase("Must be text"),
    "Expected `bool": Phrase("Must be true or false"),
    "Expected `array": Phrase("Must be a list"),
    "Expected `object": Phrase("Must have named fields"),
    "Expected `datetime` with a timezone": Phrase("Must give its time zone"),
    "Expected `date": Phrase("Is not a date"),
    "Invalid RFC3339": Phrase("Is not a date"),
    "Invalid enum value": Phrase("Is not one of the choices"),
    "Expected `": Phrase("Is not written in the expected way"),
}
"""These are the beginnings of msgspec's messages that name a type, the longest ones first."""
_LONGEST_PROBLEM = 200


def _as_unreadable(error: msgspec.ValidationError) -> Unreadable:
    """Convert msgspec's error into one that names the field at fault."""
    message = str(error)
    problem, place = match.groups("") if (match := _PLACE.fullmatch(message)) else (message, "")
    if named := _NAMED_FIELD.fullmatch(problem):
        text = Phrase("Is missing") if named[1].startswith("missing") else "Is not a known field"
        return Unreadable(text, named[2][:_LONGEST_PROBLEM]).within(place)
    if isinstance(error.__cause__, Unreadable):
        return error.__cause__.within(place)
    if number := _BAD_NUMBER.fullmatch(problem):
        return Unreadable(_number_problem(*number.groups("")), place)
    if length := _BAD_LENGTH.fullmatch(problem):
        too_few = Phrase("Needs at least {count}", count=length[2])
        too_many = Phrase("Takes at most {count}", count=length[2])
        return Unreadable(too_few if length[1] == ">" else too_many, place)
    in_words = (words for start, words in _IN_WORDS.items() if problem.startswith(start))
    return Unreadable(next(in_words, problem[:_LONGEST_PROBLEM]), place)


def _number_problem(comparison: str, limit: str) -> Phrase:
    """Say in a person's words what is wrong with a whole number, such as an amount in cents."""
    if not comparison:
        return Phrase("Must be a whole number")
    if abs(int(limit)) == MAX_CENTS:
        return Phrase("Must not be more than {amount}", amount=Money(MAX_CENTS))
    if comparison == "<=":
        return Phrase("Must not be more than {amount}", amount=limit)
    least = {"0": Phrase("Must not be negative"), "1": Phrase("Must be more than zero")}
    return least.get(limit) or Phrase("Must be at least {amount}", amount=limit)
