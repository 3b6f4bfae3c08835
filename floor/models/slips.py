"""Models for drop counts, slips, and hands that are entered from video."""

from django.db import models

from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand, Table


class Drop(TableRecord):
    """The cage's count of a table's drop box. A later count that overlaps it is its correction."""

    noun = "drop"

    since = models.DateTimeField(db_index=True)
    until = models.DateTimeField()
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    corrects = models.OneToOneField("self", models.PROTECT, null=True, related_name="correction")
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField()


class Slip(TableRecord):
    """The record of a time charge, waiver, deck change, fill, credit or promotional payout."""

    noun = "slip"

    kind = models.CharField(max_length=20)
    """This is the `type` of the command that made the slip."""
    at = models.DateTimeField(db_index=True)
    """For a time charge, this is the start of the half hour that was paid for."""
    amount = models.BigIntegerField()
    waived = models.BigIntegerField()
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
