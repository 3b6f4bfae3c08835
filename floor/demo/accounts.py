"""Creates the accounts that the demo prints, with which people try it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.contrib.auth.hashers import make_password

from floor.accounts import staff, tokens
from floor.models import Person, Role

STAFF_COUNTS = {Role.DEALER: 4, Role.FLOOR: 2, Role.AUDITOR: 1, Role.MANAGER: 1}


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
            token = tokens.issue(person)
            accounts.append(Account(person.username, badge, pin, secrets.token_hex(7), token))
    # Password hashing is deliberately slow, so it runs in parallel.
    with ThreadPoolExecutor() as hashers:
        passwords = hashers.map(make_password, [account.password for account in accounts])
        pins = hashers.map(make_password, [account.pin for account in accounts])
        for account, password, pin in zip(accounts, passwords, pins, strict=True):
            Person.objects.filter(username=account.username).update(password=password, pin=pin)
    return accounts
