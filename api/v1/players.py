"""Routes for the players whom the room knows, and for its exclusion list."""

from datetime import date
from typing import Any

import msgspec
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter
from msgspec import UNSET, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import HOSTING, OVERSIGHT, person_of
from api.bodies import parse_body
from api.v1.support import pagination
from api.v1.support.idempotency import create_once
from api.v1.support.responses import Page
from api.v1.support.schema import idempotent_route, route
from dealing.fields import Name, Text, Unreadable, parse
from floor.models import Player, Role
from floor.players import directory
from floor.records.hand_players import stays_in, whereabouts
from tables.models import Hand

_WORDS = OpenApiParameter("words", str, description="Part of a name, or a card number.")
_EXCLUDED = OpenApiParameter("excluded", bool, description="Only the exclusion list.")


class CardNumber(Name):
    __slots__ = ()
    longest = 40


class PlayerChange(Struct, forbid_unknown_fields=True):
    """The floor excludes a player, with a reason. Only a manager lifts or shortens that."""

    name: Name | UnsetType = UNSET
    number: CardNumber | UnsetType | None = UNSET
    born: date | UnsetType | None = UNSET
    excluded: bool | UnsetType = UNSET
    excluded_until: date | UnsetType | None = UNSET
    why_excluded: Text | UnsetType = UNSET


class PlayerView(Struct):
    id: int
    name: str
    number: str | None
    born: date | None
    excluded: bool
    excluded_until: date | None
    why_excluded: str
    minutes_played: int


class HandPlayer(Struct):
    """A seat's player. `whereabouts` is null while they still sit in that seat."""

    seat: int
    name: str
    visit: str
    whereabouts: str | None


class Players(APIView):
    allowed_roles = {"GET": (*HOSTING, Role.AUDITOR), "POST": HOSTING}

    @route(
        "list_players",
        answer=Page[PlayerView],
        parameters=[*pagination.parameters("after"), _WORDS, _EXCLUDED],
    )
    def get(self, request: Request) -> Response:
        query = request.query_params
        words = parse({"words": query.get("words", "")}, dict[str, Text])["words"]
        matching = directory.search(words, excluded=query.get("excluded") in ("true", "1"))
        return pagination.paginate(request, matching, views)

    @idempotent_route("add_a_player", body=PlayerChange, answer=PlayerView, status=201)
    def post(self, request: Request) -> Response:
        """Add a player. `name` is required."""
        if "name" not in (details := _details(body := parse_body(request))):
            raise Unreadable("Is missing", "name")
        player_id = create_once(
            request, body, lambda: directory.save(Player(), by=person_of(request), **details)
        )
        return Response(views([Player.objects.get(pk=player_id)])[0], 201)


class HandPlayers(APIView):
    allowed_roles = {"GET": OVERSIGHT}

    @route("list_a_hands_players", answer=Page[HandPlayer])
    def get(self, request: Request, id: int) -> Response:
        """List who was dealt into each seat of the hand, and where they are now."""
        players = [
            HandPlayer(
                seat,
                stay.name,
                stay.account,
                where.render(gettext) if (where := whereabouts(stay)) else None,
            )
            for seat, stay in stays_in(Hand.objects.get(pk=id).pk).items()
        ]
        return Response(Page(players, None))


class OnePlayer(APIView):
    allowed_roles = {"PATCH": HOSTING}

    @route("change_a_player", body=PlayerChange, answer=PlayerView)
    def patch(self, request: Request, id: int) -> Response:
        player, details = Player.objects.get(pk=id), _details(parse_body(request))
        return Response(views([directory.save(player, by=person_of(request), **details)])[0])


def views(players: list[Player]) -> list[PlayerView]:
    played = directory.time_played(players)
    return [
        PlayerView(
            id=player.pk,
            minutes_played=int(played[player.pk].total_seconds() // 60),
            **{name: getattr(player, name) for name in directory.DETAILS},
        )
        for player in players
    ]


def _details(body: dict[str, Any]) -> dict[str, Any]:
    given = msgspec.structs.asdict(parse(body, PlayerChange))
    return {name: value for name, value in given.items() if value is not UNSET}
