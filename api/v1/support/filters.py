"""The query parameters that filter the API's lists and the pages' searches."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from dealing.game import ENDED
from dealing.games import GAMES
from floor.desk import search
from floor.models import Audit, Call, FollowUp, Jackpot, Person
from floor.players.names import normalize_name
from tables.db import raw_sql
from tables.ledger import accounts
from tables.models import Hand, HandSeat, Line, Posting

NEWEST_START_FIRST = ("-started_at", "-pk")


class UtcDateTimeField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        # An unescaped + in a query arrives as a blank.
        if isinstance(value, str) and value[-6:-5] == " " and "T" in value:
            value = f"{value[:-6]}+{value[-5:]}"
        try:
            moment = super().to_python(value)
            return moment and moment.astimezone(UTC)
        except OverflowError:
            raise forms.ValidationError(gettext("Is not a date that a room could have")) from None


class DateTimeFilter(filters.Filter):
    field_class = UtcDateTimeField


class IntegerFilter(filters.Filter):
    field_class = forms.IntegerField


class UsernameFilter(filters.CharFilter):
    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not value:
            return qs
        person = Person.objects.filter(username=value.lower()).values_list("pk", flat=True).first()
        return qs.none() if person is None else qs.filter(**{str(self.field_name): person})


class SearchFilter(filters.CharFilter):
    """Keeps the rows in which `search` finds each typed word."""

    def __init__(self, search: Callable[[QuerySet[Any], str], QuerySet[Any]]) -> None:
        super().__init__(label="Words to search for, in English or Spanish.", max_length=200)
        self.search = search

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        return self.search(qs, value) if value else qs


class PlayerFilter(filters.CharFilter):
    """Matches hands by words of one player's name, ignoring accents, or by a stay's id."""

    def filter(self, qs: QuerySet[Any], value: str) -> QuerySet[Any]:
        if not value:
            return qs
        words = normalize_name(value).split() or [value]
        known = {
            name: f"{normalize_name(name)} {name}"
            for name in raw_sql.distinct_values(HandSeat, "player")
        }
        names = [
            name for name, spellings in known.items() if all(word in spellings for word in words)
        ]
        seats = HandSeat.objects.filter(Q(player__in=names) | Q(stay=value))
        # If nothing matches, PostgreSQL could scan every hand to find that out.
        return (
            qs.filter(pk__in=seats.values("hand"))
            if names or seats.order_by("stay")[:1]
            else qs.none()
        )


def _one_of(values: Iterable[str], label: str, field: str | None = None) -> filters.ChoiceFilter:
    return filters.ChoiceFilter(field, choices=[(value, value) for value in values], label=label)


class TableFilters(filters.FilterSet):
    name = filters.CharFilter(lookup_expr="icontains", max_length=80, label="Part of the name.")
    game = _one_of(GAMES, "The game.")
    recording = _one_of(("full", "summary"), "The level of recording.")
    open = filters.BooleanFilter("is_open", label="Whether it is open.")
    dealer = UsernameFilter(label="The username of who holds it now.")


class HandFilters(filters.FilterSet):
    table = IntegerFilter("table__id", label="The table's id.")
    number = IntegerFilter(label="The hand's number at its table.")
    game = _one_of(GAMES, "The game.")
    status = _one_of((Hand.RUNNING, *sorted(ENDED)), "Whether it runs, or how it ended.")
    recording = _one_of(
        ("full", "picked_up", "summary", "reconstructed"), "How much of it was recorded."
    )
    dealer = UsernameFilter("dealers__person", label="The username of one of its dealers.")
    since = DateTimeFilter("started_at", "gte", label="Begun at or after this ISO 8601 time.")
    until = DateTimeFilter("started_at", "lt", label="Begun before this ISO 8601 time.")
    player = PlayerFilter(max_length=200, label="Part of a player's name, or a stay's id.")
    audit = _one_of(Audit.Status.values, "The audit's status. Not for dealers.")

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """Order by start time if only `until` narrows the search.

        Ordering by id would make the database scan every later hand.
        """
        criteria = self.form.cleaned_data
        found = super().filter_queryset(queryset)
        has_an_index = any(criteria.get(name) for name in ("table", "number", "dealer", "player"))
        return (
            found.order_by(*NEWEST_START_FIRST)
            if criteria.get("until") and not has_an_index
            else found
        )


class _DeskFilters(filters.FilterSet):
    table = IntegerFilter("table__id", label="The table's id.")
    hand = IntegerFilter("hand__id", label="The hand's id.")


class CallFilters(_DeskFilters):
    status = _one_of(Call.Status.values, "How far it has come.")
    words = SearchFilter(search.calls)
    since = DateTimeFilter("opened_at", "gte", label="Made at or after this ISO 8601 time.")


class RulingFilters(_DeskFilters):
    by = UsernameFilter(label="The username of who ruled.")
    words = SearchFilter(search.rulings)
    since = DateTimeFilter("at", "gte", label="Made at or after this ISO 8601 time.")


class FollowUpFilters(_DeskFilters):
    status = _one_of(FollowUp.Status.values, "How far it has come.")
    assigned_to = UsernameFilter(label="The username of who has it.")


class SlipFilters(filters.FilterSet):
    table = IntegerFilter("table__id", label="The table's id.")
    kind = filters.CharFilter(max_length=20, label="The type of its command, such as `fill`.")


class CountFilters(filters.FilterSet):
    table = IntegerFilter("table__id", label="The table's id.")
    since = DateTimeFilter("until", "gt", label="Of a span that ends after this ISO 8601 time.")
    until = DateTimeFilter("since", "lt", label="Of a span that begins before this ISO 8601 time.")


class JackpotFilters(_DeskFilters):
    status = _one_of(Jackpot.Status.values, "How far it has come.")


class LedgerFilters(filters.FilterSet):
    table = IntegerFilter("table__id", label="The table's id.")
    account = filters.CharFilter(
        method="posts_to",
        max_length=80,
        label="An account such as `box:3`, or a kind such as `box`.",
    )
    since = DateTimeFilter("at", "gte", label="Dated at or after this ISO 8601 time.")
    until = DateTimeFilter("at", "lt", label="Dated before this ISO 8601 time.")

    def posts_to(self, lines: QuerySet[Line], name: str, account: str) -> QuerySet[Line]:
        kind, holder = accounts.split(account)
        postings = Posting.objects.filter(kind=kind, **({"holder": holder} if holder else {}))
        return lines.filter(Exists(postings.filter(line=OuterRef("pk"))))


class JournalFilters(filters.FilterSet):
    kind = filters.CharFilter(max_length=40, label="Such as `exported`.")
