"""Renders the pages for jackpots: the funds' terms, the hits, and a hit's packet."""

import json
from itertools import product
from typing import Any, get_args

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from api.access import FLOOR, MANAGER, OVERSIGHT, READING_OWED
from api.pages import documents
from api.pages.access import edited_row, role_required
from api.v1 import funds
from dealing.cards import JOKER
from dealing.fields import serialize
from dealing.game import COMPLETE
from dealing.games import GAMES
from dealing.money.jackpots import Qualifier, QualifierKind, Split, in_words
from floor.models import Fund, Jackpot, Person
from floor.records.hand_players import stays_in
from floor.reports import exports
from floor.reports.jackpot_packet import jackpot_packet
from tables.models import Table

PAGE_SIZE, RECENT_HANDS = 50, 5
_PARTS = {"loser": _("Loser"), "winner": _("Winner"), "table": _("Table")}


@role_required(MANAGER)
def setup(request: HttpRequest, person: Person) -> HttpResponse:
    edited = edited_row(request, Fund.objects.all())
    terms = funds.views([edited])[0] if edited else None
    chosen = {one.game: one for one in terms.qualifiers} if terms else {}
    context = {
        "funds": _funds(),
        "edited": terms,
        "split": terms.split if terms else Split(),
        "games": [
            (game.title.render(gettext), _qualifier_choices(game.name, chosen.get(game.name)))
            for game in GAMES.values()
            if game.hand_kinds
        ],
    }
    return render(request, "setup/jackpots.html", context)


@role_required(READING_OWED)
def overview(request: HttpRequest, person: Person) -> HttpResponse:
    hits = Jackpot.objects.select_related("table", "hand").order_by("-pk")
    context = {
        "funds": _funds(),
        "found": Paginator(hits, PAGE_SIZE).get_page(request.GET.get("page")),
        "tables": Table.objects.real().filter(is_open=True).defer("present"),
        "reads_packets": person.has_any_role(OVERSIGHT),
    }
    return render(request, "jackpots/overview.html", context)


@role_required(FLOOR)
def enter(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    """Render the form for the cards of one of a table's recent hands."""
    table = get_object_or_404(Table.objects.real(), pk=id)
    recent = list(table.hands.filter(status=COMPLETE).order_by("-pk")[:RECENT_HANDS])
    hand = edited_row(request, table.hands.all()) or next(iter(recent), None)
    open_funds = Fund.objects.filter(is_open=True).order_by("pk")
    context = {"table": table, "recent": recent, "hand": hand, "funds": open_funds}
    context["has_joker"] = hand is not None and JOKER in GAMES[hand.game].deck
    return render(request, "jackpots/enter.html", context)


@role_required(OVERSIGHT)
def packet(request: HttpRequest, person: Person, id: int) -> HttpResponse:
    hit = get_object_or_404(Jackpot, pk=id)
    document = jackpot_packet(hit)
    exports.record_access(document.title, by=person)
    seated = stays_in(hit.hand_id)
    context = {
        "hit": hit,
        "is_undecided": hit.status in Jackpot.UNDECIDED,
        "has_a_part": person in (hit.proposed_by, hit.entered_by),
        "shares": [
            (share, _PARTS[share["part"]], seated.get(share["seat"])) for share in hit.shares
        ],
    }
    return render(request, "jackpots/packet.html", documents.template_context(document) | context)


def _funds() -> list[tuple[funds.FundView, list[str]]]:
    """Return each fund with its qualifiers in words."""
    return [
        (fund, [_in_words(qualifier) for qualifier in fund.qualifiers])
        for fund in funds.views(list(Fund.objects.order_by("pk")))
    ]


def _in_words(qualifier: Qualifier) -> str:
    return in_words(qualifier, GAMES[qualifier.game]).render(gettext)


def _qualifier_choices(game: str, chosen: Qualifier | None) -> list[dict[str, Any]]:
    hands = reversed(list(GAMES[game].hand_kinds))
    both_cards = (False, True) if GAMES[game].may_play_the_board else (False,)
    qualifiers = [
        Qualifier(game, kind, hand, both)
        for hand, kind, both in product(hands, get_args(QualifierKind), both_cards)
    ]
    return [
        {"json": json.dumps(serialize(one)), "words": _in_words(one), "is_chosen": one == chosen}
        for one in qualifiers
    ]
