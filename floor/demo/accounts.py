"""Creates the accounts that the demo prints, with which people try it."""

import secrets
from typing import NamedTuple

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from floor.accounts import staff, tokens
from floor.models import Role

STAFF_COUNTS = {
    Role.DEALER: 4,
    Role.FLOOR: 2,
    Role.AUDITOR: 1,
    Role.MANAGER: 1,
    Role.HOST: 1,
    Role.CAGE: 1,
    Role.SERVICE: 1,
}


class Account(NamedTuple):
    username: str
    badge: str
    pin: str
    password: str
    token: str


def create_accounts() -> list[Account]:
    accounts = []
    for series, (role, count) in enumerate(STAFF_COUNTS.items(), start=1):
        for n in range(1, count + 1):
            badge = f"{series}0{n}"
            pin = f"{secrets.randbelow(10_000):04}"
            person = staff.add_person(
                username=f"{role}{n}", name=f"Demo {role} {n}", roles=[role], badge=badge
            )
            account = Account(
                person.username, badge, pin, secrets.token_hex(7), tokens.issue(person)
            )
            person.password, person.pin = _quick_hash(account.password), _quick_hash(pin)
            person.save(update_fields=["password", "pin"])
            accounts.append(account)
    return accounts


def _quick_hash(secret: str) -> str:
    """Hash a demo secret at a hundredth of the usual cost, so that the demo starts sooner.

    The passwords are random, and Django hashes each at full cost when it is first used.
    """
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(secret, hasher.salt(), iterations=hasher.iterations // 100 or 1)
