"""Decides who is meant by a chosen player, a card number or a typed name."""

from collections.abc import Iterable
from typing import NamedTuple

from dealing.fields import Unreadable
from floor import periods
from floor.models import Player
from floor.models.seating import Presence
from floor.players.names import normalize_name, normalize_number


class Identity(NamedTuple):
    """Who somebody is, as far as the room can tell. A walk-in has only a name, or not even that."""

    name: str = ""
    player: Player | None = None
    is_guessed: bool = False
    """The player was found by name alone, so this may be somebody else of that name."""

    @classmethod
    def of(cls, presence: Presence) -> "Identity":
        return cls(presence.player_name, presence.player, presence.is_guessed)

    @property
    def known(self) -> Player | None:
        """The player, if they gave a card or were chosen from the directory."""
        return None if self.is_guessed else self.player

    @property
    def is_excluded(self) -> bool:
        """Whether this is a known player who is on the exclusion list today."""
        return bool(self.known and self.known.is_excluded(periods.today()))

    @property
    def subject(self) -> int | str:
        """A key for this person: a known player's id, or else the normalized name."""
        return self.known.pk if self.known else normalize_name(self.name)

    def without_a_wrong_guess(self) -> "Identity":
        """Drop a guess at a player who cannot be the one who has just come.

        That is one who is in a seat already, or an excluded one, for whom only the floor can speak.
        """
        guess = self.player if self.is_guessed else None
        if guess and (
            guess.is_excluded(periods.today()) or guess.visits.filter(ended_at=None).exists()
        ):
            return Identity(self.name)
        return self


def identify(typed: str, chosen: Player | None = None, *, walk_in: bool = False) -> Identity:
    """Return who is meant. The name of a `walk_in` is not looked up, but a card number is."""
    found = [chosen.current] if chosen else card_holders(typed)
    if len(found) == 1:
        return Identity(found[0].name, found[0])
    if not (found or walk_in) and len(namesakes := players_named(typed)) == 1:
        guess = Identity(namesakes[0].name, namesakes[0], is_guessed=True)
        if guess.without_a_wrong_guess().player:
            return guess
    return Identity(typed)


def get_player(id: int | None, field: str) -> Player | None:
    """Return the player whom a request's `field` names, if it names one."""
    player = Player.objects.filter(pk=id).first() if id else None
    if id and player is None:
        raise Unreadable("Is not a player of this room", field)
    return player and player.current


def card_holders(typed: str) -> list[Player]:
    """Return who has this card: exactly as typed, or else without its zeros and punctuation."""
    folded = normalize_number(typed)
    found = list(Player.objects.filter(folded_number=folded)) if folded else []
    exact = [one for one in found if (one.number or "").casefold() == typed.strip().casefold()]
    return _current(exact or found)


def players_named(name: str) -> list[Player]:
    folded = normalize_name(name)
    return _current(Player.objects.filter(folded=folded).order_by("pk")) if folded else []


def _current(records: Iterable[Player]) -> list[Player]:
    return list(dict.fromkeys(record.current for record in records))
