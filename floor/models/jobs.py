from django.db import models
from django.utils.translation import gettext_lazy as _

from floor.models.people import Person


class Job(models.Model):
    """Long work over a period. The row says how far it has come, so any worker can take it up."""

    class Kind(models.TextChoices):
        REPORT = "report", _("Shift or day report")
        HANDS = "hands", _("List of hands")
        BUNDLE = "bundle", _("Evidence bundle")
        AUDIT = "audit", _("Audit again")

    class Status(models.TextChoices):
        WAITING = "waiting", _("waiting")
        RUNNING = "running", _("running")
        DONE = "done", _("done")
        FAILED = "failed", _("failed")

    kind = models.CharField(max_length=10, choices=Kind)
    format = models.CharField(max_length=4, blank=True)
    title = models.CharField(max_length=120)
    since = models.DateTimeField()
    until = models.DateTimeField()
    table = models.BigIntegerField(null=True)
    by = models.ForeignKey(Person, models.PROTECT, null=True)
    """Null for the schedule."""
    asked_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)
    cursor = models.BigIntegerField(default=0)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    error = models.TextField(blank=True)
    size = models.BigIntegerField(null=True)
    """Of its file, for as long as that is kept."""
    sha256 = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"job {self.pk}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)

    @property
    def filename(self) -> str:
        return f"{self.kind}-{self.pk}.{self.format}"


class FilePart(models.Model):
    """A piece of a job's file. It is in the database, where every process can reach it."""

    job = models.ForeignKey(Job, models.PROTECT, related_name="parts")
    attempt = models.PositiveSmallIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"a part of job {self.job_id}"


class Pulse(models.Model):
    """When the worker last showed life. There is one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"the worker was seen at {self.at}"
