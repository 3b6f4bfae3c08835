"""What the checks of one hand look at. It comes from the entries, read when first needed."""

from functools import cached_property

from dealing.play import Play
from dealing.records import Record
from tables.entries import Content, content_of
from tables.hand_log import HandLog
from tables.models import Entry, Hand


class Evidence:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand

    @cached_property
    def after(self) -> int:
        """The stretch of history begins where the hand before it ended, so none goes unaudited."""
        before = Hand.objects.filter(table=self.hand.table_id, number=self.hand.number - 1)
        return before.values_list("ending_entry", flat=True).first() or 0

    @cached_property
    def contents(self) -> list[Content]:
        """That stretch, and the hand's own entries since, which later hands may lie between."""
        hand = self.hand
        entries = Entry.objects.filter(table=hand.table_id).order_by("number")
        stretch = entries.filter(number__gt=self.after, number__lte=hand.ending_entry)
        since = entries.filter(hand=hand, number__gt=hand.ending_entry, number__lte=hand.last_entry)
        return [content_of(entry.text) for entry in (*stretch, *since)]

    @cached_property
    def log(self) -> HandLog:
        return HandLog.of(content for content in self.contents if content.hand == self.hand.pk)

    @cached_property
    def record(self) -> Record:
        return self.log.record()

    @cached_property
    def replayed(self) -> Play:
        return Play.through(self.record)
