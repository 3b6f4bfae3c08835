"""Records slips, such as fills and time charges, and keeps the balance of the promotional drop."""

from datetime import datetime

from dealing.phrases import Money, Phrase
from floor import refusals
from floor.models import Person, Slip
from floor.records.saving import save_with_entry
from tables import commands
from tables.db.locks import Lock, advisory_lock
from tables.entries import Charged, Effect
from tables.history.writer import Applied, Writer
from tables.ledger.accounts import PROMO
from tables.ledger.balances import fund_balances
from tables.policy.permissions import check_may_rule

OFFLINE_TIME_CHARGE = "offline_time_charge"
SLIP_NAMES = {
    "time_charge": Phrase("Time charge"),
    "waive": Phrase("Collection waived"),
    "tip": Phrase("Tip"),
    "offline_drop": Phrase("Dropped while offline"),
    "offline_time_charge": Phrase("Time taken while offline"),
    "change_deck": Phrase("Deck change"),
    "fill": Phrase("Fill"),
    "credit": Phrase("Credit"),
    "promo_payout": Phrase("Promotional payout"),
}


def record_slip(writer: Writer, applied: Applied) -> None:
    """Save the row for a slip command. Refuse a payout that the promotional drop cannot cover."""
    command, charged = applied.command, applied.effect.charged
    if isinstance(command, commands.PromoPayout):
        advisory_lock(Lock.PROMOTIONS)
        if command.amount > (balance := promo_balance()) and not command.override:
            raise refusals.PROMO_SHORT(balance=Money(balance))
    slip = Slip(
        kind=command.type,
        at=charged.half_hour if charged else applied.effect.happened_at or writer.at,
        amount=charged.amount if charged else getattr(command, "amount", None) or 0,
        waived=sum(charged.waived.values()) if charged else 0,
        unpaid=_newly_unpaid(charged) if charged else 0,
        seat=getattr(command, "seat", None),
        reason=command.reason or "",
        by_id=writer.author.person,
        authorised_by_id=writer.author.floor if applied.is_ruling else None,
    )
    save_with_entry(writer, slip)


def cancel(writer: Writer, slip_id: int, *, reason: str, by: Person) -> int:
    """Cancel a mistaken slip. It stays in the history, and no longer counts in reports."""
    slip = Slip.objects.get(pk=slip_id)
    check_may_rule(writer.author, None)
    return _cancel(writer, slip, reason, by.pk)


def take_back(writer: Writer, command: commands.TakeBack) -> None:
    """Cancel the slip of a command that was undone, if it made one."""
    person = writer.author.floor or writer.author.person
    assert person is not None  # an unknown badge needs the floor to undo anything
    slips = Slip.objects.filter(table=writer.table, kind=command.command["type"])
    for slip in slips.filter(entry=command.entry + 1):
        _cancel(writer, slip, "Undone at the table.", person)


def _cancel(writer: Writer, slip: Slip, reason: str, person: int) -> int:
    if slip.cancelled_by_id or slip.kind == "waive":
        raise refusals.SLIP_NOT_CANCELABLE()
    if slip.kind in ("time_charge", "tip"):
        writer.refund(slip.entry - 1)  # a slip's entry directly follows its command
    return mark_cancelled(writer, slip, reason, person)


def mark_cancelled(writer: Writer, slip: Slip, reason: str, person: int) -> int:
    """Save the slip as canceled, and reverse what its own entry posted."""
    slip.cancelled_by_id, slip.why_cancelled = person, reason
    posted = writer.entry(slip.entry).effect.posted
    reversal = Effect(posted={account: -amount for account, amount in posted.items()})
    reversal.cancels = slip.entry - 1
    return save_with_entry(writer, slip, "cancelled", reversal)


def was_charged(table: int, half_hour: datetime) -> bool:
    charges = Slip.objects.filter(kind__in=("time_charge", OFFLINE_TIME_CHARGE), cancelled_by=None)
    return charges.filter(table=table, at=half_hour).exists()


def promo_balance() -> int:
    """Return the jackpot drop that went to no named fund, less the payouts from it."""
    return fund_balances()[PROMO]


def _newly_unpaid(charged: Charged) -> int:
    return -charged.amount if charged.is_repeat else sum(charged.unpaid.values())
