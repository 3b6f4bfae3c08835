"""Routes for the floor's console: the waiting calls, and every table at a glance."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import FLOOR, SERVING, person_of
from api.v1.support import pagination
from api.v1.support.desk_responses import (
    AdjustmentView,
    CallView,
    Who,
    adjustment_view,
    call_view,
    who,
)
from api.v1.support.schema import route
from api.v1.support.single_flight import SingleFlight
from floor.accounts import staff
from floor.audit import backlog
from floor.desk import routing
from floor.models import Adjustment, Call, Person
from floor.players.alerts import unanswered
from floor.reports.exclusions import AlertLine, alert_lines
from floor.rotation.alerts import Alert, alerts
from tables.models import Hand, Table
from tables.presenters.console import table_summaries


class Waiting(msgspec.Struct):
    """What waits for the floor, oldest first. `entry` is the requested table's latest entry."""

    now: datetime
    calls: list[CallView]
    approvals: list[AdjustmentView]
    held: list[dict[str, Any]]
    exclusion_alerts: list[AlertLine]
    entry: int | msgspec.UnsetType = msgspec.UNSET


class ConsoleView(Waiting, kw_only=True):
    """The whole room. Calls come oldest first. A table's `pace` is its hands in the last hour."""

    tables: list[dict[str, Any]]
    floor: list[Who]
    audits: backlog.Backlog
    warnings: list[Alert]


class ServiceCalls(msgspec.Struct):
    now: datetime
    calls: list[CallView]


class Console(APIView):
    allowed_roles = {"GET": FLOOR}

    @route("see_the_console", answer=ConsoleView)
    def get(self, request: Request) -> Response:
        return Response(_views[get_language()].get())


class ConsoleWaiting(APIView):
    allowed_roles = {"GET": FLOOR}

    @route("see_what_waits", answer=Waiting, parameters=[OpenApiParameter("table", int)])
    def get(self, request: Request) -> Response:
        """Return only the urgent part of the console, whose cost does not grow with the room."""
        entry: int | msgspec.UnsetType = msgspec.UNSET
        if table := pagination.int_parameter(request, "table", 1, pagination.MAX_ID):
            entry = Table.objects.values_list("last_entry", flat=True).get(pk=table)
        return Response(msgspec.structs.replace(_waits[get_language()].get(), entry=entry))


class ConsoleService(APIView):
    allowed_roles = {"GET": SERVING}

    @route("see_the_calls_that_i_may_answer", answer=ServiceCalls)
    def get(self, request: Request) -> Response:
        """List the waiting calls of the kinds that your roles answer, oldest first."""
        waiting, kinds = _waits[get_language()].get(), routing.kinds_for(person_of(request))
        return Response(ServiceCalls(waiting.now, [c for c in waiting.calls if c.kind in kinds]))


def _calls() -> list[CallView]:
    waiting = Call.objects.filter(status__in=Call.WAITING).order_by("pk")
    related = waiting.select_related("table", "hand", "opened_by", "claimed_by", "ruling")
    calls = list(related.prefetch_related("hand__dealers"))
    duties = routing.on_duty() if calls else []
    return [
        msgspec.structs.replace(
            call_view(call), rings=[person.username for person in routing.rings_for(call, duties)]
        )
        for call in calls
    ]


def _waiting() -> Waiting:
    pending = Adjustment.objects.filter(status=Adjustment.Status.PENDING).order_by("pk")
    held = Hand.objects.filter(held__gt=0, table__reconstructs=None).order_by("pk")
    return Waiting(
        now=timezone.now(),
        calls=_calls(),
        approvals=[adjustment_view(adjustment) for adjustment in pending],
        held=[dict(row) for row in held.values("id", "table", "number", "held")],
        exclusion_alerts=alert_lines(unanswered()),
    )


def _view() -> ConsoleView:
    waiting = _waiting()
    return ConsoleView(
        **msgspec.structs.asdict(waiting),
        tables=_tables(waiting.now),
        floor=[who(person) for person in staff.floor_staff()],
        audits=backlog.backlog(),
        warnings=alerts(),
    )


def _tables(now: datetime) -> list[dict[str, Any]]:
    dealt = Hand.objects.dealt()
    last_hour = dealt.filter(started_at__gt=now - timedelta(hours=1)).values_list("table")
    pace, tables = dict(last_hour.annotate(Count("pk"))), table_summaries()
    people = Person.objects.filter(pk__in=[one["dealer"] for one in tables if one["dealer"]])
    dealers = {pk: Who(*names) for pk, *names in people.values_list("pk", "username", "name")}
    for table in tables:
        table.update(dealer=dealers.get(table["dealer"]), pace=pace.get(table["id"], 0))
    return tables


# Every console asks at the same moment when a call comes, so they share one answer.
_waits = {language: SingleFlight(_waiting) for language, _ in settings.LANGUAGES}
_views = {language: SingleFlight(_view) for language, _ in settings.LANGUAGES}
