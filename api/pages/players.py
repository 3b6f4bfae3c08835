"""Renders the directory of players, and the page of one player."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from api.access import AUDITING, HOSTING, MANAGER, OVERSIGHT, READING_PLAYERS
from api.pages.access import edited_row, role_required
from floor import periods
from floor.models import Person, Player, Room
from floor.players import hours, search
from floor.reports.exclusions import alert_lines
from floor.reports.player_reports import PlayerHistory

PAGE_SIZE = 50


@role_required(READING_PLAYERS)
def directory(request: HttpRequest, person: Person) -> HttpResponse:
    if edited := edited_row(request, Player.objects.all()):  # the address that release 0.1 had
        return redirect(reverse("player", args=[edited.pk], query={"edit": 1}))
    words, after = (
        request.GET.get("words", "").replace("\0", "")[:200],
        request.GET.get("after", ""),
    )
    found = search.search(
        words,
        limit=PAGE_SIZE + 1,
        after=int(after[:18]) if after.isdecimal() else 0,
        excluded=bool(request.GET.get("excluded")),
    )
    players = list(found[: PAGE_SIZE + 1])
    shown = sorted(players[:PAGE_SIZE], key=lambda player: player.name.casefold())
    played = hours.time_played(shown)
    gaming_day = periods.day_of(timezone.now(), Room.current())
    context = {
        "players": [(player, played[player.pk]) for player in shown],
        "after": players[PAGE_SIZE - 1].pk if len(players) > PAGE_SIZE else None,
        "today": periods.today(),
        "first_day": gaming_day.replace(day=1),
        "last_day": gaming_day,
        "may_edit": person.has_any_role(HOSTING),
    }
    return render(request, "players/directory.html", context)


@role_required(READING_PLAYERS)
def player(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    found = get_object_or_404(Player, pk=id)
    if found.merged_into:
        return redirect("player", found.merged_into.pk)
    history, room = PlayerHistory.of(found), Room.current()
    visits = Paginator(history.visits, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "player": found,
        "history": history,
        "page": visits,
        "visits": [(periods.day_of(visit.began_at, room), visit) for visit in visits],
        "today": periods.today(),
        "may_edit": person.has_any_role(HOSTING),
        "is_locked": found.excluded and not person.has_any_role(MANAGER),
        "may_export": person.has_any_role(AUDITING),
    }
    if person.has_any_role(OVERSIGHT):
        context |= {
            "incidents": history.incidents(),
            "rulings": history.rulings()[:PAGE_SIZE],
            "alerts": alert_lines(history.alerts().reverse()[:PAGE_SIZE]),
        }
    return render(request, "players/player.html", context)
