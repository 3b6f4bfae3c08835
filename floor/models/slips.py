from django.db import models

from floor.models.people import Person
from floor.models.table_record import TableRecord
from tables.models import Hand, Table


class Drop(TableRecord):
    """What the cage counted in a table's box. A later count that overlaps it corrects it."""

    noun = "drop"

    since = models.DateTimeField(db_index=True)
    until = models.DateTimeField()
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    corrects = models.OneToOneField("self", models.PROTECT, null=True, related_name="correction")
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField()


class Slip(TableRecord):
    """A time charge, waiver, deck change, fill, credit or promotional payout."""

    noun = "slip"

    kind = models.CharField(max_length=20)
    """The type of its command."""
    at = models.DateTimeField(db_index=True)
    """Of a time charge, the half hour that it paid for."""
    amount = models.BigIntegerField()
    waived = models.BigIntegerField()
    seat = models.SmallIntegerField(null=True)
    reason = models.TextField(blank=True)
    by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    authorised_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    cancelled_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    why_cancelled = models.TextField(blank=True)


class Reconstruction(TableRecord):
    """Links a summary hand to where the floor enters it from video."""

    noun = "reconstruction"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="reconstructions")
    video = models.OneToOneField(Table, models.PROTECT, related_name="+")
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
