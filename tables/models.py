"""The history's models. `Entry` is the record, and the other rows are derived from it for queries.

People appear only as ids, because the `floor` package knows who they are and names can change.
"""

from django.db import models
from django.db.models import Q
from django.utils.functional import cached_property


class TableQuerySet(models.QuerySet["Table"]):
    def real(self) -> "TableQuerySet":
        """Leave out the hidden tables at which the floor enters a hand from video."""
        return self.filter(reconstructs=None).order_by("pk")


class Table(models.Model):
    """A table as it is now. Its row is also the lock that a command takes."""

    name = models.CharField(max_length=80)
    game = models.CharField(max_length=40)
    recording = models.CharField(max_length=10)
    section = models.CharField(max_length=80, blank=True, default="")
    is_open = models.BooleanField(default=True)
    rule_set = models.BigIntegerField(null=True)
    reconstructs = models.BigIntegerField(null=True, db_index=True)
    """On a hidden table, the id of the hand that is entered here from video."""
    dealer = models.BigIntegerField(null=True, unique=True)
    """This is null for a dealer who gave no PIN, so that they are not pulled from another table."""
    seq = models.BigIntegerField(default=0)
    last_entry = models.BigIntegerField(default=0)
    last_hash = models.CharField(max_length=64)
    present = models.TextField()
    """The table's `TableState`, as JSON."""

    objects = TableQuerySet.as_manager()

    def __str__(self) -> str:
        return f"table {self.pk} ({self.name})"


class HandQuerySet(models.QuerySet["Hand"]):
    def dealt(self) -> "HandQuerySet":
        """Leave out the hands that were recorded by mistake, and undone."""
        return self.exclude(result__has_key="undone")

    def listed(self) -> "HandQuerySet":
        """Leave out the attempts to enter a hand from video that were not carried through."""
        unfinished = Q(status=Hand.RUNNING) | Q(result__has_key="undone")
        video = Table.objects.filter(reconstructs__isnull=False)
        return self.exclude(unfinished, table__in=video)


class Hand(models.Model):
    """A hand's status, result and money, for lists and reports. Its commands are in its entries."""

    RUNNING = "running"

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands", db_index=False)
    number = models.BigIntegerField(db_index=True)
    status = models.CharField(max_length=10, default=RUNNING)
    game = models.CharField(max_length=40)
    recording = models.CharField(max_length=20)
    started_at = models.DateTimeField(db_index=True)
    ended_at = models.DateTimeField(null=True)
    first_entry = models.BigIntegerField(default=0)
    last_entry = models.BigIntegerField(default=0)
    """The latest entry that began, ended, reopened or followed the hand."""
    ending_entry = models.BigIntegerField(default=0)
    result = models.JSONField(null=True)
    held = models.BigIntegerField(default=0, db_index=True)
    """The part of a held pot that the floor has not released yet."""
    due = models.BigIntegerField(default=0)
    waived = models.BigIntegerField(default=0)
    time_due = models.BigIntegerField(default=0)
    promo = models.BigIntegerField(default=0)
    house = models.BigIntegerField(default=0)
    """The collection as it was recorded, plus later adjustments."""

    objects = HandQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_hand_a_number")
        ]
        indexes = [
            models.Index(fields=["table", "last_entry"], name="hands_by_last_entry"),
            models.Index(fields=["table", "id"], name="hands_by_table"),
            models.Index(
                fields=["started_at"], condition=Q(status="running"), name="running_hands"
            ),
        ]

    def __str__(self) -> str:
        return f"hand {self.pk}"

    @property
    def was_undone(self) -> bool:
        return "undone" in (self.result or ())

    @cached_property
    def as_dealt(self) -> "Hand":
        """The hand whose table and number name this one. For one from video, it is its summary."""
        summary = self.table.reconstructs
        return Hand.objects.select_related("table").get(pk=summary) if summary else self


class HandDealer(models.Model):
    """A person who dealt all or part of a hand."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="dealers", db_index=False)
    person = models.BigIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["hand", "person"], name="dealt_once")]
        indexes = [models.Index(fields=["person", "hand"], name="hands_by_dealer")]

    def __str__(self) -> str:
        return f"person {self.person} dealt hand {self.hand_id}"


class HandSeat(models.Model):
    """A seat that was dealt into a hand, for searches by player."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="seats")
    seat = models.SmallIntegerField()
    stay = models.CharField(max_length=40, db_index=True)
    player = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["seat"]
        indexes = [models.Index(fields=["player", "hand"], name="hands_by_player")]

    def __str__(self) -> str:
        return f"seat {self.seat} of hand {self.hand_id}"


class Entry(models.Model):
    """One link of a table's hash chain. `text` is the record, and the other columns index it."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="entries", db_index=False)
    number = models.BigIntegerField()
    seq = models.BigIntegerField()
    kind = models.CharField(max_length=40)
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="entries")
    text = models.TextField()
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_entry_a_number")
        ]
        indexes = [models.Index(fields=["table", "seq"], name="entries_by_seq")]

    def __str__(self) -> str:
        return f"entry {self.number} of table {self.table_id}"


class Line(models.Model):
    """One movement of money, made by an entry of a table, or of the journal if it has no table."""

    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+", db_index=False)
    entry = models.BigIntegerField()
    kind = models.CharField(max_length=40)
    at = models.DateTimeField(db_index=True)
    """When it happened at the table."""
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["table", "id"], name="lines_by_table")]

    def __str__(self) -> str:
        return f"line {self.pk}"


class Posting(models.Model):
    """What one account gains in one line. The account is its `kind` and its `holder`."""

    line = models.ForeignKey(Line, models.PROTECT, related_name="postings")
    kind = models.CharField(max_length=20)
    holder = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField()
    """This repeats the line's date, so that a report reads only its own period."""
    amount = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["kind", "at"], name="postings_by_time"),
            models.Index(fields=["holder", "kind"], name="postings_by_account"),
        ]

    def __str__(self) -> str:
        return f"{self.amount} to {self.account}"

    @property
    def account(self) -> str:
        return f"{self.kind}:{self.holder}" if self.holder else self.kind


class FundDay(models.Model):
    """The sum of a fund's postings at one table on one day in UTC, which keeps a balance quick."""

    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+", db_index=False)
    fund = models.CharField(max_length=40)
    day = models.DateField()
    amount = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "day", "fund"], name="one_sum_a_day")
        ]

    def __str__(self) -> str:
        return f"fund {self.fund} on {self.day}"


class Receipt(models.Model):
    """The stored outcome, success or refusal, of a request that had an idempotency key."""

    scope = models.CharField(max_length=40)
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    outcome = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return f"{self.scope} {self.key}"
