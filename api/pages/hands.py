"""Renders the search for a hand, and describes each hand of a list."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from api.access import OVERSIGHT
from api.pages.access import role_required
from api.pages.search import search_context
from api.v1.support.filters import DateTimeFilter, HandFilters
from dealing.findings import winners_and_pot
from dealing.hand_runner import HandRunner
from floor.audit.audits import with_audit_status
from floor.models import Person
from tables.models import Hand, HandSeat
from tables.state.hand_log import HandLog, entries_of

_STATUSES = {
    "running": _("running"),
    "complete": _("complete"),
    "misdeal": _("misdeal"),
    "void": _("void"),
    "undone": _("undone"),
}


class ListedHand(NamedTuple):
    hand: Hand
    status: object
    winners: list[HandSeat]
    pot: int | None


class HandSearch(HandFilters):
    """The page shows times to the minute, so its `until` takes in the whole of that minute."""

    until = DateTimeFilter(method="begun_by")

    def begun_by(self, hands: QuerySet[Hand], name: str, minute: datetime) -> QuerySet[Hand]:
        return hands.filter(started_at__lte=minute.replace(second=59, microsecond=999_999))


@role_required(OVERSIGHT)
def search(request: HttpRequest, person: Person) -> HttpResponse:
    context = search_context(request, HandSearch(request.GET, hands_to_list()))
    dealers = [p for p in Person.objects.order_by("name") if p.has_any_role(["dealer", "floor"])]
    more = {"dealers": dealers, "hands": [*map(listed, context["found"])]}
    return render(request, "floor/hands.html", context | more)


def hands_to_list() -> QuerySet[Hand]:
    return with_audit_status(Hand.objects.listed()).prefetch_related("table", "seats")


def listed(hand: Hand) -> ListedHand:
    """Describe one of `hands_to_list`."""
    winners, pot = winners_and_pot(_result_now(hand))
    seats = [seat for seat in hand.seats.all() if seat.seat in winners]
    status = _STATUSES["undone" if hand.was_undone else hand.status]
    return ListedHand(hand, status, seats, pot)


def _result_now(hand: Hand) -> dict[str, Any]:
    if hand.result and hand.last_entry > hand.ending_entry:  # the floor may have changed who won
        return HandRunner.from_record(HandLog.from_entries(entries_of(hand)).record()).result_now()
    return hand.result or {}
