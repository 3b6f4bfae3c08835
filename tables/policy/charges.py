"""Works out what each player pays the house, for a hand or for half an hour."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from dealing.game import AnyGame, PotFee
from dealing.money.fees import Fees, Rate
from dealing.phrases import Money
from tables import refusals
from tables.entries import Charged, Effect
from tables.state.stay import Stay
from tables.state.table_state import TableState


class Charge(NamedTuple):
    """What one seat pays for one hand, and what was waived."""

    collection: int
    promo: int
    waived: int


def hand_charges(
    fees: Fees | None, usual: int, ready: dict[int, Stay], button: int
) -> dict[int, Charge]:
    """Return each seat's charge for one hand. A table without fees charges each seat `usual`.

    A fee for the whole hand is waived by the button's waiver, even if the pot is to pay it.
    """
    rate = fees.rate(len(ready)) if fees else Rate(len(ready), usual)
    per = fees.per if fees else "seat"
    payer = max(ready, key=lambda seat: (seat <= button, seat))  # the button, if it is dealt in
    charges = {}
    for seat, stay in ready.items():
        due = rate.amount if per == "seat" or (per != "half_hour" and seat == payer) else 0
        waived, promo = stay.waiver_of(due), rate.promo if seat == payer else 0
        charges[seat] = (
            Charge(0, 0, waived) if per == "pot" else Charge(due - waived, promo, waived)
        )
    return charges


def needs_button(game: AnyGame, fees: Fees | None) -> bool:
    """Return whether a table needs a button: for its deal, or to mark who pays for the hand."""
    if game.has_button:
        return True
    if fees is None or fees.per == "pot":
        return False
    return fees.per == "hand" or any(rate.promo for rate in fees.rates)


def pot_fee(fees: Fees | None, game: AnyGame, players: int, waived: int = 0) -> PotFee | None:
    """Return what a hand's pot is to pay, or None if the table takes no fee from the pot."""
    if not (fees and fees.per == "pot"):
        return None
    rate = fees.rate(players)
    full_from_street = fees.full_from_street or game.streets[1]
    return PotFee(
        rate.amount - waived, max(0, rate.modified - waived), full_from_street, rate.promo
    )


def half_hour_of(moment: datetime) -> datetime:
    """Return the start of the half hour that this moment is in."""
    moment = moment.astimezone(UTC)
    return moment.replace(minute=moment.minute // 30 * 30, second=0, microsecond=0)


def last_charged(state: TableState, now: datetime) -> datetime | None:
    """Return the latest half hour that was charged, unless the clock has since gone far back."""
    is_ahead = state.charged_for and state.charged_for - now > timedelta(minutes=30)
    return None if is_ahead else state.charged_for


def time_charges_due(state: TableState, at: datetime) -> dict[str, int]:
    """Return what this half hour costs each stay. Seated players pay once, dealt in or not."""
    fees, half_hour = state.effective_fees, half_hour_of(at)
    amount = fees.rate(len(state.stays)).amount if fees and fees.per == "half_hour" else 0
    paid_here = state.charged_for == half_hour
    owing = (stay for stay in state.stays.values() if paid_here or stay.paid_for != half_hour)
    return {stay.id: amount - stay.waiver_of(amount) for stay in owing if amount}


def time_charge(
    state: TableState,
    at: datetime,
    chips: Mapping[str, int],
    newcomers: Collection[str],
    *,
    offline: bool,
) -> Effect:
    """Return the effect of charging for this half hour, or refuse if nothing is due.

    `chips` are the counted stacks by stay id. A player who cannot pay in full pays nothing, and
    neither do the `newcomers`, who sat down after the charge was taken.
    """
    due = {stay: n for stay, n in time_charges_due(state, at).items() if stay not in newcomers}
    if not ((fees := state.effective_fees) and due):
        raise refusals.NO_TIME_CHARGE()
    half_hour, each = half_hour_of(at), fees.rate(len(state.stays)).amount
    waived = {stay: each - amount for stay, amount in due.items() if amount < each}
    last = state.charged_for if offline else last_charged(state, at)
    if is_repeat := bool(last and last >= half_hour):
        due, waived = _still_unpaid(state, half_hour, chips), {}
    unpaid = {stay: amount for stay, amount in due.items() if chips.get(stay, amount) < amount}
    taken = {stay: -amount for stay, amount in due.items() if amount and stay not in unpaid}
    charged = Charged(half_hour, -sum(taken.values()), waived, unpaid, is_repeat)
    return Effect(adjusted=taken, charged=charged)


def _still_unpaid(
    state: TableState, half_hour: datetime, chips: Mapping[str, int]
) -> dict[str, int]:
    """Return what a half hour that was charged still lacks, or refuse if nobody can pay it."""
    owing = {seat: stay for seat, stay in state.stays.items() if stay.unpaid}
    if not owing or state.charged_for != half_hour:
        raise refusals.ALREADY_CHARGED()
    if all(chips.get(stay.id, stay.unpaid) < stay.unpaid for stay in owing.values()):
        seat = min(owing)
        raise refusals.STACK_TOO_SHORT(seat=seat, amount=Money(chips[owing[seat].id]))
    return {stay.id: stay.unpaid for stay in owing.values()}
