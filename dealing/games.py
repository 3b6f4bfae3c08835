"""The games that the room spreads."""

from dealing.fields import Unreadable
from dealing.game import AnyGame
from dealing.mexican_poker.game import MexicanPoker

GAMES: dict[str, AnyGame] = {game.name: game for game in (MexicanPoker(),)}


def game_named(name: object) -> AnyGame:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    problem = "Is missing" if name is None else "Is not a known game"
    raise Unreadable(f"{problem}; use one of {', '.join(GAMES)}", "game")
