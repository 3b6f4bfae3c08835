"""Renders the rule book: all of it, or as it applies to one rule set or one table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from api.access import STAFF
from api.pages.access import role_required, row_named
from dealing.fields import parse, serialize
from dealing.game import AnyGame
from dealing.games import GAMES
from dealing.refusals import Rule
from floor.models import Person, RuleSet, Wording
from floor.rule_book import (
    COMMON_CHAPTERS,
    ROOM,
    Citation,
    RuleBook,
    chapters,
    chapters_of,
    options_in_words,
    own_number,
)
from tables.models import Table
from tables.policy.decider import Decider


class ListedRule(NamedTuple):
    cited: Citation
    versions: list[Wording]
    """These are the house's wordings of the rule, newest first."""
    own_number: str | None


@role_required(STAFF)
def rule_book(request: HttpRequest, person: Person) -> HttpResponse:
    """Render the players' rules, or with `?staff` those on keeping the record."""
    for_staff = "staff" in request.GET
    context: dict[str, Any] = {"rule_sets": RuleSet.objects.filter(is_active=True)}
    if table := row_named(request, "table", Table.objects.real()):
        decider = Decider.for_table(table)
        context |= _as_applied(table.name, decider.game, decider.rules)
    elif rule_set := row_named(request, "rule_set", RuleSet.objects.all()):
        game = GAMES[rule_set.game]
        context |= _as_applied(rule_set.name, game, parse(rule_set.latest.rules, game.rules_type))
        context["chosen"] = rule_set
    else:
        found = [_chapter(name, RuleBook(name), for_staff) for name in _chapters_in_use()]
        context |= {"chapters": [one for one in found if one[-1]], "for_staff": for_staff}
    return render(request, "floor/rules.html", context)


def _chapters_in_use() -> list[str]:
    """Return the chapters of the games that have a rule set in use, or an open table."""
    spread = {
        *RuleSet.objects.filter(is_active=True).values_list("game", flat=True),
        *Table.objects.real().filter(is_open=True).values_list("game", flat=True),
    }
    used = {ROOM, *(chapter for game in spread for chapter in chapters_of(game))}
    return [name for name in chapters() if name in used]


def _as_applied(name: str, game: AnyGame, rules: Any) -> dict[str, Any]:
    book = RuleBook(game.name, rules)
    return {
        "name": name,
        "options": list(options_in_words(game, serialize(rules))),
        "chapters": [
            _chapter(chapter, book, for_staff=False) for chapter in chapters_of(game.name)
        ],
    }


def _title(name: str) -> str:
    named = GAMES.get(name) or COMMON_CHAPTERS.get(name)
    return named.title.render(gettext) if named else gettext("Every game")


def _rules_listed_in(name: str, book: RuleBook) -> Sequence[Rule]:
    """Return a chapter's rules. A common rule is listed under a game that words it for itself."""
    if name == ROOM:
        return chapters()[ROOM]
    common = {rule.id for chapter in COMMON_CHAPTERS.values() for rule in chapter.rules}
    if not (name in COMMON_CHAPTERS or GAMES[name].common_chapter):
        return book.applied
    common -= {id for id, one in book.wordings.items() if one.chapter in GAMES and one.english}
    return [rule for rule in book.applied if (rule.id in common) == (name in COMMON_CHAPTERS)]


def _chapter(name: str, book: RuleBook, for_staff: bool) -> tuple[str, str, list[ListedRule]]:
    wordings = Wording.objects.filter(chapter=name).select_related("by").order_by("-version")
    title, rules = _title(name), _rules_listed_in(name, book)
    ids = [rule.id for rule in rules if rule.for_staff == for_staff]
    ids += [one.rule for one in book.own_rules() if one.chapter == name and not for_staff]
    listed = [
        ListedRule(book.cite(id), [one for one in wordings if one.rule == id], own_number(id))
        for id in ids
    ]
    return name, title, listed
