"""The room as a whole: what the console shows, and what the manager sets."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Literal

import msgspec
from django.db.models import Count, Q
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import FLOOR, MANAGER, STAFF, acting, person_of
from api.bodies import body_of
from api.v1.creating import created_once
from api.v1.desk_shapes import AdjustmentView, CallView, Who, adjustment_view, call_view, who
from api.v1.schema import route, writing
from dealing.fields import Cents, Name, Text, read
from floor import room
from floor.audit import backlog
from floor.desk import rule_book
from floor.models import Adjustment, Call, Person, Room, Wording
from floor.rotation.board import Alert, board
from tables import views
from tables.models import Hand

Minutes = Annotated[int, msgspec.Meta(ge=1, le=1440)]


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    """`day_begins` is a local hour, `escalate_after` seconds, and `approval_above` cents.

    `cards_live` says whether cards may be entered during live play.
    """

    name: Name | None = None
    time_zone: Name | None = None
    day_begins: Annotated[int, msgspec.Meta(ge=0, le=23)] | None = None
    shifts: Literal[1, 2, 3, 4] | None = None
    escalate_after: Annotated[int, msgspec.Meta(ge=1, le=3600)] | None = None
    approval_above: Cents | None = None
    currency: Name | None = None
    cards_live: bool | None = None
    public_board: bool | None = None
    call_in_minutes: Minutes | None = None
    answer_minutes: Minutes | None = None


class NewWording(msgspec.Struct, forbid_unknown_fields=True):
    """`chapter` is a game's name, or `room`."""

    chapter: Name
    rule: Name
    english: Text
    spanish: Text | None = None


class WordingView(msgspec.Struct):
    chapter: str
    rule: str
    version: int


class ConsoleView(msgspec.Struct):
    """Waiting calls come oldest first. A table's `pace` is its hands of the last hour."""

    now: datetime
    calls: list[CallView]
    approvals: list[AdjustmentView]
    held: list[dict[str, Any]]
    tables: list[dict[str, Any]]
    floor: list[Who]
    audits: backlog.Backlog
    warnings: list[Alert]


class Console(APIView):
    grants = {"GET": FLOOR}

    @route("see_the_console", answer=ConsoleView)
    def get(self, request: Request) -> Response:
        now = timezone.now()
        lately = Hand.objects.filter(started_at__gt=now - timedelta(hours=1)).values_list("table")
        pace = dict(lately.annotate(Count("pk")))
        tables = views.glances()
        dealing = Person.objects.filter(pk__in=[table["dealer"] for table in tables])
        dealers = {pk: Who(*names) for pk, *names in dealing.values_list("pk", "username", "name")}
        for table in tables:
            table.update(dealer=dealers.get(table["dealer"]), pace=pace.get(table["id"], 0))
        waiting = Call.objects.filter(status__in=Call.WAITING).select_related("table")
        pending = Adjustment.objects.filter(status=Adjustment.Status.PENDING).order_by("pk")
        held = Hand.objects.filter(held__gt=0, table__reconstructs=None).order_by("pk")
        # A first sieve, in the text of the roles, that spares making hundreds of dealers.
        roles = Q(roles__icontains="floor") | Q(roles__icontains="manager")
        on_the_floor = Person.objects.filter(roles, is_active=True).order_by("name")
        return Response(
            ConsoleView(
                now=now,
                calls=[call_view(call) for call in waiting.order_by("pk")],
                approvals=[adjustment_view(adjustment) for adjustment in pending],
                held=[dict(row) for row in held.values("id", "table", "number", "held")],
                tables=tables,
                floor=[who(person) for person in on_the_floor if person.has_any(FLOOR)],
                audits=backlog.backlog(),
                warnings=board().warnings,
            )
        )


class RoomSettings(APIView):
    grants = {"GET": STAFF, "PATCH": MANAGER}

    @route("see_the_settings", answer=Settings)
    def get(self, request: Request) -> Response:
        current = Room.current()
        shown = {name: getattr(current, name) for name in Settings.__struct_fields__}
        return Response(shown | {"name": current.name or None, "time_zone": current.zone.key})

    @route("change_the_settings", body=Settings, answer=Settings)
    def patch(self, request: Request) -> Response:
        """For managers."""
        changes = msgspec.structs.asdict(read(body_of(request), Settings))
        room.change(**acting(request), **changes)
        return self.get(request)


class Wordings(APIView):
    grants = {"POST": MANAGER}

    @writing("add_house_wording", body=NewWording, answer=WordingView, status=201)
    def post(self, request: Request) -> Response:
        """It makes a new version of the rule. For managers."""
        new = msgspec.structs.asdict(read(body := body_of(request), NewWording))
        words = {name: str(value or "") for name, value in new.items()}
        made = created_once(
            request, body, lambda: rule_book.add_wording(by=person_of(request), **words)
        )
        wording = Wording.objects.get(pk=made)
        return Response(WordingView(wording.chapter, wording.rule, wording.version), 201)
