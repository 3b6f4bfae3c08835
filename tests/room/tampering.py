"""Alter the stored history directly, as somebody with the database's password could."""

from django.db import connection

from tables.entries import hash_of
from tables.models import Entry, Table


def drop_triggers():
    """Drop the triggers that make the history append-only."""
    connection.check_constraints()  # PostgreSQL will not drop a trigger while checks are pending
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(
                "SELECT 'DROP TRIGGER ' || name FROM sqlite_master WHERE type = 'trigger'"
            )
            for (statement,) in cursor.fetchall():
                cursor.execute(statement)
        else:
            cursor.execute("DROP FUNCTION IF EXISTS floorcall_refuse CASCADE")


def alter_entry(table, old, new, *, rehash=False):
    """Replace `old` in the last entry that contains it, and return that entry's number."""
    drop_triggers()
    entry = Entry.objects.filter(table=table, text__contains=old).order_by("number").last()
    entry.text = entry.text.replace(old, new)
    if rehash:
        entry.hash = hash_of(entry.text)
    entry.save()
    return entry.number


def rebuild_chain(table, old, new):
    """Alter an entry, then recompute every hash so that the chain is consistent again."""
    alter_entry(table, old, new)
    previous = "0" * 64
    for entry in Entry.objects.filter(table=table).order_by("number"):
        entry.text = f'{entry.text.rpartition("previous")[0]}previous":"{previous}"}}'
        entry.hash = previous = hash_of(entry.text)
        entry.save()
    Table.objects.filter(pk=table).update(last_hash=previous)
