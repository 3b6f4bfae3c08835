from collections.abc import Collection

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from tables.models import Hand, Table


class Role(models.TextChoices):
    DEALER = "dealer"
    FLOOR = "floor"
    AUDITOR = "auditor"
    MANAGER = "manager"


class Language(models.TextChoices):
    ENGLISH = "en"
    SPANISH = "es"


class People(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> "Person":
        return self.get(username=(username or "").lower())


class Person(AbstractBaseUser):
    """A member of staff. People are deactivated, never deleted: the history names them by id."""

    username = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    roles = models.JSONField(default=list)
    is_active = models.BooleanField(default=True)
    badge = models.CharField(max_length=20, null=True, unique=True)  # noqa: DJ001
    pin = models.CharField(max_length=128, blank=True)
    """Hashed like a password."""
    language = models.CharField(max_length=2, choices=Language, blank=True)
    """Blank follows the browser."""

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


class Enrolment(models.Model):
    """A manager's invitation for a tablet to join a table."""

    table = models.ForeignKey(Table, models.PROTECT)
    by = models.ForeignKey(Person, models.PROTECT)
    expires_at = models.DateTimeField(db_index=True)
    reusable = models.BooleanField(default=False)
    """Only the demo's link is."""

    def __str__(self) -> str:
        return f"enrolment {self.pk}"


class Tablet(models.Model):
    enrolment = models.ForeignKey(Enrolment, models.PROTECT, related_name="tablets")
    table = models.ForeignKey(Table, models.PROTECT)
    digest = models.CharField(max_length=64, unique=True)
    dealer = models.ForeignKey(Person, models.PROTECT, null=True)
    """Who last gave their PIN here."""
    enrolled_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"tablet {self.pk}"


class Tries(models.Model):
    """Recent guesses at a PIN or a code that were not right."""

    subject = models.CharField(max_length=80, unique=True)
    count = models.PositiveIntegerField(default=0)
    latest_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} tries by {self.subject}"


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
