"""Renders the log of rulings and calls."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from api.access import OVERSIGHT
from api.pages.access import role_required
from api.pages.search import search_context
from api.v1.support.filters import CallFilters, IntegerFilter, RulingFilters
from dealing.money import adjustments
from dealing.phrases import Capitalized, Phrase
from floor import rule_book
from floor.models import Call, Person, Ruling
from tables.entries import parse_entry
from tables.models import Entry, Hand


class RulingSearch(RulingFilters):
    """A table's rulings include those on its hands that were entered from video."""

    table = IntegerFilter(method="at_table")

    def at_table(self, rulings: QuerySet[Ruling], name: str, table: int) -> QuerySet[Ruling]:
        its_hands = Hand.objects.filter(table__id=table).values("pk")
        return rulings.filter(Q(table__id=table) | Q(table__reconstructs__in=its_hands))


@role_required(OVERSIGHT)
def search(request: HttpRequest, person: Person) -> HttpResponse:
    if request.GET.get("show") == "calls":
        people = ("opened_by", "claimed_by", "closed_by")
        calls = Call.objects.select_related("table", "hand__table", "ruling", *people)
        context = search_context(request, CallFilters(request.GET, calls))
        context["rows"] = [
            (one, _amounts(getattr(one, "ruling", None))) for one in context["found"]
        ]
        return render(request, "floor/log_of_calls.html", context)
    rulings = Ruling.objects.select_related("table", "hand__table", "by")
    context = search_context(request, RulingSearch(request.GET, rulings))
    context["rows"] = [
        (one, _amounts(one), rule_book.cited_text(one.rule, one.rule_version, one.rule_text))
        for one in context["found"]
    ]
    return render(request, "floor/log.html", context)


def _amounts(ruling: Ruling | None) -> str:
    """Say what money or points a ruling moved, if it is an adjustment or the release of a pot."""
    if not (ruling and ruling.action in ("adjust", "adjust_score")):
        return ""
    entry = Entry.objects.get(table=ruling.table_id, number=ruling.command_entry or 0)
    command = parse_entry(entry.text).body
    if ruling.action == "adjust":
        moved = adjustments.in_words(command["amounts"])
    else:
        points = f"{command['points']:+}"
        moved = Phrase("seat {seat} {net}", seat=command["seat"], net=points)
    return Capitalized(Phrase("{words}.", words=moved)).render(gettext)
