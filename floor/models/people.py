from collections.abc import Collection

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class Role(models.TextChoices):
    DEALER = "dealer"
    FLOOR = "floor"
    AUDITOR = "auditor"
    CAGE = "cage"
    HOST = "host"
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
    licence_expires = models.DateField(null=True)
    """The last day on which it is good."""
    games = models.JSONField(default=list)
    """Those that they may deal. None listed means all."""

    USERNAME_FIELD = "username"
    objects = People()

    @property
    def name_and_username(self) -> str:
        return f"{self.name} ({self.username})"

    def may_deal(self, game: str) -> bool:
        return not self.games or game in self.games

    def has_any_role(self, roles: Collection[str]) -> bool:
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
        return self.device(self.pk)

    @staticmethod
    def device(token_id: int) -> str:
        """How the history names it."""
        return f"token {token_id}"
