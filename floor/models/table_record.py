from datetime import UTC, datetime
from typing import Any, ClassVar

from django.db import models

from dealing.fields import serialize
from tables.models import Hand, Table

_NOT_COPIED = ("id", "table", "entry", "last_entry")


class TableRecord(models.Model):
    """A row that is only for finding. Each change to it is an entry that holds all of it."""

    noun: ClassVar[str]
    """Its key in an entry's body, and how the kinds of its entries begin."""

    table = models.ForeignKey(Table, models.PROTECT)
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="%(class)ss")
    entry = models.BigIntegerField(default=0)
    """Where it first stands in the table's history."""
    last_entry = models.BigIntegerField(default=0)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.noun.replace('_', '-')} {self.pk}"

    def as_recorded(self) -> dict[str, Any]:
        copied = {self.noun: self.pk}
        for field in self._meta.fields:
            value = field.value_from_object(self)
            if field.name not in _NOT_COPIED:
                copied[field.name] = value.astimezone(UTC) if isinstance(value, datetime) else value
        return dict(serialize(copied))
