"""Models for jackpot funds, and for the hands that hit them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand


class Fund(models.Model):
    """The terms of a jackpot. Its balance is in the ledger, and its changes are in the journal."""

    name = models.CharField(max_length=80, unique=True)
    percent = models.PositiveSmallIntegerField()
    """This is its part of the jackpot drop of each game that it has a qualifier for."""
    reserve = models.BigIntegerField()
    """This much is held back to start the next jackpot, up to half of the balance."""
    cap = models.BigIntegerField(null=True)
    """No prize is larger than this. What the fund holds beyond it goes to the next jackpot."""
    qualifiers = models.JSONField()
    split = models.JSONField()
    is_open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name


class Jackpot(TableRecord):
    """A hand that hit a fund's jackpot. One person names the shares, and another approves them."""

    class Status(models.TextChoices):
        HIT = "hit", _("waiting for the floor")
        PROPOSED = "proposed", _("waiting for approval")
        PAID = "paid", _("paid")
        DECLINED = "declined", _("declined")

    UNDECIDED = (Status.HIT, Status.PROPOSED)

    noun = "jackpot"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="jackpots")
    fund = models.ForeignKey(Fund, models.PROTECT, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.HIT, db_index=True)
    at = models.DateTimeField(db_index=True)
    terms = models.JSONField()
    """These are the fund's `name`, `qualifier` and `split` when it was hit."""
    prize = models.BigIntegerField()
    hands = models.JSONField()
    """This lists each shown hand's `seat`, `kind` and `cards`."""
    entered_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    """This floorperson entered the hands, if the table had not logged them."""
    shares = models.JSONField()
    """This lists each share's `seat`, `part` and `amount`, and then its `player` and `name`."""
    proposed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    proposed_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    reason = models.TextField(blank=True)

    @property
    def paid_out(self) -> int:
        """The sum of the shares that have a player. The rest of the prize stays in the fund."""
        return sum(share["amount"] for share in self.shares if share.get("player"))
