"""Where each dealer is and goes next. It follows from who took which table, so it cannot drift."""

from datetime import datetime, timedelta
from typing import Literal

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from msgspec import Struct

from floor.models import Down, Person, String, Timecard
from floor.rotation.alerts import Alert, alerts
from tables.models import Table

DEFAULT_DOWN_LENGTH = timedelta(minutes=30)


class Place(Struct):
    """Where a dealer is. With no `next_table`, a dealer who is dealing goes on a break next."""

    username: str
    name: str
    doing: Literal["dealing", "moving", "break"]
    since: datetime
    table: str | None = None
    next_table_id: int | None = None
    next_table: str | None = None
    next_at: datetime | None = None


class Board(Struct):
    dealers: list[Place]
    warnings: list[Alert]


def board() -> Board:
    return _Rotation().board()


class _Rotation:
    def __init__(self) -> None:
        self.now = timezone.now()
        self.tables = {t.pk: t for t in Table.objects.real().filter(is_open=True).defer("present")}
        self.strings = {s: one for one in String.objects.all() for s in one.stops if s is not None}
        running = Down.objects.filter(ended_at=None, person__is_active=True, table__in=self.tables)
        self.downs = {down.table_id: down for down in running.select_related("person")}
        its = Down.objects.filter(person=OuterRef("person"), began_at__gte=OuterRef("in_at"))
        cards = Timecard.objects.filter(out_at=None, person__is_active=True).order_by("pk")
        latest = Subquery(its.order_by("-pk").values("pk")[:1])
        self.cards = list(cards.select_related("person").annotate(down=latest))
        self.latest = Down.objects.in_bulk([card.down for card in self.cards if card.down])

    def board(self) -> Board:
        places = {card.person: self._place(card, self.latest.get(card.down)) for card in self.cards}
        self._send_spares(places)
        return Board(sorted(places.values(), key=lambda place: place.name), alerts())

    def _place(self, card: Timecard, down: Down | None) -> Place:
        dealer = card.person
        place = Place(dealer.username, dealer.name, "break", card.in_at)
        has_a_break, table = self._after(down.table_id, dealer) if down else (True, None)
        if card.sent_to_id in self.tables:
            has_a_break, table = False, card.sent_to_id
        if down and self.downs.get(down.table_id) == down:
            place.doing, place.since = "dealing", down.began_at
            place.table, place.next_at = self.tables[down.table_id].name, self._due(down.table_id)
            self._point(place, None if has_a_break else table, place.next_at)
        else:
            place.since = (down and down.ended_at) or card.in_at
            if table:
                self._point(place, table, self._due(table) if has_a_break else self.now)
                place.doing = "break" if has_a_break else "moving"
        return place

    def _after(self, table: int, dealer: Person) -> tuple[bool, int | None]:
        """The next open table of the string that they may deal, and whether a break comes first."""
        stops = self.strings[table].stops if table in self.strings else [table]
        at, has_a_break = stops.index(table), False
        for stop in stops[at + 1 :] + stops[:at]:
            has_a_break |= stop is None
            if stop in self.tables and dealer.may_deal(self.tables[stop].game):
                return has_a_break, stop
        return True, None

    def _send_spares(self, places: dict[Person, Place]) -> None:
        """Whoever has nowhere to go is sent where nobody else is coming, the most urgent first."""
        coming = set()
        for place in sorted(places.values(), key=lambda p: (p.doing == "break", p.since)):
            table = place.next_table_id
            if place.doing == "break" and table in coming:
                self._point(place, None, None)
            elif table in self.downs or place.doing != "dealing":  # who deals cannot cover
                coming.add(table)
        for dealer, place in sorted(places.items(), key=lambda pair: pair[1].since):
            needy = (
                pk for pk, t in self.tables.items() if pk not in coming and dealer.may_deal(t.game)
            )
            if place.doing == "break" and place.next_table_id is None:
                coming.add(table := min(needy, key=self._urgency, default=None))
                self._point(place, table, self._due(table) if table else None)

    def _urgency(self, table: int) -> tuple[bool, datetime]:
        return table in self.downs, self._due(table)

    def _point(self, place: Place, table: int | None, at: datetime | None) -> None:
        place.next_table_id, place.next_at = table, at
        place.next_table = self.tables[table].name if table else None

    def _due(self, table: int) -> datetime:
        if table not in self.downs:
            return self.now
        string = self.strings.get(table)
        return self.downs[table].began_at + (
            timedelta(minutes=string.minutes) if string else DEFAULT_DOWN_LENGTH
        )
