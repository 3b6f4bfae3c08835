"""Models for the players' visits to seats, and for the waiting lists."""

import re

from django.db import models
from django.db.models import Q

from floor.models.players import Player
from floor.models.rule_sets import RuleSet
from tables.models import Table

NAMED_FOR_A_SEAT = re.compile(r" · \d{1,2}$")
"""A player from a broken table who gave no name is listed by the seat that they had."""


class Presence(models.Model):
    """Somebody who is in a seat or on a list. Without a `player`, they are a walk-in."""

    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="%(class)ss")
    name = models.CharField(max_length=80, blank=True)
    is_guessed = models.BooleanField(default=False)
    """The player was found by name alone, so this may be somebody else of that name."""

    class Meta:
        abstract = True

    @property
    def player_name(self) -> str:
        """The player's own name, which is empty if they are listed by their old seat."""
        return "" if NAMED_FOR_A_SEAT.search(self.name) else self.name


class Visit(Presence):
    """One player's time in one seat. A visit has one of these rows for each seat that it had."""

    table = models.ForeignKey(Table, models.PROTECT)
    seat = models.SmallIntegerField()
    stay = models.CharField(max_length=40, unique=True)
    """This is the id by which the table's history refers to the stay."""
    account = models.CharField(max_length=40, db_index=True, default="")
    """This is the id of the whole visit in the ledger, which a move to another seat keeps."""
    began_at = models.DateTimeField()
    at_table_since = models.DateTimeField()
    """This is earlier than `began_at` if the player changed seats at the same table."""
    ended_at = models.DateTimeField(null=True, db_index=True)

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


class Wait(Presence):
    """A place on a rule set's waiting list. Places are ordered by kind, and then by id."""

    class Kind(models.TextChoices):
        """Why the player waits: a broken table, a table change, a must-move, or a new arrival."""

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
    joined_at = models.DateTimeField(db_index=True)
    ended_at = models.DateTimeField(null=True)
    """This is when the player was seated, or came off the list."""
    joined_with = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    """One person's places on several lists all name the first of them."""
    account = models.CharField(max_length=40, blank=True, default="")
    """This is the id of the player's visit, once another of their lists has seated them."""
    due_at = models.DateTimeField(null=True)
    """This is the deadline for a call-in to arrive, or for a called player to answer."""
    brings = models.JSONField(default=dict)
    """This is what the player carries over from a broken table, such as their chips."""
    visit = models.ForeignKey(Visit, models.PROTECT, null=True)
    """For a player who is waiting to move, this is their current seat."""
    wants = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    """For a table change, this is the table asked for. Null means any other table."""
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    seat = models.SmallIntegerField(null=True)
    """`table` and `seat` name the seat that the player was called to."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(status="called"), name="one_call_a_seat"
            )
        ]

    def __str__(self) -> str:
        return f"wait {self.pk}"

    @property
    def listed_as(self) -> str:
        """The player's name or, for a mover who gave none, their table and seat."""
        return self.name or (f"{self.visit.table.name} · {self.visit.seat}" if self.visit else "")
