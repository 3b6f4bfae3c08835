"""Lists the games that the room can spread."""

from dealing.cassino.game import Cassino
from dealing.fields import Unreadable
from dealing.game import AnyGame
from dealing.knights_templar.game import KnightsTemplar
from dealing.mexican_poker.game import MexicanPoker
from dealing.other.game import OtherGame
from dealing.poker.flop.games import Holdem, Omaha
from dealing.poker.stud.games import SevenCardStud

_POKER: tuple[AnyGame, ...] = (MexicanPoker(), Holdem(), Omaha(), SevenCardStud())
GAMES: dict[str, AnyGame] = {
    game.name: game for game in (*_POKER, Cassino(), KnightsTemplar(), OtherGame())
}


def game_named(name: object) -> AnyGame:
    """Return the game with this name, or raise `Unreadable`."""
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    problem = "Is missing" if name is None else "Is not a known game"
    raise Unreadable(f"{problem}; use one of {', '.join(GAMES)}", "game")
