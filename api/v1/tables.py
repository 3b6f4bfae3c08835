"""Routes for tables: opening and changing them, sending commands, and reading their events."""

from functools import partial

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import AT_A_TABLE, FLOOR, OVERSIGHT, STAFF, author_of, person_and_device
from api.bodies import idempotency_key_of, parse_body
from api.v1.support import pagination, schema
from api.v1.support.confirmation import ASK, ask_about
from api.v1.support.filters import TableFilters
from api.v1.support.idempotency import create_once
from api.v1.support.lookups import table_view, table_views, usernames
from api.v1.support.responses import Event, Page, TableView
from api.v1.support.schema import idempotency_key, route
from api.v1.support.table_actions import table_response
from dealing.fields import Id, Name, SeatNumber, parse
from floor import table_commands
from floor.room import doubts, tables
from tables.command_request import CommandRequest
from tables.commands import Recording
from tables.entries import COMMAND
from tables.models import Entry, Table
from tables.presenters import hands as hand_presenter


class TableChange(msgspec.Struct, forbid_unknown_fields=True):
    """`size` is its number of seats. `feeds` is the main table that its players must move to.

    Calls are routed by `section`. A table in a `tournament` takes no collection.
    """

    name: Name | None = None
    recording: Recording | None = None
    size: SeatNumber | None = None
    rule_set: Id | None = None
    feeds: Id | msgspec.UnsetType | None = msgspec.UNSET
    section: Name | msgspec.UnsetType | None = msgspec.UNSET
    tournament: bool | None = None
    open: bool | None = None


class Tables(APIView):
    allowed_roles = {"GET": STAFF, "POST": FLOOR}

    @route(
        "list_tables",
        answer=Page[TableView],
        parameters=pagination.parameters("after", TableFilters),
    )
    def get(self, request: Request) -> Response:
        found = pagination.apply_filters(TableFilters, request, Table.objects.real())
        return pagination.paginate(request, found, table_views)

    @route(
        "open_a_table",
        body=schema.new_table(),
        answer=TableView,
        status=201,
        problems_too=[409, 422],
        parameters=[idempotency_key(required=False), ASK],
    )
    def post(self, request: Request) -> Response:
        """Open a table, as the floor. Give a `rule_set`, or a `game` with `rules` and `fees`."""
        body = parse_body(request)

        def create() -> Table:
            ask_about(request, doubts.about_a_tables_name(body.get("name")))
            return tables.add(new=body, **person_and_device(request))

        table = Table.objects.get(pk=create_once(request, body, create))
        return Response(table_view(table), 201, headers={"Location": f"{request.path}/{table.pk}"})


class OneTable(APIView):
    allowed_roles = {"GET": STAFF, "PATCH": FLOOR}

    @route("see_a_table", answer=TableView)
    def get(self, request: Request, id: int) -> Response:
        return Response(table_view(Table.objects.get(pk=id)))

    @route(
        "change_a_table", body=TableChange, answer=TableView, problems_too=[409], parameters=[ASK]
    )
    def patch(self, request: Request, id: int) -> Response:
        """Change a table, as the floor.

        Closing it stands its players up. A running hand keeps its rules.
        """
        change = msgspec.structs.asdict(parse(parse_body(request), TableChange))
        ask_about(request, doubts.about_a_tables_name(change["name"], id))
        is_open = change.pop("open")
        return Response(
            table_view(tables.change(id, is_open=is_open, **change, **person_and_device(request)))
        )


class BreakTable(APIView):
    allowed_roles = {"POST": FLOOR}

    @schema.idempotent_route("break_a_table", answer=TableView)
    def post(self, request: Request, id: int) -> Response:
        """Close the table, and put its players at the head of the waiting list."""
        create_once(request, {}, partial(tables.break_up, id, **person_and_device(request)))
        return Response(table_view(Table.objects.get(pk=id)))


class Commands(APIView):
    allowed_roles = {"POST": AT_A_TABLE}

    @route(
        "send_commands",
        body=schema.commands(),
        answer=TableView,
        problems_too=[409, 422],
        parameters=[idempotency_key(required=True)],
    )
    def post(self, request: Request, id: int) -> HttpResponse:
        """Apply one command, or all or none of `{commands: [...]}`, as the dealer or the floor."""
        body, key = parse_body(request), idempotency_key_of(request, required=True)
        commands = CommandRequest.from_body(body)
        return table_response(table_commands.send(id, commands, author=author_of(request), key=key))


class Events(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("list_events", answer=Page[Event], parameters=pagination.parameters("after"))
    def get(self, request: Request, id: int) -> Response:
        """List the accepted commands after the `seq` in `after`, oldest first. Dealers may not."""
        table = Table.objects.get(pk=id)

        def present(entries: list[Entry]) -> list[Event]:
            contents = hand_presenter.redact_entries(table, entries)
            username = usernames(person for c in contents for person in (c.by, c.authorised_by))
            return [
                Event(
                    seq=content.seq,
                    entry=content.number,
                    hand=content.hand,
                    command=content.body,
                    by=username(content.by),
                    unverified=content.unverified,
                    authorised_by=username(content.authorised_by),
                    device=content.device,
                    at=content.at,
                    device_at=content.device_at,
                )
                for content in contents
            ]

        entries = table.entries.filter(kind=COMMAND, number__lte=table.last_entry)
        return pagination.paginate(request, entries, present, by="seq")
