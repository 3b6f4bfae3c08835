"""Every write to a table: lock it, look up the key, do the work, save, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Unreadable, parse, serialize
from dealing.games import GAMES, game_named
from dealing.money.fees import Fees, check_fees
from dealing.refusals import Refusal
from tables.commands import NewTable
from tables.db import raw_sql
from tables.db.transactions import Attempt, atomic_with_retry
from tables.entries import DEALER_MOVED, NO_HASH, OPENED, Author
from tables.history.chain import Chain
from tables.history.writer import Writer
from tables.models import Table
from tables.policy.decider import Decider
from tables.state.table_state import TableState, parse_state

Clock = Callable[[], datetime]
Work = Callable[[Writer], int | None]


def now() -> datetime:
    return timezone.now()


class Outcome(NamedTuple):
    table: Table
    decider: Decider
    """For the table as it is now."""
    made: int | None
    """The id that the work returned."""
    refusal: dict[str, Any] | None
    """`code`, `rule`, `detail`, `in_english`, the command's `index`, and `lifted_by`."""
    is_due_an_audit: bool = False
    left: Table | None = None
    """The table that the author gave up by taking this one."""


class _RefusedError(Exception):
    """Ends the transaction, which takes back the rows that were made before the refusal."""

    def __init__(self, told: dict[str, Any]) -> None:
        self.told = told


def checked(game_name: str, rules: dict[str, Any], fees: Fees | None) -> dict[str, Any]:
    """The rules with their defaults written out, so that a later default changes no table."""
    game = game_named(game_name)
    try:
        typed = parse(rules, game.rules_type)
    except Unreadable as error:
        raise error.within("rules") from None
    if fees:
        check_fees(fees, game, typed)
    return dict(msgspec.json.decode(msgspec.json.encode(typed)))  # as it reads when stored


def open_table(*, new: NewTable, author: Author, clock: Clock = now, **more: Any) -> Table:
    """`more` is whatever else its `Present` begins with."""
    rules = checked(new.game, new.rules, new.fees)
    size = new.size or GAMES[new.game].players[-1]
    body = {**serialize(new), "rules": rules, "size": size, **serialize(more)}

    def create() -> Table:
        chain = Chain(Table.objects.create(last_hash=NO_HASH), parse(body, TableState))
        chain.append(OPENED, body, author=author, at=clock())
        chain.save()
        return chain.table

    return atomic_with_retry(create)()


def write(
    *,
    table_id: int,
    work: Work,
    request: object,
    key: str | None,
    author: Author,
    takes_table: bool = False,
    clock: Clock = now,
) -> Outcome:
    """Do `work` once for this key and request, all or none.

    A `Refusal` becomes the outcome. Any other error, such as `Table.DoesNotExist`, `Unreadable`,
    `ForbiddenError` or `KeyReusedError`, is raised and leaves nothing behind.
    """
    if table_id >= 2**63:
        raise Table.DoesNotExist
    attempt = None if key is None else Attempt(f"table {table_id}", key, request)
    leaving = author.person if takes_table and not author.unverified else None

    def locked(refusal: dict[str, Any] | None = None) -> Outcome:
        table, left, earlier = _lock(table_id, leaving, attempt)
        if earlier:
            return Outcome(table, Decider.of(table), earlier.get("made"), earlier.get("refusal"))
        if refusal:
            if attempt:
                raw_sql.run(attempt.receipt({"refusal": refusal}))
            return Outcome(table, Decider.of(table), None, refusal)
        writer = Writer(Chain(table, parse_state(table.present)), author, key, clock())
        made = _do(work, writer, left)
        statements = writer.chain.to_save() + ([attempt.receipt({"made": made})] if attempt else [])
        if statements:
            raw_sql.run(*statements, last=True)
        ended = any(not hand.is_running for hand in writer.chain.changed_hands.values())
        return Outcome(table, writer.decider, made, None, ended, left)

    try:
        return atomic_with_retry(locked)()
    except _RefusedError as refused:
        # Its receipt has a transaction of its own, which spares every other request a savepoint.
        return atomic_with_retry(locked)(refused.told)


@contextmanager
def writing(author: Author, *table_ids: int) -> Iterator[list[Writer]]:
    """A writer for each table, in the caller's transaction, which any error must end."""
    rows = Table.objects.select_for_update().filter(pk__in=table_ids).order_by("pk")
    writers = {t.pk: Writer(Chain(t, parse_state(t.present)), author, None, now()) for t in rows}
    if len(writers) < len(set(table_ids)):
        raise Table.DoesNotExist
    yield [writers[table_id] for table_id in table_ids]
    for writer in writers.values():
        writer.chain.save()


def _lock(
    table_id: int, leaving: int | None, attempt: Attempt | None
) -> tuple[Table, Table | None, dict[str, Any] | None]:
    """The table, the one that this dealer would leave for it, and an earlier attempt's outcome."""
    columns, ids = raw_sql.columns_of(Table), [table_id, leaving] if leaving else [table_id]
    wanted = "id = %s OR dealer = %s" if leaving else "id = %s"
    # Always in the same order, so that two dealers who swap tables cannot deadlock.
    lock = raw_sql.Statement(
        f"{columns.select} WHERE {wanted} ORDER BY id {raw_sql.for_update()}", ids
    )
    rows, *receipts = raw_sql.run(lock, attempt.lookup) if attempt else raw_sql.run(lock)
    locked = {table.pk: table for table in map(columns.read, rows)}
    if table_id not in locked:
        raise Table.DoesNotExist
    earlier = attempt.earlier_outcome(*receipts) if attempt else None
    return locked.pop(table_id), next(iter(locked.values()), None), earlier


def _do(work: Work, writer: Writer, left: Table | None) -> int | None:
    try:
        made = work(writer)
    except Refusal as refusal:
        told = {
            "code": refusal.code,
            "rule": refusal.rule.id,
            "detail": refusal.sentence.render(gettext),
            "in_english": str(refusal),
        }
        raise _RefusedError(told | writer.about_the_refusal()) from None
    if left:
        chain, to = Chain(left, parse_state(left.present)), {"to": writer.table.pk}
        chain.append(DEALER_MOVED, to, author=writer.author, at=writer.at)
        chain.save()
    return made
