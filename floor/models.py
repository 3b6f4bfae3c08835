from collections.abc import Collection

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from tables.models import Hand, Table


class Role(models.TextChoices):
    DEALER = "dealer"
    FLOOR = "floor"
    AUDITOR = "auditor"
    MANAGER = "manager"


class People(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> "Person":
        return self.get(username=(username or "").lower())


class Person(AbstractBaseUser):
    """A member of staff. People are deactivated, never deleted: the history names them by id."""

    username = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    roles = models.JSONField(default=list)
    is_active = models.BooleanField(default=True)

    USERNAME_FIELD = "username"
    objects = People()

    def has_any(self, roles: Collection[str]) -> bool:
        """A manager has every right of the floor."""
        if Role.FLOOR in roles and Role.MANAGER in self.roles:
            return True
        return any(role in roles for role in self.roles)


class Token(models.Model):
    person = models.ForeignKey(Person, models.PROTECT, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"token {self.pk}"


class Audit(models.Model):
    """One version of a hand's audit. A later entry gives a new version, and the old one stays."""

    class Status(models.TextChoices):
        PENDING = "pending"
        CLEAN = "clean"
        PARTIAL = "partial"
        EXCEPTIONS = "exceptions"

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="audits", db_index=False)
    version = models.PositiveIntegerField()
    through_entry = models.BigIntegerField()
    engine = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status)
    checks = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "version"], name="one_audit_a_version")
        ]

    def __str__(self) -> str:
        return f"audit {self.version} of hand {self.hand_id}"


class AuditCursor(models.Model):
    """How far into a table's history the audits have come."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True)
    entry = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"table {self.table_id} is audited through entry {self.entry}"
