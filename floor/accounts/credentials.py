"""Checks and resets a password, and keeps the second factor with which a person signs in."""

from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django_otp import verify_token
from django_otp.plugins.otp_totp.models import TOTPDevice

from dealing.fields import Unreadable
from floor import journal
from floor.accounts import lockout, staff
from floor.models import Person
from tables.db.transactions import atomic_with_retry

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def check_password(person: Person, password: str) -> None:
    """Require a signed-in person's password, so that a screen left open is not enough."""
    subject = lockout.password_subject(person)
    lockout.count_attempt({subject: lockout.MAX_ATTEMPTS})
    if not person.check_password(password):
        raise Unreadable(gettext("Is not your password"), "current_password")
    lockout.clear_attempts(subject)


@atomic_with_retry
def reset_password(person: Person) -> str:
    """Give a person a random password and return it. This also removes their second factor."""
    password = "-".join(get_random_string(4, _UNMISTAKABLE) for _ in range(4))
    staff.change_person(person, password=password)
    remove_second_factor(person, by=None)
    return password


def second_factor_of(person: Person, *, confirmed: bool = True) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=person, confirmed=confirmed).first()


def ids_with_a_second_factor() -> set[int]:
    return set(TOTPDevice.objects.filter(confirmed=True).values_list("user", flat=True))


@atomic_with_retry
def begin_second_factor(person: Person) -> TOTPDevice:
    """Make a new secret for an authenticator app. It counts once a code has confirmed it."""
    TOTPDevice.objects.filter(user=person, confirmed=False).delete()
    return TOTPDevice.objects.create(user=person, name="authenticator", confirmed=False)


def confirm_second_factor(person: Person, code: str) -> None:
    device = second_factor_of(person, confirmed=False)
    if device is None or not is_right_code(device, code):
        raise Unreadable(gettext("That is not the code that the app shows now"), "code")

    @atomic_with_retry
    def write() -> None:
        TOTPDevice.objects.filter(user=person).exclude(pk=device.pk).delete()
        TOTPDevice.objects.filter(pk=device.pk).update(confirmed=True)
        _log(person, person, second_factor=True)

    write()


def is_right_code(device: TOTPDevice, code: str) -> bool:
    """Check a code, which works only once. Each wrong one doubles the wait before the next."""
    return verify_token(device.user, device.persistent_id, code.replace(" ", "")) is not None


@atomic_with_retry
def remove_second_factor(person: Person, *, by: Person | None) -> None:
    had_one = second_factor_of(person) is not None
    TOTPDevice.objects.filter(user=person).delete()
    if had_one:
        _log(person, by, second_factor=False)


def _log(person: Person, by: Person | None, **change: bool) -> None:
    journal.write("person_changed", by, person=person.pk, username=person.username, **change)
