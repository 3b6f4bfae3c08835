from django.db import models
from django.db.models import Q

from floor.models.people import Person
from tables.models import Table


class String(models.Model):
    """The round that dealers make. After its last stop comes its first."""

    name = models.CharField(max_length=80, unique=True)
    stops = models.JSONField()
    """Tables' ids, and null for a break. With none, the string is out of use."""
    minutes = models.PositiveSmallIntegerField(default=30)
    """From one push to the next."""

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Timecard(models.Model):
    person = models.ForeignKey(Person, models.PROTECT, related_name="timecards")
    in_at = models.DateTimeField()
    out_at = models.DateTimeField(null=True, db_index=True)
    sent_to = models.ForeignKey(Table, models.PROTECT, null=True)
    """Where the floor wants them next, whatever their string says."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["person"], condition=Q(out_at=None), name="clocked_in_once"
            )
        ]

    def __str__(self) -> str:
        return f"timecard {self.pk}"


class Down(models.Model):
    """One dealer's turn at one table."""

    table = models.ForeignKey(Table, models.PROTECT)
    person = models.ForeignKey(Person, models.PROTECT, related_name="downs")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"down {self.pk}"
