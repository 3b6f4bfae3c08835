"""Defines and parses a hand record: the game, its rules, the seats and the commands."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from operator import attrgetter, or_
from typing import Any, Literal, get_args

import msgspec

from dealing.commands import COMMON_COMMANDS, Adjust, Command
from dealing.fields import SeatNumber, Unreadable, check_nesting, json_parser, parse
from dealing.game import AnyGame, Entrant, PotFee
from dealing.games import GAMES, game_named

VERSION = 1
MAX_COMMANDS = 10_000

_FORCED_BETS = ("ante", "blind", "post", "dead")
_AMOUNTS = ("stack", "collection", "promo")
_forced_bets = attrgetter(*_FORCED_BETS)
_NONE_FORCED = _forced_bets(Entrant(1))
_GAME = re.compile(r'"game": ?"(\w+)"')
_number = attrgetter("seat")


class Record(msgspec.Struct, frozen=True):
    """A record holds all that is needed to replay one hand."""

    game: str
    rules: Any
    button: SeatNumber
    seats: Sequence[Entrant]
    commands: Sequence[Command]
    pot_fee: PotFee | None = None

    @property
    def in_button_order(self) -> list[Entrant]:
        """Return the seats clockwise, starting at the button's left."""
        seats = sorted(self.seats, key=_number)
        first = bisect(seats, self.button, key=_number)
        return seats[first:] + seats[:first]


def command_union(game: AnyGame, *more: type[Command]) -> Any:
    """Return the union of the command types that this game accepts, and of `more`."""
    return reduce(or_, (*game.commands, *COMMON_COMMANDS, *more))


@cache
def command_parser(game: AnyGame, *more: type[Command]) -> Callable[[object], Command]:
    """Return a function that parses one of the game's commands from decoded JSON.

    It picks the command's class itself, because msgspec would analyze the union on every call.
    """
    union = command_union(game, *more)
    kinds = {kind.__struct_config__.tag: kind for kind in get_args(union)}

    def parse_command(value: object) -> Any:
        name = value.get("type") if isinstance(value, dict) else None
        return parse(value, kinds.get(name, union) if isinstance(name, str) else union)

    return parse_command


def parse_record(value: object) -> Record:
    """Validate decoded JSON and return it as a record, or raise `Unreadable`."""
    if isinstance(value, Record):
        return value
    if not isinstance(value, dict):
        raise Unreadable("A record is a JSON object with game, rules, button, seats and commands")
    game = game_named(value.get("game"))
    if isinstance(version := value.get("version"), int) and version > VERSION:
        raise Unreadable(f"This floorcall reads records up to version {VERSION}", "version")
    if isinstance(commands := value.get("commands"), list) and len(commands) > MAX_COMMANDS:
        raise Unreadable(f"A hand holds at most {MAX_COMMANDS:,} commands", "commands", "too_large")
    for key in value.keys() - Record.__struct_fields__:
        check_nesting(value[key], depth=2)
    record = parse(value, _record_type(game))
    _check_seats(record)
    _check_pot_fee(record)
    return record


def parse_record_line(line: str) -> Record | None:
    """Parse a valid record that has no extra keys straight from JSON text, which is faster.

    Return None for anything else, and leave it to `parse_record` to accept or explain.
    """
    if not (named := _GAME.search(line)) or named[1] not in GAMES:
        return None
    try:
        record = _line_parser(named[1])(line)
        _check_seats(record)
        _check_pot_fee(record)
    except ValueError:
        return None
    return record if len(record.commands) <= MAX_COMMANDS else None


@cache
def _line_parser(name: str) -> Callable[[str], Record]:
    bases = (_record_type(GAMES[name]),)
    fields = [("game", Literal[name])]
    kind: Any = msgspec.defstruct("Record", fields, bases=bases, forbid_unknown_fields=True)
    return json_parser(kind)


@cache
def _record_type(game: AnyGame) -> type[Record]:
    """Return a subclass of `Record` with this game's types of rules and commands."""
    commands = list[command_union(game, Adjust)]  # type: ignore[misc, valid-type]
    fields = [("rules", game.rules_type), ("commands", commands)]
    return msgspec.defstruct("Record", fields, bases=(Record,))  # type: ignore[return-value]


def _check_seats(record: Record) -> None:
    game = GAMES[record.game]
    if len(record.seats) not in (players := game.players_for(record.rules)):
        raise Unreadable(f"This game takes {players[0]} to {players[-1]} seats", "seats")
    chip, collection = game.chip(record.rules), game.collection(record.rules)
    seen = set()
    for place, entrant in enumerate(record.seats):
        if entrant.seat in seen:
            raise Unreadable(f"Seat {entrant.seat} is listed twice", f"seats[{place}].seat")
        seen.add(entrant.seat)
        if entrant.score and not game.keeps_score:
            raise Unreadable("This game keeps no score", f"seats[{place}].score")
        if (entrant.stack or 0) % chip or (entrant.collection or 0) % chip or entrant.promo % chip:
            name = next(name for name in _AMOUNTS if (getattr(entrant, name) or 0) % chip)
            raise Unreadable(f"Is not a multiple of the chip, {chip}", f"seats[{place}].{name}")
        if _forced_bets(entrant) != _NONE_FORCED:
            _check_forced_bets(game, chip, entrant, f"seats[{place}]")
        if entrant.stack is not None and entrant.stack <= (fee := entrant.fee(collection)):
            problem = f"A seat needs more than the collection, {fee}, to be dealt in"
            raise Unreadable(problem, f"seats[{place}].stack")


def _check_forced_bets(game: AnyGame, chip: int, entrant: Entrant, field: str) -> None:
    for name in filter(partial(getattr, entrant), _FORCED_BETS):
        if name not in game.forced_bets:
            raise Unreadable("This game has no such bet", f"{field}.{name}")
        if getattr(entrant, name) % chip:
            raise Unreadable(f"Is not a multiple of the chip, {chip}", f"{field}.{name}")


def _check_pot_fee(record: Record) -> None:
    if not (fee := record.pot_fee):
        return
    game = GAMES[record.game]
    if fee.full_from_street not in game.streets:
        raise Unreadable("Is not a street of this game", "pot_fee.full_from_street")
    chip = game.chip(record.rules)
    for name in ("amount", "reduced", "promo"):
        if getattr(fee, name) % chip:
            raise Unreadable(f"Is not a multiple of the chip, {chip}", f"pot_fee.{name}")
