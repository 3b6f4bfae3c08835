"""Routes for the ledger, and for what is owed to and by players."""

from datetime import date, datetime
from functools import partial
from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import AUDITING, READING_OWED, SETTLING
from api.bodies import parse_body
from api.v1.support import pagination
from api.v1.support.filters import LedgerFilters
from api.v1.support.responses import Page
from api.v1.support.schema import idempotent_route, route
from api.v1.support.table_actions import perform_at_table
from dealing.fields import MAX_CENTS, Name, Reason, parse
from floor import periods
from floor.models import Room
from floor.records import owed
from tables.models import Line


class PostingView(Struct):
    account: str
    amount: int


class LineView(Struct):
    """One movement of money, whose postings sum to zero.

    `at`, `day` and `shift` say when it happened at the table. `entry` is of the table's history,
    or of the journal if there is no `table`.
    """

    id: int
    table: int | None
    entry: int
    hand: int | None
    kind: str
    at: datetime
    day: date
    shift: int
    postings: list[PostingView]


class Settlement(Struct, forbid_unknown_fields=True):
    """`amount` repeats all that the visit is owed, and is negative for a debt."""

    visit: Name
    amount: Annotated[int, Meta(ge=-MAX_CENTS, le=MAX_CENTS)]
    reason: Reason


class Ledger(APIView):
    allowed_roles = {"GET": AUDITING}

    @route(
        "read_the_ledger",
        answer=Page[LineView],
        parameters=pagination.parameters("after", LedgerFilters),
    )
    def get(self, request: Request) -> Response:
        """List the ledger's lines in the order of recording. Auditors and managers may."""
        lines = pagination.apply_filters(
            LedgerFilters, request, Line.objects.prefetch_related("postings")
        )
        return pagination.paginate(request, lines, views)


class Owed(APIView):
    allowed_roles = {"GET": READING_OWED}

    @route("list_what_is_owed", answer=Page[owed.Owed])
    def get(self, request: Request) -> Response:
        """List all that is owed to or by players, on one page."""
        return Response(_outstanding())


class Settlements(APIView):
    allowed_roles = {"POST": SETTLING}

    @idempotent_route("settle_with_a_player", body=Settlement, answer=Page[owed.Owed], status=201)
    def post(self, request: Request) -> HttpResponse:
        """Record that the cage has paid, collected or written off an amount. List what is left."""
        new = parse(body := parse_body(request), Settlement)
        action = partial(
            owed.settle_at_the_cage, visit=new.visit, amount=new.amount, reason=new.reason
        )
        table = owed.latest_stay(new.visit).table_id
        return perform_at_table(request, body, table, action, lambda _: _outstanding(), 201)


def views(lines: list[Line]) -> list[LineView]:
    room = Room.current()
    return [
        LineView(
            line.pk,
            line.table_id,
            line.entry,
            line.hand_id,
            line.kind,
            line.at,
            *periods.shift_of(line.at, room),
            [PostingView(one.account, one.amount) for one in line.postings.all()],
        )
        for line in lines
    ]


def _outstanding() -> Page[owed.Owed]:
    return Page(owed.outstanding(), None)
