"""Models for the players whom the room knows, and for the alerts of its exclusion list."""

from datetime import date

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from floor.models.people import Person
from tables.models import Table


class Player(models.Model):
    """A player in the room's directory. A player can also be seated without being in it.

    SQLite drops triggers when Django rebuilds a table, so a migration that alters this one must
    repeat the step that indexes the names, which is in migration 0008.
    """

    name = models.CharField(max_length=80)
    folded = models.CharField(max_length=400, db_index=True)
    """This is the name normalized for matching, by `names.normalize_name`."""
    number = models.CharField(max_length=40, null=True, unique=True)  # noqa: DJ001
    """This is the club card number. It is text, so that it keeps its leading zeros."""
    folded_number = models.CharField(max_length=200, blank=True, default="", db_index=True)
    """This is the number normalized for matching, by `names.normalize_number`."""
    born = models.DateField(null=True)
    excluded = models.BooleanField(default=False)
    excluded_until = models.DateField(null=True)
    """This is the last day of the exclusion. Null means that it is permanent."""
    why_excluded = models.TextField(blank=True)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="duplicates", db_index=False
    )
    """A merged duplicate stays, so that its id, its name and its card still lead to the player."""

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(excluded=True), name="excluded_players"),
            models.Index(
                fields=["merged_into"],
                condition=Q(merged_into__isnull=False),
                name="merged_players",
            ),
        ]

    def __str__(self) -> str:
        return f"player {self.pk}"

    @property
    def label(self) -> str:
        """The name, with the card number that tells it from a namesake's."""
        return f"{self.name} ({self.number})" if self.number else self.name

    @property
    def current(self) -> "Player":
        """This record, or the one into which it was merged."""
        return self.merged_into or self

    @property
    def strictness(self) -> tuple[bool, date]:
        """Of two exclusions, the one that lasts longer has the greater strictness."""
        return self.excluded, self.excluded_until or date.max

    def is_excluded(self, today: date) -> bool:
        return self.excluded and (self.excluded_until is None or today <= self.excluded_until)


class ExclusionAlert(models.Model):
    """Tells the floor that somebody who is or may be excluded was refused, or is in the room."""

    class Kind(models.TextChoices):
        LIST = "list", _("Refused a place on a list")
        SEAT = "seat", _("Refused a seat")
        JACKPOT = "jackpot", _("Refused a jackpot share")
        WAITING = "waiting", _("Is on a waiting list")
        SEATED = "seated", _("Is in a seat")

    class Answer(models.TextChoices):
        SOMEBODY_ELSE = "somebody_else", _("It is somebody else")
        DEALT_WITH = "dealt_with", _("Dealt with")

    IN_THE_ROOM = (Kind.WAITING, Kind.SEATED)

    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(db_index=True)
    by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    seat = models.SmallIntegerField(null=True)
    name = models.CharField(max_length=80)
    folded = models.CharField(max_length=400)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """This is whose card or record was given. It is null if there was only a name."""
    matches = models.ManyToManyField(Player, related_name="alerts")
    """These are the excluded players that this person is, or may be."""
    is_certain = models.BooleanField()
    answer = models.CharField(max_length=20, choices=Answer, blank=True, db_index=True)
    answered_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True, db_index=True)
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"exclusion alert {self.pk}"

    @property
    def subject(self) -> int | str:
        """Whom the alert is about, in the form of `Identity.subject`."""
        return self.player_id or self.folded
