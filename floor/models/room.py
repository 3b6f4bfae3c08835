from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from floor.models.people import Person

CURRENCIES = {
    **dict.fromkeys(("USD", "MXN", "CAD", "AUD"), "$"),
    "EUR": "€",
    "GBP": "£",
    "BRL": "R$",
    "PEN": "S/",
    "GTQ": "Q",
}
"""Each has a hundred cents."""


class Room(models.Model):
    """What the room sets. Each change is a new row, and the latest is in force."""

    name = models.CharField(max_length=80, blank=True)
    time_zone = models.CharField(max_length=60, blank=True)
    """Blank is the machine's."""
    day_begins = models.PositiveSmallIntegerField(default=6)
    """The local hour at which a gaming day begins."""
    shifts = models.PositiveSmallIntegerField(default=3)
    """How many equal parts, by the wall clock, a gaming day has."""
    escalate_after = models.PositiveIntegerField(default=120)
    """Seconds for which a call may go unclaimed."""
    approval_above = models.BigIntegerField(default=20_000)
    currency = models.CharField(max_length=3, default="USD")
    cards_live = models.BooleanField(default=True)
    """Whether cards may be entered during live play."""
    public_board = models.BooleanField(default=False)
    call_in_minutes = models.PositiveSmallIntegerField(default=60)
    answer_minutes = models.PositiveSmallIntegerField(default=5)
    """For a player who was called to come to the seat."""
    by = models.ForeignKey(Person, models.PROTECT, null=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"the room's settings, version {self.pk}"

    @classmethod
    def current(cls) -> "Room":
        return cls.objects.order_by("pk").last() or cls()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)


class JournalEntry(models.Model):
    """One link of the room's own chain, for what happens at no table. `text` is what counts."""

    number = models.BigIntegerField(unique=True)
    kind = models.CharField(max_length=40, db_index=True)
    text = models.TextField()
    hash = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"entry {self.number} of the journal"


class Close(models.Model):
    """A signed list of every chain's last hash. `text` is the file to keep elsewhere."""

    day = models.DateField(null=True, unique=True)
    """The gaming day that it closes, or null for one that somebody asked for."""
    at = models.DateTimeField()
    text = models.TextField()

    def __str__(self) -> str:
        return f"the close of {self.day}" if self.day else f"close {self.pk}"

    @property
    def filename(self) -> str:
        return f"close-{self.day or self.pk}.json"
