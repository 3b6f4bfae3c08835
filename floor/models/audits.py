from django.db import models
from django.utils.translation import gettext_lazy as _

from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand, Table


class Audit(models.Model):
    """One version of a hand's audit. A later entry gives a new version, and the old one stays."""

    class Status(models.TextChoices):
        PENDING = "pending"
        CLEAN = "clean"
        PARTIAL = "partial"
        EXCEPTIONS = "exceptions"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="audits", db_index=False)
    version = models.PositiveIntegerField()
    through_entry = models.BigIntegerField()
    engine = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status)
    checks = models.JSONField()
    corrections = models.PositiveIntegerField()
    """How many undos, retractions and mended cards the hand has."""
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "version"], name="one_audit_a_version")
        ]

    def __str__(self) -> str:
        return f"audit {self.version} of hand {self.hand_id}"


class AuditCursor(models.Model):
    """How far into a table's history the audits have come."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True)
    entry = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"table {self.table_id} is audited through entry {self.entry}"


class FollowUp(TableRecord):
    """An exception in the queue: the failures that one version of an audit found first."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        RESOLVED = "resolved", _("resolved")
        SIGNED_OFF = "signed_off", _("signed off")

    noun = "follow_up"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="follow_ups")
    version = models.PositiveIntegerField()
    failures = models.JSONField()
    """Each failed check's `code`, `detail` and `entries`."""
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    opened_at = models.DateTimeField()
    assigned_to = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    """What was said with its latest step."""
