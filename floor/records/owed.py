"""Follows up the money that no stack could take or give, because the player had moved or left."""

from contextlib import suppress
from datetime import datetime

from msgspec import Struct

from dealing.phrases import Money, Phrase
from dealing.refusals import Refusal
from floor import refusals
from floor.models import FollowUp, Visit
from floor.records import exceptions
from tables.commands import Settle
from tables.entries import Effect
from tables.history.writer import Writer
from tables.ledger.accounts import CAGE, OWED, name
from tables.ledger.balances import balance, owed_balances
from tables.models import Posting


class Owed(Struct):
    """What the room owes a player, or they owe if it is negative, with where they last sat."""

    visit: str
    amount: int
    name: str
    player: int | None
    table: int
    table_name: str
    seat: int
    left_at: datetime | None


def outstanding(before: datetime | None = None) -> list[Owed]:
    """List all that is owed to or by players, now or at a moment."""
    balances = owed_balances(before)
    stays = Visit.objects.filter(account__in=balances).select_related("table").order_by("pk")
    return [
        Owed(
            visit,
            balances[visit],
            at.name,
            at.player_id,
            at.table_id,
            at.table.name,
            at.seat,
            at.ended_at,
        )
        for visit, at in {stay.account: stay for stay in stays}.items()
    ]


def latest_stay(visit: str) -> Visit:
    return Visit.objects.filter(account=visit).latest("pk")


def tables_to_lock(visit: str, origin: int) -> tuple[int, int]:
    """Return the table that has, or is to have, the visit's exception, and its player's table."""
    reported = FollowUp.objects.filter(subject=name(OWED, visit)).values_list("table", flat=True)
    return reported.first() or origin, latest_stay(visit).table_id


def pass_on(origin: Writer, there: Writer, visit: str) -> None:
    """Move what is owed onto the player's stack, wherever it is now, and report what is left."""
    account = name(OWED, visit)
    owed = balance(account)
    for seat, stay in list(there.state.stays.items()):
        if stay.visit == visit:
            there.carry_over({"owed": owed} if owed != stay.owed else {}, seat)
            with suppress(Refusal):  # nothing is owed, or the stack is empty
                there.apply(Settle(seat))
            owed = there.state.stays[seat].owed
    if not owed:
        exceptions.clear(origin, account, Phrase("Nothing is owed any more."))
        return
    stay_row = latest_stay(visit)
    detail = _debt_in_words(stay_row, there.state.name, owed)
    postings = Posting.objects.filter(kind=OWED, holder=visit, line__table=origin.table)
    entries = sorted(postings.values_list("line__entry", flat=True))
    exceptions.report(origin, account, "owed", detail, entries)


def settle_at_the_cage(writer: Writer, visit: str, *, amount: int, reason: str) -> None:
    """Record that the cage has paid a player what was owed, or collected or written off a debt."""
    if not amount or amount != balance(name(OWED, visit)):
        raise refusals.ALREADY_SETTLED()
    effect = Effect(owed={visit: -amount}, posted={CAGE: amount})
    writer.append_entry(
        "settled", {"visit": visit, "amount": amount, "reason": reason}, effect=effect
    )


def _debt_in_words(stay: Visit, table: str, owed: int) -> Phrase:
    amount = Money(abs(owed))
    debt = (
        Phrase("is owed {amount}", amount=amount)
        if owed > 0
        else Phrase("owes {amount}", amount=amount)
    )
    facts = {"seat": stay.seat, "table": table, "debt": debt}
    if stay.name:
        return Phrase("{name}, last in seat {seat} of {table}, {debt}.", name=stay.name, **facts)
    return Phrase("The player, last in seat {seat} of {table}, {debt}.", **facts)
