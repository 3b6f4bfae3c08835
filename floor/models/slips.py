"""Models for drop counts, slips, and hands that are entered from video."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand, Table


class Drop(TableRecord):
    """The cage's count of a table's box. It stands until a later row corrects or withdraws it."""

    class Box(models.TextChoices):
        COLLECTION = "collection", _("collection box")
        JACKPOT = "jackpot", _("jackpot box")

    noun = "drop"

    box = models.CharField(max_length=10, choices=Box, default=Box.COLLECTION)
    box_number = models.CharField(max_length=80, blank=True, default="")
    since = models.DateTimeField(db_index=True)
    until = models.DateTimeField()
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    corrects = models.OneToOneField("self", models.PROTECT, null=True, related_name="correction")
    is_withdrawal = models.BooleanField(default=False)
    """This row is no count, and only takes back the one that it corrects."""
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    second_counter = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(db_index=True)


class Slip(TableRecord):
    """Records a time charge, waiver, tip, deck change, fill, credit, payout or offline drop."""

    noun = "slip"

    kind = models.CharField(max_length=20)
    """This is the `type` of the command that made the slip, or it begins with `offline_`."""
    at = models.DateTimeField(db_index=True)
    """For a time charge, this is the start of the half hour that was paid for."""
    amount = models.BigIntegerField()
    waived = models.BigIntegerField()
    unpaid = models.BigIntegerField(default=0)
    """This is what a time charge left unpaid. It is negative on the charge that made that up."""
    seat = models.SmallIntegerField(null=True)
    reason = models.TextField(blank=True)
    by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    authorised_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    cancelled_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    why_cancelled = models.TextField(blank=True)


class Reconstruction(TableRecord):
    """Links a summary hand to the virtual table where the floor enters it in full from video."""

    noun = "reconstruction"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="reconstructions")
    video = models.OneToOneField(Table, models.PROTECT, related_name="+")
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
