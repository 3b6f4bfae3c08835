"""The rules as this room words them. A manager adds wording in versions, and none is replaced."""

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
_SHARED_RULES = (
    *refusals.RULE_BOOK,
    *game_refusals.RULE_BOOK,
    *table_refusals.RULE_BOOK,
    *refusals.SEATING_RULES,
)


class Citation(NamedTuple):
    id: str
    version: int
    """1 is the rule as it comes, and each house wording adds one."""
    text: str
    house: str


def chapters() -> dict[str, tuple[Rule, ...]]:
    return {name: tuple(game.rule_book) for name, game in GAMES.items()} | {ROOM: _SHARED_RULES}


class RuleBook:
    """One game's rules and the room's, as they stand now, in the reader's language."""

    def __init__(self, game: str) -> None:
        self.rules = {rule.id: rule for chapter in (game, ROOM) for rule in chapters()[chapter]}
        latest_last = Wording.objects.filter(chapter__in=(game, ROOM)).order_by("version")
        self.wordings = {wording.rule: wording for wording in latest_last}

    def cite(self, rule: str) -> Citation:
        if rule not in self.rules:
            raise Unreadable("Is not in the rule book", "rule")
        text, wording = translation.gettext(self.rules[rule].text), self.wordings.get(rule)
        if wording is None:
            return Citation(rule, 1, text, "")
        spanish = translation.get_language() == "es" and wording.spanish
        return Citation(rule, wording.version, text, spanish or wording.english)

    def __iter__(self) -> Iterator[Citation]:
        return map(self.cite, self.rules)


def add_wording(*, chapter: str, rule: str, english: str, spanish: str, by: Person) -> Wording:
    """Blank wording takes the house's words off the rule again."""
    if rule not in {one.id for one in chapters().get(chapter, ())}:
        raise Unreadable("Is not in that chapter of the rule book", "rule")
    if spanish.strip() and not english.strip():
        raise Unreadable(
            translation.gettext("Give the English too: records are in English"), "english"
        )

    @atomic_with_retry
    def write() -> Wording:
        earlier = Wording.objects.filter(chapter=chapter, rule=rule).count()
        made = Wording.objects.create(
            chapter=chapter,
            rule=rule,
            version=earlier + 2,
            english=english.strip(),
            spanish=spanish.strip(),
            by=by,
            at=timezone.now(),
        )
        journal.write("rule_worded", by, chapter=chapter, rule=rule, version=made.version)
        return made

    return write()
