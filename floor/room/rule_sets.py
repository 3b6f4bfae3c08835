"""Adds and changes rule sets: a game with its stakes and fees, under a name."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext
from msgspec import UNSET, UnsetType

from dealing.fields import Unreadable, parse, serialize
from dealing.money.fees import Fees
from floor import journal, table_commands
from floor.models import Person, RuleSet, Wait
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.entries import Author
from tables.history.opening import most_players, validate_rules
from tables.models import Table
from tables.state.table_state import Spread, TableState


def add(*, name: str, game: str, rules: dict[str, Any], fees: Fees | None, by: Person) -> RuleSet:
    rules = validate_rules(game, rules, fees)

    @atomic_with_retry
    def write() -> RuleSet:
        advisory_lock(Lock.SETTINGS)
        _check_name(name, None)
        rule_set = RuleSet.objects.create(name=name, game=game)
        rule_set.versions.create(
            version=1, rules=rules, fees=serialize(fees), by=by, at=timezone.now()
        )
        journal.write("rule_set_added", by, **as_settings(rule_set))
        return rule_set

    return write()


@atomic_with_retry
def change(
    rule_set_id: int,
    *,
    name: str | None = None,
    rules: dict[str, Any] | None = None,
    fees: Fees | UnsetType | None = UNSET,
    active: bool | None = None,
    by: Person,
    device: str,
) -> RuleSet:
    """Change a rule set. New rules or fees make a version, which tables use from the next hand."""
    advisory_lock(Lock.SETTINGS)
    rule_set = RuleSet.objects.get(pk=rule_set_id)
    before = as_settings(rule_set)
    was_active = rule_set.is_active
    latest = rule_set.latest
    tables = Table.objects.filter(rule_set=rule_set_id)
    if active is False and (tables.filter(is_open=True) or _has_a_list(rule_set)):
        raise Unreadable(gettext("Close its tables and empty its list first"), "active")
    _check_name(name or rule_set.name, rule_set_id)
    rule_set.name = name or rule_set.name
    rule_set.is_active = was_active if active is None else active
    rule_set.save()
    new_fees = before["fees"] if fees is UNSET else fees
    new_rules = validate_rules(rule_set.game, latest.rules if rules is None else rules, new_fees)
    # A version from an earlier release lacks the newer options, which is no change.
    if (new_rules, new_fees) != (validate_rules(rule_set.game, latest.rules, None), before["fees"]):
        rule_set.versions.create(
            version=latest.version + 1,
            rules=new_rules,
            fees=serialize(new_fees),
            by=by,
            at=timezone.now(),
        )
    settings = as_settings(rule_set)
    with table_commands.writers_for(
        Author(by.pk, device), *tables.values_list("pk", flat=True)
    ) as writers:
        for writer in writers:
            writer.change_settings(**settings, size=size_under(writer.state, settings))
    if (settings, rule_set.is_active) != (before, was_active):
        journal.write("rule_set_changed", by, active=rule_set.is_active, **settings)
    return rule_set


def as_settings(rule_set: RuleSet) -> dict[str, Any]:
    """Return the settings of a table that plays under this rule set."""
    latest = rule_set.latest
    return {
        "rule_set": Spread(rule_set.pk, rule_set.name, latest.version),
        "game": rule_set.game,
        "rules": latest.rules,
        "fees": latest.fees and parse(latest.fees, Fees),
    }


def size_under(table: TableState, settings: dict[str, Any]) -> int:
    """Return a table's number of seats under new settings. One that the room chose is kept."""
    is_usual = settings["game"] != table.game or table.size == most_players(table.game, table.rules)
    return most_players(settings["game"], settings["rules"]) if is_usual else table.size


def _has_a_list(rule_set: RuleSet) -> bool:
    return rule_set.waits.filter(status__in=(Wait.Status.WAITING, Wait.Status.CALLED)).exists()


def _check_name(name: str, own_id: int | None) -> None:
    if RuleSet.objects.filter(name__iexact=name).exclude(pk=own_id or 0).exists():
        raise Unreadable(gettext("Another rule set has this name"), "name")
