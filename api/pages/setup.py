"""Renders a manager's setup pages: the room, its games, its tables and its staff."""

import json
from typing import Any
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from msgspec import NODEFAULT, structs

from api.access import MANAGER
from api.pages.access import edited_row, role_required
from api.v1.staff import person_views
from dealing.fields import parse, serialize
from dealing.game import AnyGame, Setting
from dealing.games import GAMES
from dealing.money.fees import MOST_RATES, Fees, game_in_words
from floor.desk import routing
from floor.models import Person, Role, Room, RuleSet, RuleSetVersion
from floor.models.room import CURRENCIES
from floor.periods import today
from floor.seating.seats import promised_at
from tables.models import Table
from tables.policy.decider import Decider
from tables.state.table_state import parse_state


@role_required(MANAGER)
def room(request: HttpRequest, person: Person) -> HttpResponse:
    context = {
        "room": Room.current(),
        "zones": sorted(available_timezones() - {"localtime"}),
        "currencies": CURRENCIES.items(),
    }
    return render(request, "setup/room.html", context)


@role_required(MANAGER)
def games(request: HttpRequest, person: Person) -> HttpResponse:
    edited = edited_row(request, RuleSet.objects.all())
    game = GAMES.get(edited.game if edited else request.GET.get("game", ""))
    context: dict[str, Any] = {
        "rule_sets": [(one, _describe(one.latest)) for one in RuleSet.objects.all()],
        "games": _titles(),
        "edited": edited,
    }
    if game:
        versions = edited.versions.select_related("by", "rule_set") if edited else ()
        context |= _rules_form(game, edited.latest if edited else None)
        context["versions"] = [(one, _describe(one)) for one in versions]
    return render(request, "setup/games.html", context)


@role_required(MANAGER)
def tables(request: HttpRequest, person: Person) -> HttpResponse:
    states = {table: parse_state(table.present) for table in Table.objects.real()}
    edited = edited_row(request, Table.objects.real())
    taken = len(states[edited].stays) + len(promised_at(edited)) if edited else 0
    context = {
        "tables": [
            (table, state, Decider(state).stakes.render(gettext)) for table, state in states.items()
        ],
        "rule_sets": RuleSet.objects.filter(is_active=True),
        "sections": routing.sections(),
        "edited": edited,
        "state": states[edited] if edited else None,
        "least_seats": max(2, taken),
    }
    return render(request, "setup/tables.html", context)


@role_required(MANAGER)
def staff(request: HttpRequest, person: Person) -> HttpResponse:
    people = Person.objects.staff().order_by("-is_active", "name")
    context = {
        "people": [
            (one, [Role(role).label for role in one.roles]) for one in person_views([*people])
        ],
        "edited": edited_row(request, people),
        "roles": Role.choices,
        "games": _titles(),
        "today": today(),
    }
    return render(request, "setup/staff.html", context)


def _titles() -> list[tuple[str, str]]:
    return [(name, game.title.render(gettext)) for name, game in GAMES.items()]


def _describe(version: RuleSetVersion) -> str:
    game = GAMES[version.rule_set.game]
    fees = parse(version.fees, Fees) if version.fees else None
    return game_in_words(game, parse(version.rules, game.rules_type), fees).render(gettext)


def _rules_form(game: AnyGame, latest: RuleSetVersion | None) -> dict[str, Any]:
    defaults = {f.name: f.default for f in structs.fields(game.rules_type)}
    default_rules = {
        name: serialize(value) for name, value in defaults.items() if value is not NODEFAULT
    }
    rules, fees = (default_rules | latest.rules, latest.fees) if latest else (default_rules, None)
    if not fees:  # the form only edits fee schedules, so a plain collection is shown as one
        each = rules["collection"]
        fees = {"per": "seat", "rates": [{"players": 2, "amount": each}]}
    return {
        "game": game,
        "title": game.title.render(gettext),
        "settings": [
            _setting_field(one, rules.get(one.name), one.name in default_rules)
            for one in game.settings
        ],
        "presets": [(one.label.render(gettext), json.dumps(one.rules)) for one in game.presets],
        "per": fees["per"],
        "streets": [
            (number, game.street_name(number).render(gettext)) for number in game.streets[1:]
        ],
        "full_from_street": fees.get("full_from_street"),
        "rates": [*fees["rates"], *[{}] * MOST_RATES][:MOST_RATES],
    }


def _setting_field(setting: Setting, value: object, is_optional: bool) -> dict[str, Any]:
    choices = {json.dumps(choice): label.render(gettext) for choice, label in setting.choices}
    if choices:
        value = json.dumps(value)
        choices.setdefault(value, value)  # the API accepts more values than the form offers
    label = setting.label.render(gettext)
    more = {"label": label, "choices": choices.items(), "value": value, "required": not is_optional}
    return setting._asdict() | more
