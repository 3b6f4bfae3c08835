"""Finds players by part of a name or by card number, through an index of their names."""

from django.db import connection
from django.db.models import Q, QuerySet

from floor.models import Player
from floor.players import exclusions, identity, names
from tables.db import raw_sql

_MOST_SUGGESTED, _MOST_RANKED, _MOST_WORDS = 8, 40, 10
_NAME_INDEX = "floor_player_names"
"""On SQLite, triggers keep this full-text table. PostgreSQL has a trigram index in its place."""


def search(typed: str, *, limit: int, after: int = 0, excluded: bool = False) -> QuerySet[Player]:
    """Return the first players beyond the id `after` who have each typed word in their name.

    The holder of a typed card number is among them. With `excluded`, only today's exclusions count.
    """
    words = names.words_of(typed)[:_MOST_WORDS]
    players = exclusions.excluded_today() if excluded else Player.objects.filter(merged_into=None)
    players = players.filter(pk__gt=after).order_by("pk")
    if connection.vendor == "sqlite" and words and not excluded:
        named = raw_sql.ids_with_words(_NAME_INDEX, words, after=after, limit=limit)
    else:
        has_words = Q(*(Q(folded__contains=word) for word in words))
        named = list(players.filter(has_words).values_list("pk", flat=True)[:limit])
    return players.filter(pk__in=[*named, *(one.pk for one in identity.card_holders(typed))])


def suggestions(typed: str) -> list[tuple[Player, bool]]:
    """Return the few players that somebody who is typing most likely means, the likeliest first.

    Each comes with whether the text is their card number.
    """
    if not (words := names.words_of(typed)):
        return []

    def rank(player: Player) -> tuple[int, str]:
        begun = sum(f" {word}" in f" {player.folded}" for word in words)
        return -begun, player.name

    holders = identity.card_holders(typed)
    partial = sorted(search(typed, limit=_MOST_RANKED), key=rank)
    found = dict.fromkeys([*holders, *identity.players_named(typed), *partial])
    return [(player, player in holders) for player in found][:_MOST_SUGGESTED]
