"""The route that lists the games and their rule books."""

from django.utils.translation import gettext
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.access import STAFF
from api.v1.support.responses import GameView, HouseRule, Page
from api.v1.support.schema import route
from dealing.game import AnyGame
from dealing.games import GAMES
from floor.rule_book import RuleBook


class Games(APIView):
    allowed_roles = {"GET": STAFF}

    @route("list_games", answer=Page[GameView])
    def get(self, request: Request) -> Response:
        """List each game with its deck, and the text of every `rule` that a refusal can name."""
        return Response(Page([_view(game) for game in GAMES.values()], None))


def _view(game: AnyGame) -> GameView:
    return GameView(
        name=game.name,
        title=game.title.render(gettext),
        players=list(game.players),
        deck=list(game.deck),
        rule_book=[HouseRule(*cited) for cited in RuleBook(game.name)],
    )
