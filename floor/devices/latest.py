"""Lists a table's latest hands, entries, rulings and canceled calls in words, for its tablet."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import F
from msgspec import Struct

from dealing.hand_runner import HandRunner
from dealing.phrases import Phrase
from floor import translating
from floor.models import Call, Ruling
from floor.models.calls import REASONS
from tables.entries import COMMAND, parse_entry
from tables.models import Entry, Hand
from tables.presenters.entries import command_in_words, gives_a_stack_away, hand_in_words, name_of
from tables.state.hand_log import HandLog, entries_of

MAX_LINES = 40


class Line(Struct):
    """One thing that was recorded. `kind` is `hand`, `entry`, `ruling` or `call`."""

    entry: int
    at: datetime
    kind: str
    words: Phrase
    hand: int | None = None
    discreet_words: Phrase | None = None
    """These take the place of words that give a stack away."""


def lines_after(table: int, after: int) -> list[Line]:
    """Return what was recorded after the entry with this number, newest first."""
    sources = (_hands, _entries, _rulings, _canceled_calls)
    lines = [line for source in sources for line in source(table, after)]
    return sorted(lines, key=lambda line: -line.entry)[:MAX_LINES]


def _hands(table: int, after: int) -> Iterator[Line]:
    changed = Hand.objects.filter(table=table, last_entry__gt=after, ending_entry__gt=after)
    for hand in changed.exclude(status=Hand.RUNNING).order_by("-last_entry")[:MAX_LINES]:
        log = HandLog.from_entries(entries_of(hand))
        words = hand_in_words(log.number, HandRunner.from_record(log.record()))
        yield Line(log.ending_entry, log.ended_at or log.started_at, "hand", words, log.id)


def _entries(table: int, after: int) -> Iterator[Line]:
    entries = Entry.objects.filter(table=table, hand=None, kind=COMMAND, number__gt=after)
    texts = entries.order_by("-number").values_list("text", flat=True)[:MAX_LINES]
    for content in map(parse_entry, texts):
        command, moved = content.body, sum(content.effect.adjusted.values())
        if words := command_in_words(command, moved):
            line = Line(content.number, content.happened_at, "entry", words)
            if gives_a_stack_away(command):
                line.discreet_words = name_of(command) or Phrase("Taken back")
            yield line


def _rulings(table: int, after: int) -> Iterator[Line]:
    rulings = Ruling.objects.filter(table=table, entry__gt=after).select_related("by")
    for ruling in rulings.order_by("-pk")[:MAX_LINES]:
        words = Phrase("{name} ruled: {what}", name=ruling.by.name, what=ruling.heading)
        yield Line(ruling.entry, ruling.at, "ruling", words, ruling.hand_id)


def _canceled_calls(table: int, after: int) -> Iterator[Line]:
    """Yield the calls that somebody else canceled, so that their dealer stops waiting."""
    canceled = Call.objects.filter(
        table=table, status=Call.Status.CANCELLED, appeal_of=None, last_entry__gt=after
    ).exclude(closed_by=F("opened_by"))
    for call in canceled.select_related("closed_by").order_by("-last_entry")[:MAX_LINES]:
        if call.closed_by and call.closed_at:
            about = {"name": call.closed_by.name, "call": REASONS[call.reason]}
            words = Phrase("{name} canceled the call ({call})", **about)
            if why := translating.reason(call.why_cancelled):
                words = Phrase("{name} canceled the call ({call}): {reason}", reason=why, **about)
            yield Line(call.last_entry, call.closed_at, "call", words)
