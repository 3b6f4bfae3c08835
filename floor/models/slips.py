from django.db import models

from floor.models.filed import Filed
from floor.models.people import Person


class Drop(Filed):
    """What the cage counted in a table's box. A later count that overlaps it corrects it."""

    noun = "drop"

    since = models.DateTimeField(db_index=True)
    until = models.DateTimeField()
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    corrects = models.OneToOneField("self", models.PROTECT, null=True, related_name="correction")
    by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField()
