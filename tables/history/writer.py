"""One request's hold on a locked table: it takes commands, and notes what the floor does."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from dealing.commands import Adjust, Command
from dealing.fields import serialize
from dealing.game import State
from dealing.hand_runner import HandRunner
from tables import refusals
from tables.commands import Envelope, MoveButton, read_body
from tables.entries import CARRIED, CHANGED, COMMAND, REFUNDED, RULING, Author, Effect, parse_entry
from tables.history.chain import Chain
from tables.models import Hand
from tables.policy.decider import Decider
from tables.policy.permissions import authorize, check_may_rule
from tables.state.hand_cache import cache_runner
from tables.state.hand_log import HandLog, entries_of


class Applied(NamedTuple):
    command: Command
    entry: int
    hand: int | None
    is_ruling: bool
    before: State | None
    was_flagged: bool = False
    """The rules would have refused it, or it goes against them."""
    effect: Effect = Effect()


class Writer:
    def __init__(self, chain: Chain, author: Author, key: str | None, at: datetime) -> None:
        self.chain = chain
        self.table = chain.table
        self.state = chain.state
        self.decider = Decider(chain.state)
        self.author = author
        self.key = key
        self.at = at
        self._earlier: dict[int, HandLog] = {}
        self._index = 0
        self._deciding: Command | None = None

    def take(self, body: dict[str, Any], *, as_ruling: bool = False) -> Iterator[Applied]:
        """Take a body's commands, yielding each as it is recorded."""
        envelope, commands = read_body(self.decider.game, body)
        authorize(self.author, commands[0], self.decider)  # a stranger is told so before all else
        self.check_not_stale(envelope)
        for index, sent in enumerate(commands):
            self._index = index
            *implied, last = self.decider.expand(sent, fill_in=envelope.fill_in)
            for command in implied:
                yield self._take_one(command, envelope, as_ruling=False)
            yield self._take_one(last, envelope, as_ruling=as_ruling)

    def check_not_stale(self, envelope: Envelope) -> None:
        state = self.state
        if envelope.after not in (None, state.seq):
            raise refusals.TABLE_MOVED_ON()
        if envelope.hand not in (None, state.hand and state.hand.id):
            raise refusals.ANOTHER_HAND()

    def note(self, kind: str, body: dict[str, Any], hand: int | None) -> int:
        """Append an entry that is not a command. Returns its number."""
        log = self.log_of(hand) if hand and kind == RULING else None  # it is audited anew
        return self.chain.append(
            kind,
            serialize(body),
            author=self.author,
            at=self.at,
            hand=hand,
            key=self.key,
            earlier_hand=None if log is self.state.hand else log,
        )

    def change(self, **settings: Any) -> dict[str, Any]:
        """Of those that the table was opened with. A running hand keeps its own."""
        was = serialize(self.state)
        if changes := {name: new for name, new in serialize(settings).items() if new != was[name]}:
            self.note(CHANGED, changes, None)
            self.decider = Decider(self.state)
        return changes

    def carry(self, brought: dict[str, Any], to_seat: int) -> None:
        """Give a new stay what its player took along from the last."""
        if brought:
            self.note(CARRIED, {"seat": to_seat, "stay": brought}, None)

    def refund_time(self, entry: int) -> None:
        """Take back that entry's time charge."""
        taken = parse_entry(self.table.entries.get(number=entry).text).effect
        back = {stay: -amount for stay, amount in taken.adjusted.items()}
        effect = Effect(adjusted=back, charged=taken.charged)
        self.chain.append(REFUNDED, {"entry": entry}, author=self.author, at=self.at, effect=effect)

    def log_of(self, hand_id: int) -> HandLog:
        latest = self.state.hand
        if latest and latest.id == hand_id:
            return latest
        if hand_id not in self._earlier:
            hand = Hand.objects.get(pk=hand_id, table=self.table)
            self._earlier[hand_id] = HandLog.of(entries_of(hand))
        return self._earlier[hand_id]

    def adjust(self, hand_id: int, command: Adjust) -> Applied:
        """Move money in a hand that has ended, however long ago."""
        log = self.log_of(hand_id)
        check_may_rule(self.author, log)
        if self.state.reconstructs:
            raise refusals.ONLY_ONE_HAND()  # its money belongs to the summary
        runner = HandRunner.from_record(log.record())
        before = runner.state
        runner.apply(command)
        stays = {str(seat["seat"]): seat["stay"] for seat in log.setup["seats"]}
        moved = {stays[seat]: amount for seat, amount in command.amounts.items() if seat in stays}
        entry = self.chain.append(
            COMMAND,
            serialize(command),
            author=self.author,
            at=self.at,
            hand=hand_id,
            effect=Effect(adjusted=moved),
            authorised_by=self.author.floor,
            key=self.key,
            earlier_hand=None if log is self.state.hand else log,
        )
        self.decider = Decider(self.state)
        return Applied(command, entry, hand_id, True, before)

    def about_the_refusal(self) -> dict[str, Any]:
        lifted_by = self._deciding and self.decider.lifted_by(self._deciding)
        return {"index": self._index, "lifted_by": lifted_by}

    def _take_one(self, command: Command, envelope: Envelope, *, as_ruling: bool) -> Applied:
        is_ruling = authorize(self.author, command, self.decider) or as_ruling
        before = self.decider.runner.state if is_ruling and self.decider.runner else None
        self._deciding = command
        hand, effect = self.decider.decide(command, self._touched_at(envelope), self._new_hand)
        self._deciding = None
        entry = self.chain.append(
            COMMAND,
            serialize(command),
            author=self.author,
            at=self.at,
            hand=hand,
            effect=effect,
            authorised_by=self.author.floor if is_ruling or self._moves_button(command) else None,
            device_at=envelope.device_at,
            key=self.key,
        )
        if (log := self.state.hand) and hand == log.id and self.decider.runner:
            cache_runner(log, self.decider.runner)
        after = self.decider.runner.state if before and self.decider.runner else None
        was_flagged = bool(before and after and len(after.flags) > len(before.flags))
        return Applied(command, entry, hand, is_ruling, before, was_flagged, effect)

    def _touched_at(self, envelope: Envelope) -> datetime:
        """What waited on an offline tablet belongs to the time at which it was touched."""
        touched = envelope.device_at
        waited = touched and self.author.was_at_the_table and self.at - touched < timedelta(days=1)
        return min(touched, self.at) if touched and waited else self.at

    def _moves_button(self, command: Command) -> bool:
        """The audit takes the word of a floorperson who is not dealing for where it belongs."""
        return isinstance(command, MoveButton) and self.author.floor != self.state.dealer

    def _new_hand(self, number: int) -> int:
        return Hand.objects.create(table=self.table, number=number, started_at=self.at).pk
