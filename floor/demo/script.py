"""Plays the first five tables card by card, from the commands in `room.jsonl`."""

import itertools
import json
from datetime import timedelta
from functools import partial
from importlib import resources
from typing import Any

from django.utils import timezone

from dealing.fields import parse
from dealing.money.fees import Fees
from floor import table_commands
from floor.demo.writing import DEVICE, perform
from floor.models import Person, RuleSet
from floor.players.identity import Identity
from floor.records.calls import open_call
from floor.room import rule_sets, tables
from floor.seating import lists
from tables.command_request import CommandRequest

_STEP_INTERVAL = timedelta(seconds=4)


def run_script() -> None:
    """Run the lines of `room.jsonl`, with timestamps spaced so that the last one is about now.

    Each line opens a table, or acts at the table opened last.
    """
    text = resources.files("floor.demo").joinpath("room.jsonl").read_text("utf-8")
    script = [json.loads(line) for line in text.splitlines()]
    steps = sum(len(line.get("commands", [None])) for line in script)
    began = timezone.now() - steps * _STEP_INTERVAL
    clock = (began + step * _STEP_INTERVAL for step in itertools.count()).__next__
    for line in script:
        by = Person.objects.get(username=line["by"])
        author = table_commands.author(by, DEVICE)
        if "open" in line:
            new = dict(line["open"])
            if stakes := new.pop("rule_set", None):
                new["rule_set"] = _create_rule_set(stakes).pk
            table = tables.add(new=new, by=by, device=DEVICE, at=clock())
        for name, is_call_in in line.get("waiting", {}).items():
            waited_for = RuleSet.objects.get(pk=table.rule_set or 0)
            lists.join(rule_set=waited_for, who=Identity(name), call_in=is_call_in, by=by)
        if "call" in line:
            perform(table.pk, partial(open_call, reason=line["call"]), by=by, at=clock())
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
