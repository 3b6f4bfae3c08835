"""Renders the cage's pages: the count sheet, what is owed, and the ledger."""

from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from api.access import AUDITING, COUNTING, READING_COUNTS, READING_OWED, SETTLING
from api.pages.access import role_required
from api.pages.reports import period_fields
from api.pages.search import search_context
from api.v1 import ledger as ledger_api
from api.v1.support.filters import LedgerFilters
from api.v1.support.periods import period_of
from dealing.fields import MAX_CENTS, Unreadable
from floor import periods
from floor.cage import boxes
from floor.models import Drop, Person, Room
from floor.periods import Period
from floor.records.owed import outstanding
from floor.reports import ledger_names
from tables.models import Hand, Line, Table
from tables.state.table_state import parse_state

PAGE_SIZE = 50


@role_required(READING_COUNTS)
def counts(request: HttpRequest, person: Person) -> HttpResponse:
    """Render a shift's count sheet and the counts so far. It never shows what is due."""
    day, shift = periods.latest_ended_shift(Room.current())
    query = request.GET.dict() if request.GET.get("day") else {"day": str(day), "shift": str(shift)}
    every = Drop.objects.select_related("table", "by", "second_counter", "correction")
    page = Paginator(every.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = period_fields(request) | {
        "query": query,
        "found": page,
        "may_count": person.has_any_role(COUNTING),
        "max_cents": MAX_CENTS,
        "counters": Person.objects.filter(is_active=True).exclude(pk=person.pk).order_by("name"),
    }
    try:
        period = period_of({"day": query["day"], "shift": query.get("shift")})
    except Unreadable as error:
        return render(request, "cage/counts.html", context | {"error": error.problem}, status=400)
    context |= {"has_ended": period.until <= timezone.now(), "rows": _sheet_rows(period)}
    return render(request, "cage/counts.html", context)


@role_required(READING_OWED)
def owed(request: HttpRequest, person: Person) -> HttpResponse:
    rows = [(one, abs(one.amount)) for one in outstanding()]
    return render(
        request, "cage/owed.html", {"rows": rows, "may_settle": person.has_any_role(SETTLING)}
    )


@role_required(AUDITING)
def ledger(request: HttpRequest, person: Person) -> HttpResponse:
    search = LedgerFilters(request.GET, Line.objects.prefetch_related("postings"))
    context = search_context(request, search)
    names = {table.pk: table.name for table in context["tables"]}
    hands = Hand.objects.defer("result").in_bulk({line.hand_id for line in context["found"]})
    account_name = cache(ledger_names.account_name)
    rows = [
        {
            "line": line,
            "what": ledger_names.line_name(line.kind),
            "table": names.get(line.table),
            "hand": hands.get(line.hand),
            "postings": [(one, account_name(one.account)) for one in line.postings],
        }
        for line in ledger_api.views(context["found"])
    ]
    return render(request, "cage/ledger.html", context | {"rows": rows})


def _sheet_rows(period: Period) -> list[dict[str, Any]]:
    """List the boxes that have money or a count, and those that are in use now."""
    found = {(box.table, box.box): box for box in boxes.in_period(period)}
    in_use = {table: _boxes_in_use(table) for table in Table.objects.real()}
    return [
        {"table": table, "box": box, "counted": found[key].counted if key in found else None}
        for box in Drop.Box
        for table in in_use
        if (key := (table.pk, box.value)) in found or box in in_use[table]
    ]


def _boxes_in_use(table: Table) -> list[Drop.Box]:
    fees = parse_state(table.present).fees
    has_jackpot_box = fees and any(rate.promo for rate in fees.rates)
    boxes_at_it = list(Drop.Box) if has_jackpot_box else [Drop.Box.COLLECTION]
    return boxes_at_it if table.is_open else []
