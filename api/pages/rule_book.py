"""Renders the rule book: all of it, or as it applies to one rule set or one table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from api.access import STAFF
from api.pages.access import role_required, row_named
from dealing.fields import parse, serialize
from dealing.game import AnyGame
from dealing.games import GAMES
from dealing.phrases import Money
from floor.models import Person, RuleSet, Wording
from floor.rule_book import ROOM, Citation, RuleBook, chapters, own_number
from tables.models import Table
from tables.policy.decider import Decider


class ListedRule(NamedTuple):
    cited: Citation
    versions: list[Wording]
    """These are the house's wordings of the rule, newest first."""
    own_number: str | None


@role_required(STAFF)
def rule_book(request: HttpRequest, person: Person) -> HttpResponse:
    context: dict[str, Any] = {"rule_sets": RuleSet.objects.filter(is_active=True)}
    if table := row_named(request, "table", Table.objects.real()):
        decider = Decider.for_table(table)
        context |= _as_applied(table.name, decider.game, decider.rules)
    elif rule_set := row_named(request, "rule_set", RuleSet.objects.all()):
        game = GAMES[rule_set.game]
        context |= _as_applied(rule_set.name, game, parse(rule_set.latest.rules, game.rules_type))
        context["chosen"] = rule_set
    else:
        context["chapters"] = [_chapter(name, RuleBook(name)) for name in chapters()]
    return render(request, "floor/rules.html", context)


def _as_applied(name: str, game: AnyGame, rules: Any) -> dict[str, Any]:
    book = RuleBook(game.name, rules)
    return {
        "name": name,
        "options": list(_options_in_words(game, rules)),
        "chapters": [_chapter(chapter, book) for chapter in (game.name, ROOM)],
    }


def _options_in_words(game: AnyGame, rules: Any) -> Iterator[tuple[str, object]]:
    """Yield the label and the value of each setting that has a value."""
    values = serialize(rules)
    for setting in game.settings:
        if (value := values[setting.name]) is None:
            continue
        if isinstance(value, tuple):
            value = list(value)
        chosen = [label.render(gettext) for choice, label in setting.choices if choice == value]
        plain = Money(value) if setting.kind == "money" else value
        yield setting.label.render(gettext), chosen[0] if chosen else str(plain)


def _chapter(name: str, book: RuleBook) -> tuple[str, str, list[ListedRule]]:
    title = GAMES[name].title.render(gettext) if name in GAMES else gettext("Every game")
    wordings = Wording.objects.filter(chapter=name).select_related("by").order_by("-version")
    ids = [rule.id for rule in (chapters()[ROOM] if name == ROOM else book.applied)]
    ids += [wording.rule for wording in book.own_rules() if wording.chapter == name]
    listed = [
        ListedRule(book.cite(id), [one for one in wordings if one.rule == id], own_number(id))
        for id in ids
    ]
    return name, title, listed
