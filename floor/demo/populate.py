"""Fills an empty database with the demo room, by sending the commands in `room.jsonl`."""

import itertools
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from importlib import resources
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from dealing.fields import parse
from dealing.money.fees import Fees
from floor import table_commands
from floor.accounts import staff, tokens
from floor.devices import tablets
from floor.models import Person, Role, RuleSet, String
from floor.records.calls import open_call
from floor.room import rule_sets, tables
from floor.rotation import strings
from floor.seating import lists
from tables.command_request import CommandRequest
from tables.db.transactions import atomic_with_retry
from tables.models import Table

STAFF_COUNTS = {Role.DEALER: 4, Role.FLOOR: 2, Role.AUDITOR: 1, Role.MANAGER: 1}
_STEP_INTERVAL = timedelta(seconds=4)


class Account(NamedTuple):
    username: str
    badge: str
    pin: str
    password: str
    token: str


class Demo(NamedTuple):
    accounts: list[Account]
    tablet: str
    """Opening this path enrolls a tablet and signs a dealer in."""


@atomic_with_retry
def fill_empty_room() -> Demo | None:
    """Create the demo in one transaction, or return None if the room has staff or tables."""
    if Person.objects.exists() or Table.objects.exists():
        return None
    accounts = _create_staff()
    script = resources.files("floor.demo").joinpath("room.jsonl").read_text("utf-8")
    _run_script([json.loads(line) for line in script.splitlines()])
    manager = Person.objects.get(username="manager1")
    dealer = accounts[3]
    table = Table.objects.earliest("pk")
    stops = [*Table.objects.real().values_list("pk", flat=True)[:3], None]
    strings.save(String(name="Demo string", stops=stops), by=manager)
    enrolment = tablets.create_enrollment(
        table=table, by=manager, lifetime=tokens.LIFETIME, reusable=True
    )
    code = tablets.code_of(enrolment)
    return Demo(accounts, f"/tablet#code={code}&badge={dealer.badge}&pin={dealer.pin}")


def _create_staff() -> list[Account]:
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


def _run_script(script: list[dict[str, Any]]) -> None:
    """Run the lines of `room.jsonl`, with timestamps spaced so that the last one is about now.

    Each line opens a table, or acts at the table opened last.
    """
    steps = sum(len(line.get("commands", [None])) for line in script)
    began = timezone.now() - steps * _STEP_INTERVAL
    clock = (began + step * _STEP_INTERVAL for step in itertools.count()).__next__
    for line in script:
        by = Person.objects.get(username=line["by"])
        author = table_commands.author(by, "demo")
        if "open" in line:
            new = dict(line["open"])
            if stakes := new.pop("rule_set", None):
                new["rule_set"] = _create_rule_set(stakes).pk
            table = tables.add(new=new, by=by, device="demo", at=clock())
        for name, is_call_in in line.get("waiting", {}).items():
            waited_for = RuleSet.objects.get(pk=table.rule_set or 0)
            lists.join(rule_set=waited_for, name=name, known=None, call_in=is_call_in, by=by)
        if "call" in line:
            call = partial(open_call, reason=line["call"])
            table_commands.perform(table.pk, call, author=author, at=clock())
        for body in line.get("commands", ()):
            request = CommandRequest.from_body(body)
            sent = table_commands.send(table.pk, request, author=author, at=clock())
            if sent.refusal:
                raise RuntimeError(f"the demo's {body} was refused: {sent.refusal}")


def _create_rule_set(fields: dict[str, Any]) -> RuleSet:
    fees = parse(fields["fees"], Fees) if "fees" in fields else None
    manager = Person.objects.get(username="manager1")
    return rule_sets.add(
        name=fields["name"], game=fields["game"], rules=fields["rules"], fees=fees, by=manager
    )
