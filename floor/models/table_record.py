"""The base class of the floor's records that are also written to a table's history."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from django.db import models

from dealing.fields import serialize
from tables.models import Hand, Table

_NOT_COPIED = ("id", "table", "entry", "last_entry")


class TableRecord(models.Model):
    """A row that makes part of a table's history easy to query.

    The history is the source of truth. Each change to the row appends an entry with a full copy of
    it, and `floorcall verify` compares the two.
    """

    noun: ClassVar[str]
    """This is the key of the row's id in an entry's body, and the prefix of its entry kinds."""

    table = models.ForeignKey(Table, models.PROTECT)
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="%(class)ss")
    entry = models.BigIntegerField(default=0)
    """This is the number of the first entry about the row."""
    last_entry = models.BigIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.noun.replace('_', '-')} {self.pk}"

    def as_recorded(self) -> dict[str, Any]:
        """Return the row's fields as the JSON body of an entry."""
        copied = {self.noun: self.pk}
        for field in self._meta.fields:
            value = field.value_from_object(self)
            if field.name not in _NOT_COPIED:
                copied[field.name] = value.astimezone(UTC) if isinstance(value, datetime) else value
        return dict(serialize(copied))
