"""Fills an empty database by sending the commands of `room.jsonl`, as its staff would."""

import itertools
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from importlib import resources
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from dealing.fields import read
from floor import play, staff, tokens
from floor.models import Person, Role
from tables import history
from tables.commands import NewTable
from tables.models import Table
from tables.transactions import atomically

STAFF = {Role.DEALER: 4, Role.FLOOR: 2, Role.AUDITOR: 1, Role.MANAGER: 1}
_PACE = timedelta(seconds=4)


class Account(NamedTuple):
    username: str
    password: str
    token: str


def fill_empty_room() -> list[Account]:
    """All of it or none. Returns nothing if the room already has staff or tables."""

    def write() -> list[Account]:
        if Person.objects.exists() or Table.objects.exists():
            return []
        accounts = _hire()
        script = resources.files("floor.demo").joinpath("room.jsonl").read_text("utf-8")
        _act_out([json.loads(line) for line in script.splitlines()])
        return accounts

    return atomically(write)


def _hire() -> list[Account]:
    hired = [
        staff.add_person(username=f"{role}{n}", name=f"Demo {role} {n}", roles=[role])
        for role, count in STAFF.items()
        for n in range(1, count + 1)
    ]
    passwords = [secrets.token_hex(7) for _ in hired]
    with ThreadPoolExecutor() as hashers:  # each hash is slow on purpose
        for person, hashed in zip(hired, hashers.map(make_password, passwords), strict=True):
            Person.objects.filter(pk=person.pk).update(password=hashed)
    return [
        Account(person.username, password, tokens.issue(person))
        for person, password in zip(hired, passwords, strict=True)
    ]


def _act_out(scenes: list[dict[str, Any]]) -> None:
    """A scene opens a table, or has somebody send commands to the table opened last."""
    steps = sum(len(scene.get("commands", [None])) for scene in scenes)
    began = timezone.now() - steps * _PACE
    clock = (began + step * _PACE for step in itertools.count()).__next__
    for scene in scenes:
        author = play.author(Person.objects.get(username=scene["by"]), "demo")
        if "open" in scene:
            new = read(scene["open"], NewTable)
            table = history.open_table(new=new, author=author, clock=clock)
        for body in scene.get("commands", ()):
            sent = history.submit(
                table_id=table.pk, body=body, key=None, author=author, clock=clock
            )
            if sent.refusal:
                raise RuntimeError(f"the demo's {body} was refused: {sent.refusal}")
