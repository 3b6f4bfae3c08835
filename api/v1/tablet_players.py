"""Routes with which a tablet's dealer finds a known player, and says who is in a seat."""

from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.bodies import idempotency_key_of, parse_body
from api.v1.players import TYPED, typed_text
from api.v1.support.responses import Digits, Page, TabletState
from api.v1.support.schema import idempotent_route, route
from api.v1.tablet import TabletRoute
from dealing.fields import Id, SeatNumber, parse
from floor.devices import tablet_actions
from floor.models import Wait
from floor.players import identity, search

_DIGITS_SHOWN = 4


class TabletMatch(Struct):
    """A known player. Others can see the tablet, so it gets only the last digits of the card."""

    id: int
    name: str
    card_ends: str
    has_the_card: bool


class CalledPlayer(Struct):
    seat: int
    name: str
    is_known: bool


class SeatedMember(Struct, forbid_unknown_fields=True):
    badge: Digits
    seat: SeatNumber
    member: Id


class Matches(TabletRoute):
    @route("match_players_at_this_tablet", answer=Page[TabletMatch], parameters=[TYPED])
    def get(self, request: Request) -> Response:
        """List up to eight players, the likeliest first. A dealer must be signed in."""
        tablet_actions.check_signed_in(self.tablet)
        matches = [
            TabletMatch(one.pk, one.name, (one.number or "")[-_DIGITS_SHOWN:], has_the_card)
            for one, has_the_card in search.suggestions(typed_text(request, "typed"))
        ]
        return Response(Page(matches, None))


class Called(TabletRoute):
    @route("list_who_is_called_to_this_table", answer=Page[CalledPlayer])
    def get(self, request: Request) -> Response:
        called = Wait.objects.filter(table=self.tablet.table_id, status=Wait.Status.CALLED)
        players = [
            CalledPlayer(wait.seat or 0, wait.listed_as, bool(identity.Identity.of(wait).known))
            for wait in called.order_by("seat")
        ]
        return Response(Page(players, None))


class SeatedPlayers(TabletRoute):
    @idempotent_route("name_a_player_at_this_tablet", body=SeatedMember, answer=TabletState)
    def post(self, request: Request) -> HttpResponse:
        """Say which known player is in a seat. The whole visit becomes theirs."""
        new = parse(parse_body(request), SeatedMember)
        outcome = tablet_actions.name_player(
            self.tablet,
            seat=new.seat,
            who=identity.identify("", identity.get_player(new.member, "member")),
            key=idempotency_key_of(request),
            author=tablet_actions.author_at(
                self.tablet, new.badge, offline=False, unverified=False
            ),
        )
        return self.respond(outcome)
