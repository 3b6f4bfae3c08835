"""Models for hand audits and for following up the exceptions that they find."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand, Table


class Audit(models.Model):
    """One version of a hand's audit.

    A later entry leads to a new version, and the old one stays.
    """

    class Status(models.TextChoices):
        PENDING = "pending"
        CLEAN = "clean"
        PARTIAL = "partial"
        EXCEPTIONS = "exceptions"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="audits", db_index=False)
    version = models.PositiveIntegerField()
    through_entry = models.BigIntegerField()
    """The audit covers the hand up to the entry with this number."""
    engine = models.PositiveIntegerField()
    """This is the version of the game's rules engine that ran the audit."""
    status = models.CharField(max_length=10, choices=Status)
    checks = models.JSONField()
    """This lists each check's `code`, `result`, `detail` and `entries`."""
    corrections = models.PositiveIntegerField()
    """This counts the hand's undos, retractions and corrected cards."""
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "version"], name="one_audit_a_version")
        ]

    def __str__(self) -> str:
        return f"audit {self.version} of hand {self.hand_id}"


class AuditCursor(models.Model):
    """The number of the entry through which a table's history has been audited."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True)
    entry = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"table {self.table_id} is audited through entry {self.entry}"


class FollowUp(TableRecord):
    """An audit exception, which staff must resolve and then sign off.

    It holds the failures that one version of a hand's audit was the first to find, or else
    those of money that is off, such as a short box.
    """

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        RESOLVED = "resolved", _("resolved")
        SIGNED_OFF = "signed_off", _("signed off")

    noun = "follow_up"

    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="follow_ups")
    subject = models.CharField(max_length=80, blank=True, default="", db_index=True)
    """For an exception that is about no hand, this identifies the box or the debt."""
    version = models.PositiveIntegerField()
    """This is the version of the audit that found the failures, or 0 if none did."""
    failures = models.JSONField()
    """This lists each failed check's `code`, `detail` and `entries`."""
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    opened_at = models.DateTimeField()
    assigned_to = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    """This is the note given with the latest step. Earlier notes are in the history."""
