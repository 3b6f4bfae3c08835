"""Says who played each seat of a hand and where they are now, since a seat number outlasts them."""

from collections.abc import Collection

from dealing.phrases import Phrase
from floor.models import Visit
from tables.models import HandSeat


def stays_in(hand: int) -> dict[int, Visit]:
    """Return the stays that were dealt into a hand, by seat."""
    stays = Visit.objects.filter(stay__in=HandSeat.objects.filter(hand=hand).values("stay"))
    return {stay.seat: stay for stay in stays.select_related("player").order_by("seat")}


def whereabouts(stay: Visit) -> Phrase | None:
    """Say where a stay's player is now, or return None if they are still in its seat."""
    if stay.ended_at is None:
        return None
    if now := Visit.objects.filter(account=stay.account, ended_at=None).first():
        return Phrase("now in seat {seat} of {table}", seat=now.seat, table=now.table.name)
    return Phrase("has left")


def who_has_gone(hand: int, accounts: Collection[str] | None = None) -> list[Phrase]:
    """Name each of the hand's players, or of those among `accounts`, who has left their seat."""
    return [
        Phrase(
            "Seat {seat} was {name} ({whereabouts}). The money is theirs, not the seat's.",
            seat=seat,
            name=stay.name or Phrase("a player with no name"),
            whereabouts=where,
        )
        for seat, stay in stays_in(hand).items()
        if (accounts is None or str(seat) in accounts) and (where := whereabouts(stay))
    ]
