"""Routes for rulings, their appeals, and adjustments to hands that have ended."""

from functools import partial
from typing import Any

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import AT_A_TABLE, FLOOR, MANAGER, OVERSIGHT, person_of
from api.bodies import parse_body
from api.v1.calls import call_with_options
from api.v1.support import pagination
from api.v1.support.desk_responses import (
    AdjustmentView,
    CallView,
    RulingView,
    adjustment_view,
    ruling_view,
)
from api.v1.support.filters import RulingFilters
from api.v1.support.responses import Page
from api.v1.support.schema import idempotent_route, route
from api.v1.support.table_actions import perform_at_table
from dealing.commands import Adjust
from dealing.fields import Reason, parse
from floor.desk import adjustments, rulings
from floor.models import Adjustment, Ruling
from tables.models import Hand


class Plea(msgspec.Struct, forbid_unknown_fields=True):
    reason: Reason


class NewAdjustment(msgspec.Struct, forbid_unknown_fields=True):
    """`amounts` maps seats, `house` or `held` to cents that sum to zero."""

    reason: Reason
    amounts: dict[str, Any]


class Approval(msgspec.Struct, forbid_unknown_fields=True):
    approve: bool


def _adjustment(id: int) -> AdjustmentView:
    return adjustment_view(Adjustment.objects.get(pk=id))


class Rulings(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route(
        "list_rulings",
        answer=Page[RulingView],
        parameters=pagination.parameters("before", RulingFilters),
    )
    def get(self, request: Request) -> Response:
        """List the rulings, newest first. Dealers may not read them."""
        found = pagination.apply_filters(
            RulingFilters, request, Ruling.objects.select_related("table", "by")
        )
        return pagination.paginate(
            request, found, lambda page: [*map(ruling_view, page)], newest_first=True
        )


class Appeal(APIView):
    allowed_roles = {"POST": AT_A_TABLE}

    @idempotent_route("appeal_a_ruling", body=Plea, answer=CallView, status=201)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Appeal on a player's behalf, which opens a call that only a manager may answer."""
        reason = parse(body := parse_body(request), Plea).reason
        action = partial(rulings.appeal, ruling_id=id, reason=reason)
        table_id = Ruling.objects.get(pk=id).table_id
        return perform_at_table(
            request, body, table_id, action, partial(call_with_options, request), 201
        )


class HandAdjustments(APIView):
    allowed_roles = {"GET": OVERSIGHT, "POST": FLOOR}

    @route(
        "list_adjustments", answer=Page[AdjustmentView], parameters=pagination.parameters("after")
    )
    def get(self, request: Request, id: int) -> Response:
        found = Hand.objects.get(pk=id).adjustments.all()
        return pagination.paginate(request, found, lambda page: [*map(adjustment_view, page)])

    @idempotent_route("adjust_a_hand", body=NewAdjustment, answer=AdjustmentView, status=201)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Move money. Above the room's limit it stays `pending` until a manager approves."""
        parse(body := parse_body(request), NewAdjustment)
        command = parse({"type": "adjust", **body}, Adjust)
        action = partial(adjustments.propose, hand_id=id, command=command, by=person_of(request))
        return perform_at_table(
            request, body, Hand.objects.get(pk=id).table_id, action, _adjustment, 201
        )


class AdjustmentDecision(APIView):
    allowed_roles = {"POST": MANAGER}

    @idempotent_route("decide_an_adjustment", body=Approval, answer=AdjustmentView)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Approve or decline an adjustment, as a manager who did not deal the hand."""
        approves = parse(body := parse_body(request), Approval).approve
        action = partial(
            adjustments.decide, adjustment_id=id, approves=approves, by=person_of(request)
        )
        return perform_at_table(
            request, body, Adjustment.objects.get(pk=id).hand.table_id, action, _adjustment
        )
