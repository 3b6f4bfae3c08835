from datetime import date

from django.db import models
from django.db.models import Q

from floor.models.rule_sets import RuleSet
from tables.models import Table


class Player(models.Model):
    """Somebody whom the room knows. Nobody has to be."""

    name = models.CharField(max_length=80)
    folded = models.CharField(max_length=400, db_index=True)
    """The name as it is matched."""
    number = models.CharField(max_length=40, null=True, unique=True)  # noqa: DJ001
    """Of their club card. It is text, so that it keeps its zeros."""
    born = models.DateField(null=True)
    excluded = models.BooleanField(default=False)
    excluded_until = models.DateField(null=True)
    """The last day of it. Null is for good."""
    why_excluded = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"player {self.pk}"

    def is_excluded(self, today: date) -> bool:
        return self.excluded and (self.excluded_until is None or today <= self.excluded_until)


class Visit(models.Model):
    """A stay as the floor follows it: whose it is, and how long it lasted."""

    table = models.ForeignKey(Table, models.PROTECT)
    seat = models.SmallIntegerField()
    stay = models.CharField(max_length=40, unique=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="visits")
    name = models.CharField(max_length=80, blank=True)
    began_at = models.DateTimeField()
    at_table_since = models.DateTimeField()
    """Earlier than `began_at` after a change of seat."""
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(ended_at=None), name="one_visit_a_seat"
            ),
            models.UniqueConstraint(
                fields=["player"], condition=Q(ended_at=None), name="one_seat_a_player"
            ),
        ]

    def __str__(self) -> str:
        return f"stay {self.stay}"


class Wait(models.Model):
    """A place on a rule set's list. Places go by kind, and then by id."""

    class Kind(models.TextChoices):
        BROKEN = "broken"
        CHANGE = "change"
        MUST_MOVE = "must_move"
        NEW = "new"

    class Status(models.TextChoices):
        CALLED_IN = "called_in"
        WAITING = "waiting"
        CALLED = "called"
        SEATED = "seated"
        NO_SHOW = "no_show"
        LEFT = "left"

    ON_THE_LIST = (Status.CALLED_IN, Status.WAITING, Status.CALLED)

    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="waits")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NEW)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True)
    name = models.CharField(max_length=80, blank=True)
    joined_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)
    """By when a call-in must arrive, or somebody who was called must answer."""
    brings = models.JSONField(default=dict)
    """What a player took along from a broken table, such as a half hour that is paid for."""
    visit = models.ForeignKey(Visit, models.PROTECT, null=True)
    """Where a player sits who is to move."""
    wants = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    seat = models.SmallIntegerField(null=True)
    """With `table`, the seat that they were called to."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(status="called"), name="one_call_a_seat"
            )
        ]

    def __str__(self) -> str:
        return f"wait {self.pk}"
