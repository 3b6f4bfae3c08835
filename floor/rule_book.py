"""The rule book: each game's rules and the room's, with any wording that the house has added."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils import timezone, translation

from dealing import refusals as game_refusals
from dealing.fields import Unreadable
from dealing.games import GAMES
from dealing.refusals import Rule
from floor import journal, refusals
from floor.models import Person, Wording
from tables import refusals as table_refusals
from tables.db.transactions import atomic_with_retry

ROOM = "room"
"""This is the name of the chapter whose rules apply to every game."""
_SHARED_RULES = (
    *refusals.RULE_BOOK,
    *game_refusals.RULE_BOOK,
    *table_refusals.RULE_BOOK,
    *refusals.SEATING_RULES,
)


class Citation(NamedTuple):
    """A rule as it is quoted: its built-in `text`, and the `house` wording if there is any."""

    id: str
    version: int
    """Version 1 is the built-in rule, and each house wording adds one."""
    text: str
    house: str


def chapters() -> dict[str, tuple[Rule, ...]]:
    """Return the rules of each chapter, keyed by a game's name or by `ROOM`."""
    return {name: tuple(game.rule_book) for name, game in GAMES.items()} | {ROOM: _SHARED_RULES}


class RuleBook:
    """The current rules of one game and of the room, in the active language."""

    def __init__(self, game: str) -> None:
        self.rules = {rule.id: rule for chapter in (game, ROOM) for rule in chapters()[chapter]}
        oldest_first = Wording.objects.filter(chapter__in=(game, ROOM)).order_by("version")
        self.wordings = {wording.rule: wording for wording in oldest_first}

    def cite(self, rule: str) -> Citation:
        """Return the rule with this id, or raise `Unreadable` if there is none."""
        if rule not in self.rules:
            raise Unreadable("Is not in the rule book", "rule")
        text = translation.gettext(self.rules[rule].text)
        wording = self.wordings.get(rule)
        if wording is None:
            return Citation(rule, 1, text, "")
        spanish = translation.get_language() == "es" and wording.spanish
        return Citation(rule, wording.version, text, spanish or wording.english)

    def __iter__(self) -> Iterator[Citation]:
        return map(self.cite, self.rules)


def add_wording(*, chapter: str, rule: str, english: str, spanish: str, by: Person) -> Wording:
    """Add a new version of the house's wording of a rule, keeping the earlier versions.

    Blank wording leaves the rule with only its built-in text.
    """
    if rule not in {known.id for known in chapters().get(chapter, ())}:
        raise Unreadable("Is not in that chapter of the rule book", "rule")
    if spanish.strip() and not english.strip():
        raise Unreadable(
            translation.gettext("Give the English too: records are in English"), "english"
        )

    @atomic_with_retry
    def write() -> Wording:
        earlier = Wording.objects.filter(chapter=chapter, rule=rule).count()
        wording = Wording.objects.create(
            chapter=chapter,
            rule=rule,
            version=earlier + 2,
            english=english.strip(),
            spanish=spanish.strip(),
            by=by,
            at=timezone.now(),
        )
        journal.write("rule_worded", by, chapter=chapter, rule=rule, version=wording.version)
        return wording

    return write()
