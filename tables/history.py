"""Opening a table and giving it commands: lock, look up the key, decide, write, in that order."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from dealing.commands import Command
from dealing.fields import Unreadable, plain, read
from dealing.games import GAMES, game_named
from dealing.refusals import Refusal
from tables import grounds
from tables.authority import authorise
from tables.chain import Chain
from tables.commands import Envelope, NewTable, read_body
from tables.deciding import Decider
from tables.entries import COMMAND, DEALER_MOVED, NO_HASH, OPENED, Author
from tables.models import Hand, Table
from tables.present import Present, present_of
from tables.transactions import atomically, once

Clock = Callable[[], datetime]


class Outcome(NamedTuple):
    table: Table
    refusal: dict[str, Any] | None
    """`code`, `rule`, `detail`, `in_english`, the command's `index`, and `lifted_by`."""
    is_due_an_audit: bool
    left: Table | None
    """The table that the author gave up by taking this one."""


def open_table(*, new: NewTable, author: Author, clock: Clock = timezone.now) -> Table:
    try:
        rules = read(new.rules, game_named(new.game).rules_type)
    except Unreadable as error:
        raise (error.within("rules") if new.game in GAMES else error) from None
    # Defaults are written out, so that a later change of a default changes no table.
    body = {**plain(new), "rules": plain(rules)}

    def write() -> Table:
        chain = Chain(Table.objects.create(last_hash=NO_HASH), read(body, Present))
        chain.append(OPENED, body, author=author, at=clock())
        chain.save()
        return chain.table

    return atomically(write)


def submit(
    *,
    table_id: int,
    body: dict[str, Any],
    key: str | None,
    author: Author,
    clock: Clock = timezone.now,
) -> Outcome:
    """Take a body's commands, all or none.

    Raises `Table.DoesNotExist`, `Unreadable`, `ForbiddenError` or `KeyReusedError`.
    """

    def write() -> Outcome:
        table, left = _lock(table_id, author, body)
        request = _Request(Chain(table, present_of(table.present)), author, key, clock())
        outcome = once(f"table {table_id}", key, body, lambda: request.take(body, left))
        ended = any(not hand.is_running for hand in request.chain.changed_hands.values())
        return Outcome(table, outcome.get("refusal"), ended and "refusal" not in outcome, left)

    return atomically(write)


def _lock(table_id: int, author: Author, body: dict[str, Any]) -> tuple[Table, Table | None]:
    """The table, and the one that the author would leave by taking it."""
    batch = body.get("commands")
    commands = batch if isinstance(batch, list) else [body]
    wanted = Q(pk=table_id)
    takes = any(isinstance(one, dict) and one.get("type") == "take_table" for one in commands)
    if takes and not author.unverified:
        wanted |= Q(dealer=author.person)
    # Always in the same order, so that two dealers who swap tables cannot deadlock.
    locked = {t.pk: t for t in Table.objects.select_for_update().filter(wanted).order_by("pk")}
    if table_id not in locked:
        raise Table.DoesNotExist
    return locked.pop(table_id), next(iter(locked.values()), None)


class _Request(NamedTuple):
    chain: Chain
    author: Author
    key: str | None
    at: datetime

    def take(self, body: dict[str, Any], left: Table | None) -> dict[str, Any]:
        decider = Decider(self.chain.present)
        envelope, commands = read_body(decider.game, body)
        index, command = 0, commands[0]
        try:
            with transaction.atomic():  # a refusal gives back the id of a hand begun before it
                for index, sent in enumerate(commands):
                    if not index:
                        self._check_first(sent, envelope, decider)
                    for command in decider.spelt_out(sent, fill_in=envelope.fill_in):
                        self._take_one(command, envelope, decider)
        except Refusal as refusal:
            detail = refusal.sentence.say(gettext)
            told = {"code": refusal.code, "rule": refusal.rule.id, "detail": detail, "index": index}
            lifted_by = None if refusal.code == "stale" else decider.lifted_by(command)
            return {"refusal": {**told, "in_english": str(refusal), "lifted_by": lifted_by}}
        if left:
            chain = Chain(left, present_of(left.present))
            chain.append(DEALER_MOVED, {"to": self.chain.table.pk}, author=self.author, at=self.at)
            chain.save()
        self.chain.save()
        return {}

    def _check_first(self, command: Command, envelope: Envelope, decider: Decider) -> None:
        authorise(self.author, command, decider)  # a stranger is told so before anything else
        present = decider.present
        if envelope.after not in (None, present.seq):
            raise grounds.TABLE_MOVED_ON()
        if envelope.hand not in (None, present.hand and present.hand.id):
            raise grounds.ANOTHER_HAND()

    def _take_one(self, command: Command, envelope: Envelope, decider: Decider) -> None:
        authorised_by = authorise(self.author, command, decider)
        hand, effect = decider.decide(command, self._new_hand)
        self.chain.append(
            COMMAND,
            plain(command),
            author=self.author,
            at=self.at,
            hand=hand,
            effect=effect,
            authorised_by=authorised_by,
            device_at=envelope.device_at,
            key=self.key,
        )

    def _new_hand(self, number: int) -> int:
        return Hand.objects.create(table=self.chain.table, number=number, started_at=self.at).pk
