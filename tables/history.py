"""Every write to a table: lock it, look up the key, do the work, save, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fees import Fees, check_fees
from dealing.fields import Unreadable, plain, read
from dealing.games import GAMES, game_named
from dealing.refusals import Refusal
from tables import quick
from tables.chain import Chain
from tables.commands import NewTable
from tables.entries import DEALER_MOVED, NO_HASH, OPENED, Author
from tables.models import Table
from tables.present import Present, present_of
from tables.transactions import atomically, once
from tables.writer import Writer

Clock = Callable[[], datetime]
Work = Callable[[Writer], int | None]


def now() -> datetime:
    return timezone.now()


class Outcome(NamedTuple):
    table: Table
    made: int | None
    """The id that the work returned."""
    refusal: dict[str, Any] | None
    """`code`, `rule`, `detail`, `in_english`, the command's `index`, and `lifted_by`."""
    is_due_an_audit: bool
    left: Table | None
    """The table that the author gave up by taking this one."""


def checked(game_name: str, rules: dict[str, Any], fees: Fees | None) -> dict[str, Any]:
    """The rules with their defaults written out, so that a later default changes no table."""
    game = game_named(game_name)
    try:
        typed = read(rules, game.rules_type)
    except Unreadable as error:
        raise error.within("rules") from None
    if fees:
        check_fees(fees, game, typed)
    return dict(msgspec.json.decode(msgspec.json.encode(typed)))  # as it reads when stored


def open_table(*, new: NewTable, author: Author, clock: Clock = now, **more: Any) -> Table:
    """`more` is whatever else its `Present` begins with."""
    rules = checked(new.game, new.rules, new.fees)
    size = new.size or GAMES[new.game].players[-1]
    body = {**plain(new), "rules": rules, "size": size, **plain(more)}

    def create() -> Table:
        chain = Chain(Table.objects.create(last_hash=NO_HASH), read(body, Present))
        chain.append(OPENED, body, author=author, at=clock())
        chain.save()
        return chain.table

    return atomically(create)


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

    def locked() -> Outcome:
        table, left = _lock(table_id, author, takes_table and not author.unverified)
        writer = Writer(Chain(table, present_of(table.present)), author, key, clock())
        outcome = once(f"table {table_id}", key, request, lambda: _do(work, writer, left))
        refusal = outcome.get("refusal")
        ended = any(not hand.is_running for hand in writer.chain.changed_hands.values())
        return Outcome(table, outcome.get("made"), refusal, ended and not refusal, left)

    return atomically(locked)


@contextmanager
def writing(author: Author, *table_ids: int) -> Iterator[list[Writer]]:
    """A writer for each table, in the caller's transaction, which any error must end."""
    rows = Table.objects.select_for_update().filter(pk__in=table_ids).order_by("pk")
    writers = {t.pk: Writer(Chain(t, present_of(t.present)), author, None, now()) for t in rows}
    if len(writers) < len(set(table_ids)):
        raise Table.DoesNotExist
    yield [writers[table_id] for table_id in table_ids]
    for writer in writers.values():
        writer.chain.save()


def _lock(table_id: int, author: Author, takes_table: bool) -> tuple[Table, Table | None]:
    """The table, and the one that the author would leave by taking it."""
    # Always in the same order, so that two dealers who swap tables cannot deadlock.
    wanted = f"WHERE id = %s {'OR dealer = %s' * takes_table} ORDER BY id {quick.for_update()}"
    locked = {t.pk: t for t in quick.rows(Table, wanted, table_id, *[author.person] * takes_table)}
    if table_id not in locked:
        raise Table.DoesNotExist
    return locked.pop(table_id), next(iter(locked.values()), None)


def _do(work: Work, writer: Writer, left: Table | None) -> dict[str, Any]:
    try:
        with transaction.atomic():  # a refusal takes back the rows that were made before it
            made = work(writer)
    except Refusal as refusal:
        told = {
            "code": refusal.code,
            "rule": refusal.rule.id,
            "detail": refusal.sentence.say(gettext),
            "in_english": str(refusal),
        }
        return {"refusal": told | writer.about_the_refusal()}
    if left:
        chain, to = Chain(left, present_of(left.present)), {"to": writer.table.pk}
        chain.append(DEALER_MOVED, to, author=writer.author, at=writer.at)
        chain.save()
    writer.chain.save()
    return {"made": made}
