"""Models for the floor desk: floor calls, rulings, adjustments and the house's wording of rules."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dealing.phrases import Phrase
from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand


class Wording(models.Model):
    """One version of the text that the house shows beside a built-in rule, or of its own."""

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
    "stray_card": Phrase("Early, boxed or extra card"),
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
    "jackpot": Phrase("Jackpot"),
}
"""This maps each reason for calling the floor to its label."""


class Call(TableRecord):
    """A call for the floor from a table, or a player's appeal of a ruling."""

    noun = "call"

    class Status(models.TextChoices):
        OPEN = "open", _("waiting")
        CLAIMED = "claimed", _("being answered")
        RESOLVED = "resolved", _("ruled")
        CANCELLED = "cancelled", _("called off")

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
    escalated_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    @property
    def label(self) -> str:
        return REASONS[self.reason].render(gettext)


class Ruling(TableRecord):
    """A decision by the floor, with the rule that it cites as that rule read at the time."""

    noun = "ruling"

    call = models.OneToOneField(Call, models.PROTECT, null=True)
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    roles = models.JSONField()
    """These are the roles that the ruling's author held at the time."""
    at = models.DateTimeField(db_index=True)
    action = models.CharField(max_length=30)
    title = models.CharField(max_length=80)
    """This is the name of the action, in English."""
    command_entry = models.BigIntegerField(null=True)
    """This is the entry of the command that carried out the ruling, if there was one."""
    reason = models.TextField()
    rule = models.CharField(max_length=40)
    rule_version = models.PositiveIntegerField()
    rule_text = models.TextField()
    facts = models.JSONField(default=list)
    """These are the guided questions and their answers, for a hand with no recorded cards."""
    topic = models.CharField(max_length=20)
    situation = models.CharField(max_length=80)
    """This names the game and the stage of the hand. With `topic`, it finds similar rulings."""
    discretion = models.BooleanField()
    """This is true if the rules would have refused the action."""
    late = models.BooleanField()
    favours = models.JSONField()
    """This lists the seats that clearly gain from the ruling."""
    overturns = models.BooleanField(null=True)
    """In the decision of an appeal, this says whether it overturns. Otherwise it is null."""

    class Meta:
        indexes = [models.Index(fields=["situation", "topic"], name="rulings_alike")]

    @property
    def label(self) -> str:
        if self.overturns is not None:
            return gettext("Overturned") if self.overturns else gettext("Upheld")
        return gettext(self.title)


class Adjustment(TableRecord):
    """A correction to the money of an ended hand. A large one needs a manager's approval."""

    noun = "adjustment"

    class Status(models.TextChoices):
        PENDING = "pending"
        APPLIED = "applied"
        DECLINED = "declined"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="adjustments")
    ending_entry = models.BigIntegerField()
    """This entry ended the hand. If that ending is retracted, the adjustment is stale."""
    amounts = models.JSONField()
    reason = models.TextField()
    late = models.BooleanField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    decided_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
