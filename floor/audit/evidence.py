"""What the checks of one hand look at. It comes from the entries, read when first needed."""

from functools import cached_property

from dealing.findings import Case, Examination, standing
from dealing.hand_record import Record
from dealing.hand_runner import HandRunner
from tables.entries import COMMAND, EntryContent, parse_entry
from tables.models import Entry, Hand
from tables.state.hand_log import HandLog


class Evidence:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    @cached_property
    def _hand_before(self) -> Hand | None:
        return Hand.objects.filter(table=self.hand.table_id, number=self.hand.number - 1).first()

    @property
    def after(self) -> int:
        """The hand answers for the history since the one before ended, so none goes unaudited."""
        return self._hand_before.ending_entry if self._hand_before else 0

    @property
    def through(self) -> int:
        return max(self.hand.ending_entry, self.hand.first_entry)

    @cached_property
    def history(self) -> list[EntryContent]:
        """From the start of the hand before to this one's end, and its own entries since."""
        hand, first = self.hand, self._hand_before.first_entry if self._hand_before else 1
        entries = Entry.objects.order_by("number").values_list("text", flat=True)
        stretch = entries.filter(table=hand.table_id, number__range=(first, self.through))
        since = entries.filter(hand=hand, number__gt=self.through, number__lte=hand.last_entry)
        later = since if hand.last_entry > self.through else ()
        return [parse_entry(text) for text in (*stretch, *later)]

    @cached_property
    def own(self) -> list[EntryContent]:
        return [content for content in self.history if content.hand == self.hand.pk]

    @cached_property
    def log(self) -> HandLog:
        return HandLog.of(self.own)

    @cached_property
    def before(self) -> HandLog | None:
        if self._hand_before is None:
            return None
        return HandLog.of(c for c in self.history if c.hand == self._hand_before.pk)

    def commands_before(self, *types: str) -> list[EntryContent]:
        """Those from the start of the hand before to the start of this one."""
        earlier = (content for content in self.history if content.number < self.log.first_entry)
        return [c for c in earlier if c.kind == COMMAND and c.body["type"] in types]

    @cached_property
    def record(self) -> Record:
        return self.log.record()

    @cached_property
    def replayed(self) -> HandRunner:
        return HandRunner.from_record(self.record)

    @cached_property
    def case(self) -> Case:
        log, broken = self.log, self.replayed.broken(self.record.commands, self.log.entries)
        entered = list(zip(log.entries, log.commands, strict=True))
        left = dict(standing(entered))
        undone = [one for one in entered if one[0] not in left]
        return Case(log.setup, [*left.items()], log.outcome() or {}, broken, undone)

    @cached_property
    def examination(self) -> Examination:
        return self.replayed.game.examination(self.case)

    @cached_property
    def corrections(self) -> list[int]:
        """The entries that mend or take back another."""
        numbered = zip(self.log.entries, self.record.commands, strict=True)
        return [entry for entry, command in numbered if command.is_correction]
