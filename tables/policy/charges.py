"""Works out what each player pays the house, for a hand or for half an hour."""

from datetime import UTC, datetime
from typing import NamedTuple

from dealing.money.fees import Fees, Rate
from tables import refusals
from tables.entries import Charged, Effect
from tables.state.table_state import Stay, TableState


class Charge(NamedTuple):
    """What one seat pays for one hand, and what was waived."""

    collection: int
    promo: int
    waived: int


def hand_charges(
    fees: Fees | None, usual: int, ready: dict[int, Stay], button: int
) -> dict[int, Charge]:
    """Return each seat's charge for one hand. A table without fees charges each seat `usual`."""
    rate = fees.rate(len(ready)) if fees else Rate(len(ready), usual)
    per = fees.per if fees else "seat"
    payer = max(ready, key=lambda seat: (seat <= button, seat))  # the button, if it is dealt in
    charges = {}
    for seat, stay in ready.items():
        due = rate.amount if per == "seat" or (per == "hand" and seat == payer) else 0
        waived = due if stay.waived else 0
        charges[seat] = Charge(due - waived, rate.promo if seat == payer else 0, waived)
    return charges


def half_hour_of(moment: datetime) -> datetime:
    """Return the start of the half hour that this moment is in."""
    moment = moment.astimezone(UTC)
    return moment.replace(minute=moment.minute // 30 * 30, second=0, microsecond=0)


def time_charges_due(state: TableState, at: datetime) -> dict[str, int]:
    """Return what this half hour costs each stay. Seated players pay once, dealt in or not."""
    fees, half_hour = state.fees, half_hour_of(at)
    amount = fees.rate(len(state.stays)).amount if fees and fees.per == "half_hour" else 0
    paid_here = state.charged_for == half_hour
    owing = (stay for stay in state.stays.values() if paid_here or stay.paid_for != half_hour)
    return {stay.id: 0 if stay.waived else amount for stay in owing if amount}


def time_charge(state: TableState, at: datetime) -> Effect:
    """Return the effect of charging for this half hour, or refuse if nothing is due."""
    if not (state.fees and (paying := time_charges_due(state, at))):
        raise refusals.NO_TIME_CHARGE()
    if state.charged_for and state.charged_for >= half_hour_of(at):
        raise refusals.ALREADY_CHARGED()
    each = state.fees.rate(len(state.stays)).amount
    waived = {stay: each for stay, amount in paying.items() if not amount}
    return Effect(
        adjusted={stay: -amount for stay, amount in paying.items() if amount},
        charged=Charged(half_hour_of(at), sum(paying.values()), waived),
    )
