"""Routes for an enrolled tablet. Its token identifies the table, and a badge the dealer."""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import TabletAuthentication
from api.bodies import idempotency_key_of, parse_body
from api.problems import problem
from api.v1.support.lookups import table_view
from api.v1.support.pagination import MAX_ID, int_parameter
from api.v1.support.responses import Digits, Language, Page, TabletState
from api.v1.support.schema import idempotency_key, route
from dealing.fields import parse
from dealing.ui.ruling_options import Topic
from floor.accounts import staff
from floor.desk import calls
from floor.devices import latest, tablet_actions, tablets
from floor.models import Call, Person, Room, Tablet
from floor.table_commands import Outcome
from tables.command_request import Envelope, Seq
from tables.entries import Author
from tables.models import Table
from tables.policy.decider import Decider
from tables.presenters.screen import meaning_at, plain_taps, screen_view

_TOUCHED = [
    OpenApiParameter("played", str, description="Cards from a hand, with spaces between."),
    OpenApiParameter("lying", str, description="Cards on the table."),
]
_AFTER = OpenApiParameter("after", int, description="Only what followed this entry.")


class Code(msgspec.Struct, forbid_unknown_fields=True):
    code: Digits


class Enrolled(msgspec.Struct):
    token: str


class BadgeAndPin(msgspec.Struct, forbid_unknown_fields=True):
    badge: Digits
    pin: Digits


class NewPin(BadgeAndPin):
    new_pin: Digits


class NewLanguage(msgspec.Struct, forbid_unknown_fields=True):
    language: Language


class TapBody(msgspec.Struct, forbid_unknown_fields=True):
    """The commands of one tap, with who made it and when.

    `offline` means that the tablet queued it without the server's answer, and `unverified` that its
    dealer gave no PIN. `floor` is the badge and PIN that authorize one command.
    """

    commands: Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1)]
    badge: Digits
    device_at: Annotated[datetime, msgspec.Meta(tz=True)]
    hand: int | None = None
    after: Seq | None = None
    offline: bool = False
    unverified: bool = False
    floor: BadgeAndPin | None = None


class CallBody(msgspec.Struct, forbid_unknown_fields=True):
    """Every action but `open` applies to the waiting call whose id is `call`.

    Without an id, it applies to the call that `GET /tablet` gives as `call`. A `cancel` with a
    `reason` applies to the call that has that reason.
    """

    action: Literal["open", "describe", "about_last_hand", "cancel"]
    badge: Digits
    reason: Topic | None = None
    call: int | None = None
    offline: bool = False
    unverified: bool = False


class Enroll(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)  # the code is the credential

    @route(
        "enrol_this_tablet",
        body=Code,
        answer=Enrolled,
        status=201,
        problems_too=[429],
        parameters=[idempotency_key(required=False)],
    )
    def post(self, request: Request) -> Response:
        code = parse(parse_body(request), Code).code
        address = request.META.get("REMOTE_ADDR", "")
        token = tablets.enroll(code=code, address=address, key=idempotency_key_of(request))
        return Response(Enrolled(token), 201)


class TabletRoute(APIView):
    """A view for tablets, which answers with all that the tablet's screen needs."""

    authentication_classes = (TabletAuthentication,)
    permission_classes = (AllowAny,)  # a tablet has no role, and authentication admits only tablets

    @property
    def tablet(self) -> Tablet:
        assert isinstance(self.request.auth, Tablet)
        return self.request.auth

    def state(self, table: Table | None = None, decider: Decider | None = None) -> dict[str, Any]:
        table = table or Table.objects.get(pk=self.tablet.table_id)
        dealer = tablet_actions.signed_in_dealer(self.tablet, table)
        decider = decider or Decider.for_table(table)
        waiting = [*map(_waiting_call, calls.made_at_the_table(table.pk))]
        discreet, clock = Room.current_values("discreet", "clock")
        return {
            "entry": table.last_entry,
            "table": table_view(table, decider, offers=False, dealer=dealer),
            "dealer": dealer and _dealer(dealer),
            "screen": screen_view(decider),
            "plain": plain_taps(decider),
            "call": waiting[0] if waiting else None,
            "calls": waiting,
            "discreet": bool(discreet),
            "clock": clock,
        }

    def author(self, body: TapBody | CallBody) -> Author:
        return tablet_actions.author_at(
            self.tablet, body.badge, offline=body.offline, unverified=body.unverified
        )

    def respond(self, outcome: Outcome) -> HttpResponse:
        state = self.state(outcome.table, outcome.decider)
        return problem(409, **outcome.refusal, tablet=state) if outcome.refusal else Response(state)


class State(TabletRoute):
    @route("see_this_tablet", answer=TabletState)
    def get(self, request: Request) -> Response:
        return Response(self.state())

    @route("choose_a_language", body=NewLanguage, answer=TabletState)
    def patch(self, request: Request) -> Response:
        """Set the signed-in dealer's language, for this tablet and every other."""
        language = parse(parse_body(request), NewLanguage).language
        table = Table.objects.get(pk=self.tablet.table_id)
        if dealer := tablet_actions.signed_in_dealer(self.tablet, table):
            staff.set_language(dealer, language)
        translation.activate(language)
        return Response(self.state(table))


class SignIn(TabletRoute):
    @route(
        "sign_in_at_this_tablet",
        body=BadgeAndPin,
        answer=TabletState,
        problems_too=[422, 429],
        parameters=[idempotency_key(required=False)],
    )
    def post(self, request: Request) -> Response:
        """Make this person the table's dealer, which signs the last one out."""
        credentials = parse(parse_body(request), BadgeAndPin)
        outcome = tablet_actions.sign_in(
            self.tablet,
            badge=credentials.badge,
            pin=credentials.pin,
            key=idempotency_key_of(request),
        )
        if self.tablet.dealer and self.tablet.dealer.language:
            translation.activate(self.tablet.dealer.language)
        return Response(self.state(outcome.table))


class Pin(TabletRoute):
    @route("change_a_pin_at_this_tablet", body=NewPin, answer=TabletState, problems_too=[429])
    def post(self, request: Request) -> Response:
        """Change a person's own PIN, which signs them out of every tablet."""
        tablet_actions.change_pin(
            self.tablet, **msgspec.structs.asdict(parse(parse_body(request), NewPin))
        )
        return Response(self.state())


class Taps(TabletRoute):
    @route(
        "send_a_tap",
        body=TapBody,
        answer=TabletState,
        problems_too=[409, 422, 429],
        parameters=[idempotency_key(required=True)],
    )
    def post(self, request: Request) -> HttpResponse:
        """Apply a tap's commands, with down cards filled in. A refusal includes the `tablet`."""
        tap = parse(parse_body(request), TapBody)
        outcome = tablet_actions.tap(
            self.tablet,
            commands=tap.commands,
            envelope=Envelope(tap.after, tap.hand, tap.device_at, fill_in=True),
            key=idempotency_key_of(request, required=True) or "",
            author=self.author(tap),
            badge=tap.badge,
            floor=(tap.floor.badge, tap.floor.pin) if tap.floor else None,
        )
        return self.respond(outcome)


class TouchedCards(TabletRoute):
    @route("ask_what_cards_mean", answer=dict[str, Any], parameters=_TOUCHED)
    def get(self, request: Request) -> Response:
        """Return the moves that the touched cards could be, as taps. Nothing is recorded."""
        touched = (request.query_params.get(name, "").split() for name in ("played", "lying"))
        return Response(meaning_at(Table.objects.get(pk=self.tablet.table_id), *touched))


class Latest(TabletRoute):
    @route("list_the_latest", answer=Page[dict[str, Any]], parameters=[_AFTER])
    def get(self, request: Request) -> Response:
        """List the table's latest hands, entries and rulings in words, newest first."""
        after = int_parameter(request, "after", 0, MAX_ID) or 0
        return Response(Page(latest.lines_after(self.tablet.table_id, after), None))


class CallTheFloor(TabletRoute):
    @route(
        "call_from_this_tablet",
        body=CallBody,
        answer=TabletState,
        problems_too=[409, 422],
        parameters=[idempotency_key(required=True)],
    )
    def post(self, request: Request) -> HttpResponse:
        body = parse(parse_body(request), CallBody)
        key = idempotency_key_of(request, required=True) or ""
        return self.respond(
            tablet_actions.call(
                self.tablet,
                action=body.action,
                reason=body.reason,
                call_id=body.call,
                key=key,
                author=self.author(body),
            )
        )


def _waiting_call(call: Call) -> dict[str, Any]:
    coming = call.claimed_by.name if call.claimed_by and call.is_answered else None
    return {"id": call.pk, "reason": call.reason or None, "coming": coming}


def _dealer(dealer: Person) -> dict[str, Any]:
    """Describe the dealer. A floorperson who enters a hand from video may have no badge."""
    return {"name": dealer.name, "badge": dealer.badge or "0", "language": dealer.language or None}
