"""Models for rule sets, which are the games and stakes that the room offers."""

from django.db import models

from floor.models.people import Person


class RuleSet(models.Model):
    """A named game at certain stakes. Tables play under it, and it has a waiting list."""

    name = models.CharField(max_length=80, unique=True)
    game = models.CharField(max_length=40)
    is_active = models.BooleanField(default=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def latest(self) -> "RuleSetVersion":
        return self.versions.latest("version")


class RuleSetVersion(models.Model):
    """One version of a rule set's rules and fees."""

    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="versions", db_index=False)
    version = models.PositiveIntegerField()
    rules = models.JSONField()
    fees = models.JSONField(null=True)
    by = models.ForeignKey(Person, models.PROTECT)
    at = models.DateTimeField()

    class Meta:
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["rule_set", "version"], name="one_rule_set_a_version")
        ]

    def __str__(self) -> str:
        return f"{self.rule_set}, version {self.version}"
