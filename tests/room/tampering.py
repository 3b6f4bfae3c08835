"""What somebody with the database's password could do."""

from django.db import connection

from tables.entries import hash_of
from tables.models import Entry


def drop_triggers():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DROP TRIGGER IF EXISTS tables_entry_no_update")
            cursor.execute("DROP TRIGGER IF EXISTS tables_entry_no_delete")
        else:
            cursor.execute("DROP TRIGGER IF EXISTS append_only ON tables_entry")


def rewrite(table, old, new, *, rehash=False):
    """Returns the number of the entry that was changed."""
    drop_triggers()
    entry = Entry.objects.filter(table=table, text__contains=old).order_by("number").last()
    entry.text = entry.text.replace(old, new)
    if rehash:
        entry.hash = hash_of(entry.text)
    entry.save()
    return entry.number
