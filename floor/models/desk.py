from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dealing.phrases import Phrase
from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand


class Wording(models.Model):
    """The house's own words beside a rule."""

    chapter = models.CharField(max_length=40)
    rule = models.CharField(max_length=40)
    version = models.PositiveIntegerField()
    english = models.TextField(blank=True)
    spanish = models.TextField(blank=True)
    by = models.ForeignKey(Person, models.PROTECT)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["chapter", "rule", "version"], name="one_wording_a_version"
            )
        ]

    def __str__(self) -> str:
        return f"{self.rule}, version {self.version}"


REASONS = {
    "": Phrase("No reason given"),
    "appeal": Phrase("Appeal"),
    "dispute": Phrase("Dispute"),
    "misdeal": Phrase("Misdeal"),
    "mucked_hand": Phrase("Mucked or fouled hand"),
    "exposed_card": Phrase("Exposed card"),
    "out_of_sequence": Phrase("Cards out of sequence"),
    "illegal_move": Phrase("Illegal move"),
    "score": Phrase("Score"),
    "fouled_deck": Phrase("Fouled deck"),
    "conduct": Phrase("Conduct"),
    "chips": Phrase("Chips"),
    "service": Phrase("Service"),
}


class Call(TableRecord):
    noun = "call"

    class Status(models.TextChoices):
        OPEN = "open", _("waiting")
        CLAIMED = "claimed", _("being answered")
        RESOLVED = "resolved", _("ruled")
        CANCELLED = "cancelled", _("called off")

    WAITING = (Status.OPEN, Status.CLAIMED)

    seq = models.BigIntegerField()
    reason = models.CharField(max_length=20, blank=True)
    late = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    appeal_of = models.ForeignKey("Ruling", models.PROTECT, null=True, related_name="appeals")
    plea = models.TextField(blank=True)
    opened_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(db_index=True)
    claimed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    escalated_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    @property
    def label(self) -> str:
        return REASONS[self.reason].render(gettext)


class Ruling(TableRecord):
    noun = "ruling"

    call = models.OneToOneField(Call, models.PROTECT, null=True)
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    roles = models.JSONField()
    """Those that its maker held then."""
    at = models.DateTimeField(db_index=True)
    action = models.CharField(max_length=30)
    title = models.CharField(max_length=80)
    """The action's name, in English."""
    command_entry = models.BigIntegerField(null=True)
    reason = models.TextField()
    rule = models.CharField(max_length=40)
    rule_version = models.PositiveIntegerField()
    rule_text = models.TextField()
    facts = models.JSONField(default=list)
    """What the rule book asked, and the answers, where no cards were recorded."""
    topic = models.CharField(max_length=20)
    situation = models.CharField(max_length=80)
    discretion = models.BooleanField()
    """The rules would have refused it."""
    late = models.BooleanField()
    favours = models.JSONField()
    """The seats that plainly gain by it."""
    overturns = models.BooleanField(null=True)
    """Set on the decision of an appeal."""

    class Meta:
        indexes = [models.Index(fields=["situation", "topic"], name="rulings_alike")]

    @property
    def label(self) -> str:
        if self.overturns is not None:
            return gettext("Overturned") if self.overturns else gettext("Upheld")
        return gettext(self.title)


class Adjustment(TableRecord):
    noun = "adjustment"

    class Status(models.TextChoices):
        PENDING = "pending"
        APPLIED = "applied"
        DECLINED = "declined"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="adjustments")
    ending_entry = models.BigIntegerField()
    """The end of the hand that it corrects, which could yet be retracted."""
    amounts = models.JSONField()
    reason = models.TextField()
    late = models.BooleanField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    decided_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
