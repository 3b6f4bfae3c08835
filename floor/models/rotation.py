"""Models for the dealer rotation: strings, timecards and downs."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from floor.models.people import Person
from tables.models import Table

_LONGEST_USUAL_SHIFT = timedelta(hours=14)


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
    in_at = models.DateTimeField(db_index=True)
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

    @property
    def length(self) -> timedelta | None:
        return self.out_at - self.in_at if self.out_at else None

    @property
    def is_too_long(self) -> bool:
        """Whether the dealer has probably forgotten to clock out."""
        return (self.out_at or timezone.now()) - self.in_at > _LONGEST_USUAL_SHIFT


class TimecardCorrection(models.Model):
    """What a timecard said before somebody corrected it, and why they did."""

    timecard = models.ForeignKey(Timecard, models.PROTECT, related_name="corrections")
    was_in_at = models.DateTimeField()
    was_out_at = models.DateTimeField(null=True)
    reason = models.TextField()
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"a correction of timecard {self.timecard_id}"


class Down(models.Model):
    """The time that one dealer spends dealing at one table."""

    table = models.ForeignKey(Table, models.PROTECT)
    person = models.ForeignKey(Person, models.PROTECT, related_name="downs")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)
    tournament = models.BooleanField(default=False)
    """The table was in a tournament during this down, or part of it."""
    licence_expires = models.DateField(null=True)
    """This is the last day of the dealer's license, as it stood when the down began."""

    def __str__(self) -> str:
        return f"down {self.pk}"
