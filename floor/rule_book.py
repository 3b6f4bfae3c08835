"""The rule book: the built-in rules with any house wording, and the room's own rules."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext

from dealing import refusals as game_refusals
from dealing.fields import Unreadable
from dealing.game import AnyGame
from dealing.games import GAMES
from dealing.phrases import Money, render
from dealing.refusals import Rule
from floor import journal, refusals, translating
from floor.models import Person, Wording
from tables import refusals as table_refusals
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry

ROOM = "room"
"""This is the name of the chapter whose rules apply to every game."""
_OWN = "house_"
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


COMMON_CHAPTERS = {
    game.common_chapter.name: game.common_chapter for game in GAMES.values() if game.common_chapter
}
"""Several games share each of these chapters."""


def chapters() -> dict[str, tuple[Rule, ...]]:
    """Return the rules of each chapter, keyed by a game's name, a common chapter's, or `ROOM`.

    A game's chapter includes its common one, so that a room can word a rule for that game alone.
    """
    of_games = {name: tuple(game.rule_book) for name, game in GAMES.items()}
    common = {name: chapter.rules for name, chapter in COMMON_CHAPTERS.items()}
    return of_games | common | {ROOM: _SHARED_RULES}


def chapters_of(name: str) -> list[str]:
    """Return this chapter and those that apply along with it, the most particular first."""
    common = GAMES[name].common_chapter if name in GAMES else None
    return list(dict.fromkeys([name, *([common.name] if common else []), ROOM]))


class RuleBook:
    """The current rules of one chapter and of those that go with it, in the active language.

    Given a table's `rules`, the game's chapter follows that table's house options.
    """

    def __init__(self, game: str, rules: Any = None) -> None:
        whole = chapters()[game]
        self.applied = whole if rules is None else GAMES[game].rule_book_for(rules)
        """These are the rules of the game's chapter that the table plays by."""
        self.rules = {rule.id: rule for rule in (*whole, *self.applied, *_SHARED_RULES)}
        oldest_first = Wording.objects.filter(chapter__in=chapters_of(game)).order_by("pk")
        latest = {(wording.chapter, wording.rule): wording for wording in oldest_first}.values()
        # A game's own wording takes the place of its common chapter's, unless it was withdrawn.
        ranked = sorted(latest, key=lambda one: (bool(one.english), one.chapter == game))
        chosen = {wording.rule: wording for wording in ranked}
        self.wordings = {wording.rule: chosen[wording.rule] for wording in latest}

    def cite(self, rule: str) -> Citation:
        """Return the rule with this id, or raise `Unreadable` if there is none."""
        wording = self.wordings.get(rule)
        if rule in self.rules:
            text = gettext(self.rules[rule].text)
            if wording is None:
                return Citation(rule, 1, text, "")
            return Citation(rule, wording.version, text, _in_active_language(wording))
        if wording is None or not wording.english:
            raise Unreadable("Is not in the rule book", "rule")
        return Citation(rule, wording.version, _in_active_language(wording), "")

    def own_rules(self) -> list[Wording]:
        """Return the latest version of each of the room's own rules, unless it is withdrawn."""
        return [one for one in self.wordings.values() if own_number(one.rule) and one.english]

    def __iter__(self) -> Iterator[Citation]:
        return map(self.cite, [*self.rules, *(wording.rule for wording in self.own_rules())])


def cited_text(rule: str, version: int, english: str) -> str:
    """Return the text of a rule, which a ruling recorded in English, in the active language."""
    if translation.get_language() != "es":
        return english
    # Games share rule ids, and a ruling names no chapter, so the text tells which wording it has.
    for wording in Wording.objects.filter(rule=rule, version=version).exclude(english=""):
        if english.endswith(wording.english):
            built_in = translating.recorded(english.removesuffix(wording.english).strip())
            return f"{built_in} {_in_active_language(wording)}".strip()
    return translating.recorded(english)


def options_in_words(game: AnyGame, values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the label and the value of each of a game's settings that takes effect in this JSON."""
    for setting in game.settings:
        is_idle = any(values.get(name, needed) != needed for name, needed in setting.only_with)
        if is_idle or (value := values.get(setting.name)) is None:
            continue
        as_chosen = list(value) if isinstance(value, tuple) else value
        chosen = [label for choice, label in setting.choices if choice == as_chosen]
        plain = Money(value) if setting.kind == "money" else value
        yield setting.label.render(gettext), render(chosen[0] if chosen else plain, gettext)


def own_number(rule: str) -> str | None:
    """Return the number in the id of one of the room's own rules, or None for a built-in rule."""
    return rule.removeprefix(_OWN) if rule.startswith(_OWN) else None


def own_rules_in_force() -> QuerySet[Wording]:
    """Return the latest version of each chapter's own rules, without those that are withdrawn."""
    own = Wording.objects.filter(rule__startswith=_OWN)
    later = own.filter(rule=OuterRef("rule"), version__gt=OuterRef("version"))
    return own.exclude(Exists(later)).exclude(english="")


@atomic_with_retry
def add_wording(*, chapter: str, rule: str, english: str, spanish: str, by: Person) -> Wording:
    """Add a new version of the house's wording of a rule, keeping the earlier versions.

    Blank wording leaves a built-in rule with only its own text, and withdraws one of the room's.
    """
    advisory_lock(Lock.SETTINGS)
    latest = Wording.objects.filter(chapter=chapter, rule=rule).order_by("version").last()
    if not (latest or rule in {known.id for known in chapters().get(chapter, ())}):
        raise Unreadable("Is not in that chapter of the rule book", "rule")
    return _save(chapter, rule, latest.version + 1 if latest else 2, english, spanish, by)


@atomic_with_retry
def add_own_rule(*, chapter: str, english: str, spanish: str, by: Person) -> Wording:
    """Add one of the room's own rules to a chapter, under the next free number."""
    if chapter not in chapters():
        raise Unreadable("Is not a chapter of the rule book", "chapter")
    if not (english + spanish).strip():
        raise Unreadable(gettext("Write the rule first"), "english")
    advisory_lock(Lock.SETTINGS)
    number = Wording.objects.filter(rule__startswith=_OWN, version=1).count() + 1
    return _save(chapter, f"{_OWN}{number}", 1, english, spanish, by)


def _save(chapter: str, rule: str, version: int, english: str, spanish: str, by: Person) -> Wording:
    if spanish.strip() and not english.strip():
        raise Unreadable(gettext("Give the English too: records are in English"), "english")
    wording = Wording.objects.create(
        chapter=chapter,
        rule=rule,
        version=version,
        english=english.strip(),
        spanish=spanish.strip(),
        by=by,
        at=timezone.now(),
    )
    journal.write("rule_worded", by, chapter=chapter, rule=rule, version=version)
    return wording


def _in_active_language(wording: Wording) -> str:
    return (translation.get_language() == "es" and wording.spanish) or wording.english
