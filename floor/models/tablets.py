from django.db import models

from floor.models.people import Person
from tables.models import Table


class Enrolment(models.Model):
    """A manager's invitation for a tablet to join a table."""

    table = models.ForeignKey(Table, models.PROTECT)
    by = models.ForeignKey(Person, models.PROTECT)
    expires_at = models.DateTimeField(db_index=True)
    reusable = models.BooleanField(default=False)
    """Only the demo's link is."""

    def __str__(self) -> str:
        return f"enrolment {self.pk}"


class Tablet(models.Model):
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="tablets")
    table = models.ForeignKey(Table, models.PROTECT)
    digest = models.CharField(max_length=64, unique=True)
    dealer = models.ForeignKey(Person, models.PROTECT, null=True)
    """Who last gave their PIN here."""
    is_for_video = models.BooleanField(default=False)
    enrolled_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"tablet {self.pk}"


class Tries(models.Model):
    """Recent guesses at a PIN or a code that were not right."""

    subject = models.CharField(max_length=80, unique=True)
    count = models.PositiveIntegerField(default=0)
    latest_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} tries by {self.subject}"
