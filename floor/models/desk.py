"""Models for the floor desk: rulings, adjustments and the house's wording of rules."""

from django.db import models
from django.utils.translation import gettext

from dealing.phrases import Phrase
from floor.models.calls import Call
from floor.models.people import Person
from floor.models.seating import Visit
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
    visit = models.ForeignKey(Visit, models.PROTECT, null=True, related_name="rulings")
    """In a ruling on conduct, this is the player's time in the seat."""

    class Meta:
        indexes = [models.Index(fields=["situation", "topic"], name="rulings_alike")]

    @property
    def heading(self) -> Phrase:
        """What was decided. The decision of an appeal is named for that, whatever it applied."""
        if self.overturns is not None:
            return Phrase("Overturned") if self.overturns else Phrase("Upheld")
        return Phrase(self.title)

    @property
    def label(self) -> str:
        return self.heading.render(gettext)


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
    call = models.OneToOneField(Call, models.PROTECT, null=True)
    """This is the call that the adjustment settled."""
    reverses = models.ForeignKey("self", models.PROTECT, null=True, related_name="reversals")
