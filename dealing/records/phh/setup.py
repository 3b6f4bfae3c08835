"""Turns the fields of a PHH hand into a record with no commands yet, and its actions."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, TypeVar

from dealing.fields import Unreadable, check_nesting, parse
from dealing.game import Entrant
from dealing.games import GAMES
from dealing.hand_record import MAX_COMMANDS, Record
from dealing.records.phh.actions import Action, parse_actions
from dealing.records.phh.amounts import to_cents
from dealing.records.phh.variants import MAX_LIMIT_WAGERS, VARIANTS, PhhVariant

T = TypeVar("T")
Fields = Mapping[str, Any]

_CHECKED_FIELDS = {"variant", "actions", "antes", "blinds_or_straddles", "starting_stacks"}
_signed_cents = partial(to_cents, signed=True)


def parse_hand(fields: Fields) -> tuple[Record, list[Action]]:
    """Validate a hand's fields, or raise `Unreadable`."""
    variant = _field(fields, "variant", _variant)
    for name in fields.keys() - _CHECKED_FIELDS:
        check_nesting(fields[name], depth=2)
    stacks = _each(fields, "starting_stacks", _stack)
    if not 2 <= (players := len(stacks)) <= variant.max_players:
        problem = f"This variant takes 2 to {variant.max_players} players"
        raise Unreadable(problem, "starting_stacks")
    antes, blinds = _each(fields, "antes", to_cents, players), [0] * players
    if variant.has_blinds:
        blinds = _each(fields, "blinds_or_straddles", _signed_cents, players)
    is_trimmed = fields.get("ante_trimming_status", False)
    if not isinstance(is_trimmed, bool):
        raise Unreadable("Must be true or false", "ante_trimming_status")
    actions = parse_actions(_field(fields, "actions", _list), players)
    rules = _rules(fields, variant, blinds, actions) | {"ante": min(antes)}
    if players == 2:  # the first value is the button's, although the button is p2
        antes, blinds = antes[::-1], blinds[::-1]
    seats = _entrants(stacks, antes, blinds if variant.has_blinds else None, is_trimmed)
    return Record(variant.game, _parse_rules(variant.game, **rules), players, seats, ()), actions


def _entrants(
    stacks: list[int | None], antes: list[int], blinds: list[int] | None, is_trimmed: bool
) -> list[Entrant]:
    paid = [_at_most(ante, stack) for ante, stack in zip(antes, stacks, strict=True)]
    if is_trimmed:  # the part of the largest ante that nobody matched goes back at once
        matched = sorted(paid)[-2]
        antes = [min(ante, matched) for ante in antes]
    is_dead = not is_trimmed and min(paid) != max(paid)
    entrants = []
    for place, (stack, ante) in enumerate(zip(stacks, antes, strict=True)):
        blind, post = None, 0
        if blinds:
            # PHH begins the action after the largest blind as it was posted, not as it was due.
            blind = _at_most(abs(blinds[place]), stack and stack - paid[place])
            if blinds[place] < 0 or (place == 0 and blinds == [blinds[0]] * 2):
                blind, post = 0, blind
        ante, dead = (0, ante) if is_dead else (ante, 0)
        entrants.append(Entrant(place + 1, stack, ante=ante, blind=blind, post=post, dead=dead))
    return entrants


def _at_most(amount: int, stack: int | None) -> int:
    return amount if stack is None or amount < stack else stack


def _rules(
    fields: Fields, variant: PhhVariant, blinds: list[int], actions: list[Action]
) -> dict[str, object]:
    is_limit = variant.structure == "limit"
    small_bet = _field(fields, "small_bet" if is_limit else "min_bet", _positive)
    rules: dict[str, object] = {
        "structure": variant.structure,
        "small_bet": small_bet,
        "big_bet": _field(fields, "big_bet", _positive) if is_limit else None,
        "chip": 1,
        "max_raises": MAX_LIMIT_WAGERS,
        "max_players": variant.max_players,
        "short_forced_bet": "call_as_posted",
    }
    if variant.high_low:
        rules["high_low"] = True
    if variant.has_blinds:
        small_blind, big_blind = sorted(map(abs, blinds[:2]))
        return rules | {"small_blind": small_blind, "big_blind": big_blind or small_bet}
    verbs = [action.verb for action in actions]
    bring_in = _field(fields, "bring_in", to_cents)
    if not bring_in and "pb" in verbs:
        raise Unreadable("This hand has no bring-in to post", f"actions[{verbs.index('pb')}]")
    return rules | {
        "bring_in": bring_in or 1,  # our stud always has one, so a check in its place is flagged
        "odd_chip": "position",
        "short_stub": "community_card" if "db" in verbs else "discards",
    }


@lru_cache(256)
def _parse_rules(game: str, **rules: object) -> Any:
    return parse(rules, GAMES[game].rules_type)


def _field(fields: Fields, name: str, convert: Callable[[object], T]) -> T:
    if name not in fields:
        raise Unreadable("Is missing", name)
    try:
        return convert(fields[name])
    except Unreadable as error:
        raise error.within(name) from None


def _each(fields: Fields, name: str, convert: Callable[[object], T], players: int = 0) -> list[T]:
    """Convert a list that has one value for each player."""
    values = _field(fields, name, _list)
    if players and len(values) != players:
        raise Unreadable(f"Has {len(values)} values for {players} players", name)
    converted: list[T] = []
    try:
        for value in values:
            converted.append(convert(value))
    except Unreadable as error:
        raise error.within(f"{name}[{len(converted)}]") from None
    return converted


def _variant(code: object) -> PhhVariant:
    if not isinstance(code, str):
        raise Unreadable("Must be text")
    if code not in VARIANTS:
        known = ", ".join(VARIANTS)
        raise Unreadable(f"{code[:20]!r} is not a variant that floorcall plays; use one of {known}")
    return VARIANTS[code]


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise Unreadable("Must be a list")
    if len(value) > MAX_COMMANDS:
        raise Unreadable(f"Holds more than {MAX_COMMANDS:,} items", code="too_large")
    return value


def _positive(value: object) -> int:
    if not (cents := to_cents(value)):
        raise Unreadable("Must be more than zero")
    return cents


def _stack(value: object) -> int | None:
    is_uncounted = isinstance(value, Decimal) and value.is_infinite() and value > 0
    return None if is_uncounted else _positive(value)
