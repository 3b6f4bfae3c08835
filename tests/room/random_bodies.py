"""Make seeded bodies for the command route: mostly well-typed commands, and some malformed ones."""

import msgspec

from dealing.games import GAMES
from tables.commands import TABLE_COMMANDS, any_command

MALFORMED_SHARE, BATCH_SHARE, EDGE_SHARE, OPTIONAL_SHARE = 0.12, 0.1, 0.12, 0.4
WRONG_VALUES = [None, True, -1, 1.5, 10**30, "", "x", "\0", "ñ" * 2000, [], [[1]], {}, {"x": {}}]
CARDS = {
    "mexican_poker": ["??", "Jk", "9c", *(rank + suit for rank in "2457JQKA" for suit in "cdhs")],
    "holdem": ["??", "Jk", *map(str, GAMES["holdem"].deck)],
    "cassino": ["??", "Jk", *(rank + suit for rank in "A23579TQK" for suit in "cdhs")],
    "knights_templar": ["Kd", *(f"{n}{clan}" for n in (1, 2, 3, 7, 8, 10, 12) for clan in "oceb")],
}
PLAUSIBLE_NUMBERS = {
    **dict.fromkeys(("to", "amount", "pot", "paid"), (100, 400, 800, 1200, 1500)),
    "stack": (100, 700, 10_000),
    "points": (-3, 1, 21),
    "street": (2, 3, 4, 5),
    "value": (3, 5, 7, 9, 10),
}


class RandomBodies:
    """A source of commands built from their declared types, which also covers any new command."""

    def __init__(self, rng, game):
        self.rng, self.cards = rng, CARDS[game]
        self.kinds = msgspec.inspect.type_info(any_command(GAMES[game])).types
        self.weights = [1 if kind.cls in TABLE_COMMANDS else 4 for kind in self.kinds]

    def body(self, view):
        """Return a body that favors the seat to act at the table that `view` shows."""
        rng, hand = self.rng, view["hand"] or {}
        self.seats = [1, 2, 3, *[hand.get("to_act") or 2] * 5]
        is_batch = rng.random() < BATCH_SHARE
        body = {"commands": [self._command() for _ in range(2)]} if is_batch else self._command()
        envelope = {
            "after": rng.choice([view["seq"], view["seq"], 0, 2**63]),
            "hand": rng.choice([hand.get("id"), hand.get("id"), -1, 2**63]),
            "device_at": rng.choice(["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"]),
            "fill_in": True,
        }
        body |= {name: value for name, value in envelope.items() if rng.random() < 0.06}
        if rng.random() >= MALFORMED_SHARE:
            return body
        name = rng.choice([*body, *envelope, "unknown"])
        if rng.random() < 0.2:
            return {key: value for key, value in body.items() if key != name}
        return body | {name: rng.choice(WRONG_VALUES)}

    def _command(self):
        (kind,) = self.rng.choices(self.kinds, self.weights)
        command = {"type": kind.tag}
        for field in kind.fields:
            # A ruling without a reason would be turned away before it reached the rules.
            if field.required or field.name == "reason" or self.rng.random() < OPTIONAL_SHARE:
                command[field.name] = self._value(field.name, field.type)
        return command

    def _value(self, name, kind):
        rng, types = self.rng, msgspec.inspect
        match kind:
            case types.UnionType() if rng.random() < EDGE_SHARE and name != "reason":
                return None
            case types.UnionType():
                return self._value(name, kind.types[0])
            case types.BoolType():
                return rng.random() < 0.7
            case types.LiteralType():
                return rng.choice(kind.values)
            case types.IntType() if rng.random() < EDGE_SHARE:
                least, most = -(2**63) if kind.ge is None else kind.ge, kind.le or 2**63
                return rng.choice([least, least + 1, most])
            case types.IntType():
                is_seat = name in ("seat", "winner", "missed", "split", "seats", "to_act")
                return rng.choice(self.seats if is_seat else PLAUSIBLE_NUMBERS.get(name, (1, 2, 3)))
            case types.CustomType() if name in ("card", "cards", "was", "board"):
                return rng.choice(self.cards)
            case types.CustomType() | types.StrType() | types.AnyType():
                return rng.choice(["Seen by the floor", "<b>Peña</b> {0} %s 🂡", "x" * 80])
            case types.ListType() | types.VarTupleType():
                length = min(max(rng.randint(0, 3), kind.min_length or 0), kind.max_length or 3)
                return [self._value(name, kind.item_type) for _ in range(length)]
            case types.StructType():
                return {one.name: self._value(one.name, one.type) for one in kind.fields}
            case types.DictType():
                keys = [self._value("seat", kind.key_type) for _ in range(rng.randint(0, 2))]
                return {str(key): self._value(name, kind.value_type) for key in keys}
        raise NotImplementedError(f"no values for {name}: {kind}")
