"""Models for the dealer rotation: strings, timecards and downs."""

from django.db import models
from django.db.models import Q

from floor.models.people import Person
from tables.models import Table


class String(models.Model):
    """A loop of tables and breaks that dealers rotate through."""

    name = models.CharField(max_length=80, unique=True)
    stops = models.JSONField()
    """This lists table ids in order, with null for a break. If empty, the string is unused."""
    minutes = models.PositiveSmallIntegerField(default=30)
    """This is the time between pushes, when each dealer moves on to the next stop."""

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Timecard(models.Model):
    """The time from a dealer's clocking in to their clocking out."""

    person = models.ForeignKey(Person, models.PROTECT, related_name="timecards")
    in_at = models.DateTimeField()
    out_at = models.DateTimeField(null=True, db_index=True)
    sent_to = models.ForeignKey(Table, models.PROTECT, null=True)
    """The floor has sent the dealer to this table next, which overrides their string."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["person"], condition=Q(out_at=None), name="clocked_in_once"
            )
        ]

    def __str__(self) -> str:
        return f"timecard {self.pk}"


class Down(models.Model):
    """The time that one dealer spends dealing at one table."""

    table = models.ForeignKey(Table, models.PROTECT)
    person = models.ForeignKey(Person, models.PROTECT, related_name="downs")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)
    tournament = models.BooleanField(default=False)
    """The table was in a tournament during this down, or part of it."""

    def __str__(self) -> str:
        return f"down {self.pk}"
