"""Models for calls from the tables, and for who answers which of them."""

from datetime import datetime

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dealing.phrases import Phrase
from floor.models.integrations import Failure
from floor.models.people import Person
from floor.models.table_record import TableRecord

REASONS = {
    "": Phrase("No reason given"),
    "appeal": Phrase("Appeal"),
    "dispute": Phrase("Dispute"),
    "misdeal": Phrase("Misdeal"),
    "mucked_hand": Phrase("Mucked or fouled hand"),
    "exposed_card": Phrase("Exposed card"),
    "out_of_sequence": Phrase("Cards out of sequence"),
    "stray_card": Phrase("Early, boxed or extra card"),
    "board_error": Phrase("Flop, turn or river"),
    "out_of_turn": Phrase("Out of turn or short call"),
    "wrong_button": Phrase("Wrong button"),
    "burn_error": Phrase("Burn card or stub"),
    "unclear_bet": Phrase("String raise or one chip"),
    "player_left": Phrase("A player left"),
    "illegal_move": Phrase("Illegal move"),
    "score": Phrase("Score"),
    "fouled_deck": Phrase("Fouled deck"),
    "conduct": Phrase("Conduct"),
    "chips": Phrase("Chips"),
    "service": Phrase("Service"),
    "food": Phrase("Food or drink"),
    "seat_open": Phrase("Seat open"),
    "security": Phrase("Security"),
    "jackpot": Phrase("Jackpot"),
}
"""This maps each reason for calling the floor to its label."""


class Call(TableRecord):
    """A call for the floor from a table, or a player's appeal of a ruling."""

    noun = "call"

    class Kind(models.TextChoices):
        """What a call asks for. All but a ruling are service calls."""

        RULING = "ruling", _("Rulings")
        CHIPS = "chips", _("Chips")
        FOOD = "food", _("Food or drink")
        SEAT_OPEN = "seat_open", _("Seat open")
        SECURITY = "security", _("Security")

    class Status(models.TextChoices):
        OPEN = "open", _("waiting")
        CLAIMED = "claimed", _("being answered")
        RESOLVED = "resolved", _("closed")
        CANCELLED = "cancelled", _("canceled")

    WAITING = (Status.OPEN, Status.CLAIMED)

    seq = models.BigIntegerField()
    """This is the table's sequence number when the call was opened."""
    reason = models.CharField(max_length=20, blank=True)
    late = models.BooleanField(default=False)
    """A call is late if it was raised after the next hand began."""
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    appeal_of = models.ForeignKey("Ruling", models.PROTECT, null=True, related_name="appeals")
    plea = models.TextField(blank=True)
    """In an appeal, this is the player's reason for appealing."""
    opened_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(db_index=True)
    claimed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    handed_at = models.DateTimeField(null=True)
    """This is when the call was handed on or back. It is cleared when somebody answers."""
    escalated_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    why_cancelled = models.TextField(blank=True, default="")

    @property
    def label(self) -> str:
        return REASONS[self.reason].render(gettext)

    @property
    def kind(self) -> str:
        reason = Call.Kind.FOOD.value if self.reason == "service" else self.reason
        return reason if reason in Call.Kind.values else Call.Kind.RULING.value

    @property
    def is_service(self) -> bool:
        return self.kind != Call.Kind.RULING

    @property
    def is_answered(self) -> bool:
        """Whether somebody is coming. One who was handed the call has to say so first."""
        return self.claimed_by_id is not None and self.handed_at is None

    @property
    def ringing_since(self) -> datetime:
        return self.handed_at or self.opened_at

    @property
    def is_escalated(self) -> bool:
        """Whether the call has gone unanswered for too long since it last began to ring."""
        return self.escalated_at is not None and self.escalated_at >= self.ringing_since


class Duty(models.Model):
    """The calls that a member of staff has chosen to answer, and when their page was last open."""

    person = models.OneToOneField(Person, models.PROTECT, related_name="duty")
    sections = models.JSONField(default=list)
    """An empty list means every section."""
    kinds = models.JSONField(default=list)
    """An empty list means every kind of call that the person's roles allow."""
    seen_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"the duty of person {self.person_id}"


class Phone(models.Model):
    """A browser's Web Push subscription, by which calls reach a phone that is locked."""

    person = models.ForeignKey(Person, models.PROTECT, related_name="phones")
    endpoint = models.CharField(max_length=2000, unique=True)
    key = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=2)
    """This is the page's language, for a person who has chosen none."""
    rung = models.JSONField(default=list)
    """This lists the latest rings that the push service has accepted."""
    failure = models.CharField(max_length=20, choices=Failure, blank=True)
    """This says why the latest message failed, if it did."""

    def __str__(self) -> str:
        return f"phone {self.pk}"
