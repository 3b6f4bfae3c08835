"""Routes that read a showdown, for any member of staff and for a tablet. They record nothing."""

from typing import Any

import msgspec
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import STAFF
from api.bodies import parse_body
from api.v1.support.responses import HouseRule
from api.v1.support.schema import route
from api.v1.tablet import TabletRoute
from dealing.fields import Unreadable, parse
from dealing.games import GAMES
from dealing.ui.showdowns import Showdown
from floor.rule_book import RuleBook


class ShowdownToRead(Showdown, frozen=True, kw_only=True):
    """The contested hands of a game. `rules` are a table's, and may leave out the stakes."""

    game: str
    rules: dict[str, Any] = {}


class LowHand(msgspec.Struct):
    name: str
    cards: list[str]


class NamedHand(msgspec.Struct):
    """`cards` are the five that play for high. A high-low game adds the `low`, if there is one."""

    kind: str
    name: str
    cards: list[str]
    low: LowHand | msgspec.UnsetType = msgspec.UNSET


class ReadingView(msgspec.Struct):
    """Who has the best hand, and by which `rule`. `pots` and `uncalled` come if amounts did."""

    winners: list[int]
    hands: dict[str, NamedHand]
    verdict: str
    notes: list[str]
    rule: HouseRule
    pots: list[dict[str, Any]] | msgspec.UnsetType = msgspec.UNSET
    uncalled: dict[str, int] | msgspec.UnsetType = msgspec.UNSET


class Showdowns(APIView):
    allowed_roles = {"POST": STAFF}

    @route("read_a_showdown", body=ShowdownToRead, answer=ReadingView)
    def post(self, request: Request) -> Response:
        """Say who wins, in a dealer's words and with the rule that decides it."""
        return _read(request)


class TabletShowdowns(TabletRoute):
    @route("read_a_showdown_at_this_tablet", body=ShowdownToRead, answer=ReadingView)
    def post(self, request: Request) -> Response:
        return _read(request)


def _read(request: Request) -> Response:
    # A table's view has a null `button` before its first hand, and may be passed on as it is.
    showdown = parse(
        {k: v for k, v in parse_body(request).items() if v is not None}, ShowdownToRead
    )
    if showdown.game not in GAMES:
        raise Unreadable(f"Must be one of {', '.join(GAMES)}", "game")
    reading = GAMES[showdown.game].read_showdown(showdown, showdown.rules)
    rule = HouseRule(*RuleBook(showdown.game).cite(reading.rule.id))
    return Response(reading.view() | {"rule": rule})
