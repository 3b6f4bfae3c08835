"""Opens a new table by writing the first entry of its history."""

from datetime import datetime
from typing import Any

import msgspec

from dealing.fields import Unreadable, parse, serialize
from dealing.games import GAMES, game_named
from dealing.money.fees import Fees, check_fees
from dealing.phrases import Phrase
from tables.commands import NewTable
from tables.db.transactions import atomic_with_retry
from tables.entries import NO_HASH, OPENED, Author
from tables.history.chain import Chain
from tables.models import Table
from tables.state.table_state import TableState


@atomic_with_retry
def open_table(*, new: NewTable, author: Author, at: datetime, **initial_state: Any) -> Table:
    """Create a table. `initial_state` sets the fields of its `TableState` that `new` lacks."""
    rules = validate_rules(new.game, new.rules, new.fees)
    size = new.size or most_players(new.game, rules)
    check_size(new.game, size)
    body = {**serialize(new), "rules": rules, "size": size, **serialize(initial_state)}
    chain = Chain(Table.objects.create(last_hash=NO_HASH), parse(body, TableState))
    chain.append(OPENED, body, author=author, at=at)
    chain.save()
    return chain.table


def most_players(game_name: str, rules: dict[str, Any]) -> int:
    """Return how many players a game deals in, which is the usual number of seats at its table."""
    game = GAMES[game_name]
    return game.players_for(parse(rules, game.rules_type))[-1]


def check_size(game_name: str, size: int) -> None:
    """Raise `Unreadable` if a table of this game cannot have so many seats."""
    if size not in (sizes := GAMES[game_name].table_sizes):
        problem = Phrase("Must be from {least} to {most}", least=sizes[0], most=sizes[-1])
        raise Unreadable(problem, "size")


def validate_rules(game_name: str, rules: dict[str, Any], fees: Fees | None) -> dict[str, Any]:
    """Check a game's rules and fees, and return the rules as they are stored.

    Every default is written out, so that a later release's defaults change no existing table.
    """
    game = game_named(game_name)
    try:
        parsed = parse(rules, game.rules_type)
    except Unreadable as error:
        raise error.within("rules") from None
    if fees:
        check_fees(fees, game, parsed)
    return dict(msgspec.json.decode(msgspec.json.encode(serialize(parsed))))
