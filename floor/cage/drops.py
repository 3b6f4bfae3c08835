"""Records and withdraws the cage's counts, and opens an exception for each box that is off."""

from collections.abc import Sequence
from datetime import UTC, timedelta
from functools import partial
from typing import Literal

import msgspec
from django.utils import timezone
from django.utils.translation import gettext

from dealing.fields import Cents, Id, Name, Reason, Text, Unreadable
from dealing.phrases import Phrase
from floor import periods, refusals, table_commands
from floor.cage import boxes
from floor.models import Drop, FollowUp, Person, Room
from floor.periods import Period
from floor.records import exceptions
from floor.records.saving import save_with_entry
from tables.db.transactions import atomic_with_retry
from tables.entries import COUNT_REPLACED, Effect
from tables.history.writer import Writer
from tables.ledger.accounts import CAGE, name
from tables.models import Table
from tables.refusals import ForbiddenError

COUNT_WITHIN = timedelta(hours=12)
"""A box that is still uncounted this long after its gaming day has ended is an exception."""
_DAYS_REVIEWED = 3
_STANDING = {"correction": None, "is_withdrawal": False}

BoxKind = Literal["collection", "jackpot"]


class Count(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """What was counted in one box. A count that replaces another needs a `reason`.

    A row of a count sheet that has no `amount` was left blank.
    """

    table: Id
    box: BoxKind = "collection"
    box_number: Name | None = None
    amount: Cents | None = None
    reason: Text | None = None


def record_count(
    writer: Writer,
    *,
    period: Period,
    count: Count,
    by: Person,
    second_counter: Person | None = None,
) -> int:
    """Record a count, and return its id.

    A count that overlaps an earlier one replaces it and needs a reason. Both stay on record.
    """
    if count.amount is None:
        raise Unreadable(Phrase("Is missing"), "amount")
    if period.since > writer.at:
        raise Unreadable(gettext("That period has not begun"), "day")
    if period.until - period.since > boxes.MAX_COUNTED:
        raise Unreadable(gettext("A box is counted at least once a week"), "until")
    period = period._replace(table=writer.table.pk)
    _check_did_not_deal(period, by)
    if second_counter and (second_counter == by or not second_counter.is_active):
        raise Unreadable(gettext("Must be another person who works here"), "second_counter")
    if second_counter and _dealt(period, second_counter):
        problem = Phrase(
            "{name} dealt at {table} then, so cannot count its box",
            name=second_counter.name,
            table=writer.state.name,
        )
        raise Unreadable(problem, "second_counter")
    standing = _standing(period, count.box)
    if len(standing) > 1:
        raise Unreadable(gettext("Parts of that period have been counted apart"), "shift")
    earlier = standing[0] if standing else None
    if earlier:
        if not (count.reason or "").strip():
            raise Unreadable(
                gettext("This box has been counted. Say why the count changes"), "reason"
            )
        writer.append_entry(COUNT_REPLACED, {"drop": earlier.pk}, effect=_emptied(earlier, -1))
    drop = Drop(
        table=writer.table,
        box=count.box,
        box_number=count.box_number or "",
        since=period.since,
        until=period.until,
        amount=count.amount,
        reason=count.reason or "",
        corrects=earlier,
        by=by,
        second_counter=second_counter,
        at=writer.at,
    )
    save_with_entry(writer, drop, effect=_emptied(drop))
    if earlier:  # it may have been for a longer span, the rest of which is now uncounted
        period = period._replace(
            since=min(period.since, earlier.since), until=max(period.until, earlier.until)
        )
    _review(writer, period)
    return drop.pk


@atomic_with_retry
def record_sheet(
    *, period: Period, counts: Sequence[Count], by: Person, second_counter: Person, device: str
) -> list[int]:
    """Record all of a count sheet or none of it, and return the ids of its counts."""
    if period.until > timezone.now():
        raise Unreadable(gettext("That shift has not ended"), "shift")
    filled = {
        at: count
        for at, count in enumerate(counts)
        if count.amount is not None or count.box_number or count.reason
    }
    if not filled:
        raise Unreadable(gettext("Enter what was counted in at least one box"), "counts")
    real = set(Table.objects.real().values_list("pk", flat=True))
    if not real >= (tables := {count.table for count in filled.values()}):
        raise Unreadable(gettext("Is not a table of this room"), "counts")
    ids = []
    with table_commands.writers_for(table_commands.author(by, device), *tables) as writers:
        writer_of = dict(zip(tables, writers, strict=True))
        for at, count in filled.items():
            try:
                _check_on_the_sheet(
                    period._replace(table=count.table), count, [filled[n] for n in filled if n < at]
                )
                writer = writer_of[count.table]
                ids.append(
                    record_count(
                        writer, period=period, count=count, by=by, second_counter=second_counter
                    )
                )
            except Unreadable as error:
                is_of_the_row = error.field in Count.__struct_fields__
                raise error.within(f"counts[{at}]") if is_of_the_row else error from None
    return ids


def withdraw(writer: Writer, drop_id: int, *, reason: Reason, by: Person) -> int:
    """Take a count back, which leaves its box uncounted. Return the id of the withdrawal."""
    count = Drop.objects.get(pk=drop_id)
    period = Period(count.since, count.until, "", count.table_id)
    _check_did_not_deal(period, by)
    if count not in _standing(period, count.box):
        raise refusals.COUNT_GONE()
    same = {field: getattr(count, field) for field in ("box", "box_number", "since", "until")}
    withdrawal = Drop(
        **same, amount=0, reason=reason, corrects=count, is_withdrawal=True, by=by, at=writer.at
    )
    save_with_entry(writer, withdrawal, "withdrawn", _emptied(count, -1))
    _review(writer, period)
    return withdrawal.pk


def review_recent_days() -> None:
    """Bring the boxes' exceptions up to date with missing counts, and with hands that came late."""
    room = Room.current()
    today = periods.day_of(timezone.now(), room)
    period = periods.gaming_day(today - timedelta(days=_DAYS_REVIEWED), room, today)
    recent = FollowUp.objects.filter(subject__startswith="box:", opened_at__gte=period.since)
    latest = {one.subject: one for one in recent.order_by("pk")}
    for table in {box.table for box in boxes.in_period(period) if _has_news(box, latest, room)}:
        action = partial(_review, period=period._replace(table=table))
        table_commands.perform(table, action, author=table_commands.SYSTEM)


def _review(writer: Writer, period: Period) -> None:
    """Report each of a table's boxes that is not in order, and clear those that now are."""
    room = Room.current()
    for box in boxes.in_period(period):
        if box.is_in_order:
            exceptions.clear(
                writer, _subject(box), Phrase("The box is {found}.", found=box.finding)
            )
        elif _is_exception(box, room):
            counts = boxes.overlapping(Period(box.since, box.until, "", box.table))
            entries = list(counts.filter(box=box.box).values_list("entry", flat=True))
            exceptions.report(writer, _subject(box), "count", _detail(box), entries)


def _has_news(box: boxes.Box, latest: dict[str, FollowUp], room: Room) -> bool:
    known = latest.get(_subject(box))
    if box.is_in_order:
        return known is not None and known.status == FollowUp.Status.OPEN
    return _is_exception(box, room) and not (known and known.failures[-1]["detail"] == _detail(box))


def _is_exception(box: boxes.Box, room: Room) -> bool:
    """Return whether a box that is not in order is past the time for its count, or has had one."""
    day = periods.gaming_day(periods.day_of(box.since, room), room)
    return (
        box.counted is not None or bool(box.earlier) or day.until + COUNT_WITHIN <= timezone.now()
    )


def _subject(box: boxes.Box) -> str:
    return f"box:{box.table}:{box.box}:{box.since.astimezone(UTC):%Y-%m-%dT%H:%M}"


def _detail(box: boxes.Box) -> str:
    return str(box.sentence)


def _standing(period: Period, box: str) -> list[Drop]:
    return list(boxes.overlapping(period).filter(box=box, **_STANDING))


def _dealt(period: Period, person: Person) -> bool:
    return period.hands().filter(dealers__person=person.pk).exists()


def _check_did_not_deal(period: Period, person: Person) -> None:
    if _dealt(period, person):
        raise ForbiddenError(Phrase("You dealt at this table then, so somebody else must count."))


def _check_on_the_sheet(period: Period, count: Count, above: Sequence[Count]) -> None:
    if any((other.table, other.box) == (count.table, count.box) for other in above):
        raise Unreadable(gettext("That box is on the sheet twice"), "box")
    in_the_room = boxes.overlapping(period._replace(table=None)).filter(**_STANDING)
    elsewhere = in_the_room.exclude(table=count.table, box=count.box)
    if count.box_number and (taken := elsewhere.filter(box_number=count.box_number).first()):
        problem = Phrase(
            "Box {number} was counted for {table}", number=taken.box_number, table=taken.table.name
        )
        raise Unreadable(problem, "box_number")
    for earlier in _standing(period, count.box):
        if (earlier.since, earlier.until) != period[:2]:
            problem = Phrase(
                "This box was counted for another span of time. Withdraw that count first"
            )
            raise Unreadable(problem, "amount")
        if not count.reason:
            problem = Phrase(
                "{name} has counted this box of {table}. Leave it blank, or give a reason for the "
                "recount. If the sheet has no field for one, open it again",
                name=earlier.by.name,
                table=earlier.table.name,
            )
            raise Unreadable(problem, "reason")


def _emptied(count: Drop, sign: int = 1) -> Effect:
    """Return the effect of a count, which is dated in its box's shift. -1 takes it back."""
    box = name(boxes.ACCOUNT_OF[count.box], count.table_id)
    return Effect(
        posted={box: -sign * count.amount, CAGE: sign * count.amount}, happened_at=count.since
    )
