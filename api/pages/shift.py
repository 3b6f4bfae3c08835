"""Renders the pages of a shift: seating, waiting lists, the rotation, timecards and slips."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext

from api.access import AT_A_TABLE, FLOOR, HOSTING, OVERSIGHT, READING_TIMECARDS, STAFF
from api.pages.access import edited_row, role_required
from api.v1.support.periods import period_of
from api.v1.timecards import timecards_for
from dealing.fields import Unreadable
from floor import periods
from floor.models import Call, Fund, Person, Room, RuleSet, Slip, String, Timecard
from floor.players import alerts
from floor.records.jackpots import prizes
from floor.records.slips import SLIP_NAMES, promo_balance
from floor.reports.exclusions import alert_lines
from floor.rotation.board import board
from floor.seating.overview import GameList, WaitView, overview
from tables.models import Table
from tables.state.table_state import parse_state

PAGE_SIZE, SPARE_STOPS = 50, 6
_ANSWER_SHOWN_FOR = timedelta(minutes=5)


@role_required(HOSTING)
def seating(request: HttpRequest, person: Person) -> HttpResponse:
    seat_calls = Call.objects.filter(status=Call.Status.OPEN, reason=Call.Kind.SEAT_OPEN)
    recent = alerts.unanswered_or_answered_since(timezone.now() - _ANSWER_SHOWN_FOR)
    context = {
        "room": overview(),
        "seat_calls": seat_calls.select_related("table").order_by("pk"),
        "alerts": reversed({line.subject: line for line in alert_lines(recent)}.values()),
    }
    return render(request, "shift/seating.html", context)


@role_required(HOSTING)
def table(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    found, room = get_object_or_404(Table.objects.real(), pk=id), overview()
    every = [*(one for game in room.lists for one in game.tables), *room.other_tables]
    here = next(one for one in every if one.id == id)
    alike = (one for one in every if one.tournament == here.tournament)
    context = {
        "table": here,
        "destinations": sorted(alike, key=lambda one: (one != here, one.rule_set != here.rule_set)),
        "state": parse_state(found.present),
        "tables": [one for one in every if one.open],
        "rule_sets": RuleSet.objects.filter(is_active=True),
    }
    return render(request, "shift/table.html", context)


def public_board(request: HttpRequest) -> HttpResponse:
    """Render the lists and jackpots for a TV. It needs no sign-in, so it shows only initials."""
    if not (room := Room.current()).public_board:
        raise Http404
    games = [(game, _on_the_board(game)) for game in overview().lists if game.tables or game.waits]
    open_prizes = prizes(Fund.objects.filter(is_open=True).order_by("pk")).items()
    return render(
        request, "shift/board.html", {"name": room.name, "games": games, "prizes": open_prizes}
    )


def _on_the_board(game: GameList) -> list[WaitView]:
    """Return those who are called, and then those who wait. A mover shows only once called."""
    called = [wait for wait in game.waits if wait.status == "called"]
    return called + [w for w in game.waits if w.kind in ("new", "broken") and w not in called]


@role_required(STAFF)
def rotation(request: HttpRequest, person: Person) -> HttpResponse:
    current_board = board()
    clocked_in = {place.username for place in current_board.dealers}
    others = Person.objects.filter(is_active=True).exclude(username__in=clocked_in).order_by("name")
    context = {
        "board": current_board,
        "clocked_out": [one for one in others if one.has_any_role(AT_A_TABLE)],
        "tables": Table.objects.real().filter(is_open=True).defer("present"),
    }
    return render(request, "shift/rotation.html", context)


@role_required(FLOOR)
def strings(request: HttpRequest, person: Person) -> HttpResponse:
    names = dict(Table.objects.real().values_list("pk", "name"))
    edited = edited_row(request, String.objects.all())
    context = {
        "strings": [(one, [names.get(stop) for stop in one.stops]) for one in String.objects.all()],
        "edited": edited,
        "stops": [*(edited.stops if edited else ()), *[""] * SPARE_STOPS],
        "tables": names.items(),
    }
    return render(request, "shift/strings.html", context)


@role_required(READING_TIMECARDS)
def timecards(request: HttpRequest, person: Person) -> HttpResponse:
    today = periods.day_of(timezone.now(), Room.current())
    days = {name: request.GET.get(name, "") for name in ("day", "last_day")}
    if not days["day"]:
        days = {"day": str(today - timedelta(days=6)), "last_day": str(today)}
    cards, error = Timecard.objects.none(), ""
    try:
        cards = timecards_for(person, period_of(days))
    except Unreadable as problem:
        error = problem.problem
    page = Paginator(cards.order_by("-in_at"), 4 * PAGE_SIZE).get_page(request.GET.get("page"))
    context = {**days, "cards": page, "error": error}
    return render(request, "shift/timecards.html", context, status=400 if error else 200)


@role_required(OVERSIGHT)
def slips(request: HttpRequest, person: Person) -> HttpResponse:
    every = Slip.objects.select_related("table", "by", "authorised_by", "cancelled_by")
    # Tips would crowd out all other slips.
    every = every.filter(kind="tip") if request.GET.get("tips") else every.exclude(kind="tip")
    page = Paginator(every.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(slip, SLIP_NAMES[slip.kind].render(gettext)) for slip in page]
    return render(
        request, "shift/slips.html", {"found": page, "slips": rows, "balance": promo_balance()}
    )
