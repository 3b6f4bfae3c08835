"""Routes for a hand's audits, and for following up their exceptions."""

from datetime import datetime
from functools import partial
from typing import Any, Literal

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import OVERSIGHT, person_of
from api.bodies import parse_body
from api.v1.support import pagination
from api.v1.support.desk_responses import Who, who
from api.v1.support.filters import FollowUpFilters
from api.v1.support.lookups import get_by_username, usernames
from api.v1.support.responses import AuditView, Page
from api.v1.support.schema import idempotent_route, route
from api.v1.support.table_actions import perform_at_table
from dealing.fields import Name, Text, parse
from floor.audit import backlog, follow_ups
from floor.audit.audits import current_audit
from floor.models import FollowUp
from tables.models import Hand


class StepView(msgspec.Struct):
    step: str
    entry: int
    by: str | None
    at: datetime
    note: str


class FollowUpView(msgspec.Struct):
    """An exception and its follow-up. `version` is that of the audit that found the `failures`.

    One about a box, a debt, a paid jackpot or offline money has no `hand`, and version 0.
    """

    id: int
    hand: int | None
    table: int
    version: int
    status: Literal["open", "resolved", "signed_off"]
    failures: list[dict[str, Any]]
    assigned_to: Who | None
    steps: list[StepView]


class NewStep(msgspec.Struct, forbid_unknown_fields=True):
    """`assign` takes a username in `to`, or none. `note`, `resolve` and `reopen` need a `note`."""

    step: follow_ups.Step
    note: Text | None = None
    to: Name | None = None


class HandAudit(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("get_an_audit", answer=AuditView)
    def get(self, request: Request, id: int) -> Response:
        """Return the hand's latest audit. Dealers may not read it."""
        audit = current_audit(Hand.objects.get(pk=id))
        return Response(_audit_view(audit) if audit else AuditView("pending", []))


class HandAudits(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("list_audits", answer=Page[AuditView], parameters=pagination.parameters("after"))
    def get(self, request: Request, id: int) -> Response:
        """List every version of the hand's audit, oldest first."""
        versions = Hand.objects.get(pk=id).audits.all()
        return pagination.paginate(
            request, versions, lambda page: [*map(_audit_view, page)], by="version"
        )


class Backlog(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("see_the_backlog", answer=backlog.Backlog)
    def get(self, request: Request) -> Response:
        return Response(backlog.backlog())


class FollowUps(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route(
        "list_exceptions",
        answer=Page[FollowUpView],
        parameters=pagination.parameters("after", FollowUpFilters),
    )
    def get(self, request: Request) -> Response:
        """List the exceptions, oldest first."""
        found = FollowUp.objects.select_related("hand", "assigned_to")
        found = pagination.apply_filters(FollowUpFilters, request, found)
        return pagination.paginate(request, found, lambda page: [*map(_view, page)])


class OneFollowUp(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("see_an_exception", answer=FollowUpView)
    def get(self, request: Request, id: int) -> Response:
        return Response(_view_by_id(id))


class FollowUpSteps(APIView):
    allowed_roles = {"POST": OVERSIGHT}

    @idempotent_route("follow_up_an_exception", body=NewStep, answer=FollowUpView)
    def post(self, request: Request, id: int) -> HttpResponse:
        """Add a follow-up step. Anyone who dealt, entered or ruled on the hand is refused."""
        new = parse(body := parse_body(request), NewStep)
        action = partial(
            follow_ups.apply_step,
            follow_up_id=id,
            step=new.step,
            note=new.note or "",
            to=get_by_username(new.to, "to"),
            by=person_of(request),
        )
        return perform_at_table(
            request, body, FollowUp.objects.get(pk=id).table_id, action, _view_by_id
        )


def _audit_view(audit: Any) -> AuditView:
    return AuditView(audit.status, audit.checks, audit.version, audit.at)


def _view_by_id(id: int) -> FollowUpView:
    return _view(FollowUp.objects.get(pk=id))


def _view(follow_up: Any) -> FollowUpView:
    steps = follow_ups.step_history(follow_up)
    username = usernames(step.by for step in steps)
    return FollowUpView(
        id=follow_up.pk,
        hand=follow_up.hand_id,
        table=follow_up.table_id,
        version=follow_up.version,
        status=follow_up.status,
        failures=follow_up.failures,
        assigned_to=who(follow_up.assigned_to),
        steps=[
            StepView(
                s.kind.removeprefix("follow_up_"), s.number, username(s.by), s.at, s.body["note"]
            )
            for s in steps
        ],
    )
