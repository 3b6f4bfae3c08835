"""Builds the players' hours for promotions, and gathers all that is recorded about one player."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from dealing.phrases import Money, Phrase
from floor import journal, periods
from floor.models import ExclusionAlert, Jackpot, JournalEntry, Player, Room, Ruling
from floor.periods import Period
from floor.players import alerts, directory, hours
from floor.players.hours import WholeVisit
from floor.reports.document import Column, Document, Sheet, numeric_columns
from floor.reports.exclusions import alert_lines, alerts_sheet
from floor.reports.period_document import period_document
from tables.ledger import accounts
from tables.models import Hand, HandSeat, Posting

_ABOUT_PLAYERS = ("player_added", "player_changed", "player_named", "players_merged")


class PlayerHistory(NamedTuple):
    """What the room has recorded about a player, under their own record or a merged duplicate."""

    player: Player
    records: list[Player]
    visits: list[WholeVisit]

    @classmethod
    def of(cls, player: Player) -> "PlayerHistory":
        return cls(player, [player, *player.duplicates.order_by("pk")], hours.visits_of(player))

    @property
    def time_played(self) -> timedelta:
        return sum((visit.time_played for visit in self.visits), timedelta())

    def hand_seats(self) -> QuerySet[HandSeat]:
        return HandSeat.objects.filter(stay__in=self.player.visits.values("stay"))

    def incidents(self) -> QuerySet[Ruling]:
        """Return the warnings, time-outs and incident reports about the player, latest first."""
        return _latest_first(Ruling.objects.filter(visit__player=self.player))

    def rulings(self) -> QuerySet[Ruling]:
        """Return the rulings on the hands that the player was dealt into, latest first."""
        return _latest_first(Ruling.objects.filter(hand__in=self.hand_seats().values("hand")))

    def alerts(self) -> QuerySet[ExclusionAlert]:
        theirs = Q(player__in=self.records) | Q(matches__in=self.records)
        return alerts.with_details(ExclusionAlert.objects.filter(theirs).distinct())

    def jackpot_shares(self) -> list[tuple[Jackpot, int]]:
        ids = {record.pk for record in self.records}
        paid = Jackpot.objects.filter(status=Jackpot.Status.PAID).order_by("pk")
        return [
            (hit, share["amount"])
            for hit in paid
            for share in hit.shares
            if share.get("player") in ids
        ]

    def changes(self) -> list[dict[str, Any]]:
        """Return what the journal says of the player. Of an import, that is only their own row."""
        ids = {record.pk for record in self.records}
        names_one = Q(pk=0)
        for id in ids:
            names_one |= Q(text__contains=f'"player":{id},')
        entries = JournalEntry.objects.filter(
            names_one, kind__in=(*_ABOUT_PLAYERS, "players_imported")
        )
        return [
            {"entry": entry.number, "kind": entry.kind, "at": entry.at, "by": entry.by, **change}
            for entry in map(
                journal.parse_entry, entries.order_by("number").values_list("text", flat=True)
            )
            for change in entry.body.get("changes", [entry.body])
            if change.get("player") in ids
        ]


def hours_report(period: Period) -> Document:
    today = periods.today()
    columns = [
        Column(Phrase("Player"), 3),
        Column(Phrase("Card number"), 1.6),
        *numeric_columns(Phrase("Visits"), Phrase("Hours"), Phrase("In minutes")),
        Column(Phrase("Excluded")),
        *numeric_columns("Id"),
    ]
    rows = [
        [
            one.player.name,
            one.player.number,
            one.visits,
            round(one.time_played / timedelta(hours=1), 2),
            one.time_played // timedelta(minutes=1),
            Phrase("Yes") if one.player.is_excluded(today) else None,
            one.player.pk,
        ]
        for one in hours.hours_in(period)
    ]
    note = Phrase("The time is that in a seat, and includes sitting out.")
    return period_document("player-hours", period, [Sheet(Phrase("Hours"), columns, rows, note)])


def player_report(history: PlayerHistory) -> Document:
    """Build the readable part of a player's signed export."""
    player, room = history.player, Room.current()
    until = player.excluded_until or "for good"
    facts = [
        ("Card numbers", ", ".join(one.number for one in history.records if one.number) or "None"),
        ("Date of birth", str(player.born or "Not given")),
        ("Excluded", f"{until}: {player.why_excluded}" if player.excluded else "No"),
        ("Merged duplicates", ", ".join(one.name for one in history.records[1:]) or "None"),
        ("Hours", f"{history.time_played / timedelta(hours=1):.2f}"),
        ("Hands", history.hand_seats().count()),
    ]
    shares = [
        [hit.at.astimezone(room.zone), hit.terms["name"], Money(amount)]
        for hit, amount in history.jackpot_shares()
    ]
    sections = [
        _visits_sheet(history, room),
        _rulings_sheet("Warnings, time-outs and incidents", history.incidents(), room),
        _rulings_sheet("Rulings on the player's hands", history.rulings(), room),
        alerts_sheet(alert_lines(history.alerts()), room),
        Sheet(
            "Jackpots", [Column("Time", 2), Column("Fund", 3), *numeric_columns("Share")], shares
        ),
    ]
    now = timezone.now().astimezone(room.zone)
    return Document(f"player-{player.pk}", player.name, room.name, now, None, facts, sections)


def player_data(history: PlayerHistory) -> dict[str, Any]:
    """Return every row about the player as JSON data. It has no cards."""
    player = history.player
    money = Posting.objects.filter(
        Q(kind__in=(accounts.VISIT, accounts.OWED), holder__in=player.visits.values("account"))
        | Q(kind=accounts.PRIZES, holder__in=[str(one.pk) for one in history.records])
    )
    hands = Hand.objects.filter(pk__in=history.hand_seats().values("hand")).order_by("pk")
    return {
        "records": [
            {name: getattr(record, name) for name in ("id", *directory.DETAILS)}
            for record in history.records
        ],
        "seats": list(player.visits.order_by("pk").values()),
        "lists": list(player.waits.order_by("pk").values()),
        "hands": list(hands.values("id", "table", "number", "started_at", "status")),
        "ledger": list(money.order_by("pk").values("at", "line__kind", "kind", "holder", "amount")),
        "incidents": [ruling.as_recorded() for ruling in history.incidents()],
        "rulings": [ruling.as_recorded() for ruling in history.rulings()],
        "exclusion_alerts": alert_lines(history.alerts()),
        "jackpots": [{"jackpot": hit.pk, "amount": n} for hit, n in history.jackpot_shares()],
        "journal": history.changes(),
    }


def _latest_first(rulings: QuerySet[Ruling]) -> QuerySet[Ruling]:
    return rulings.select_related("table", "by", "hand").defer("table__present").order_by("-pk")


def _visits_sheet(history: PlayerHistory, room: Room) -> Sheet:
    rows = [
        [
            visit.began_at.astimezone(room.zone),
            visit.ended_at and visit.ended_at.astimezone(room.zone),
            ", ".join(f"{seat.table.name} · {seat.seat}" for seat in visit.seats),
            visit.time_played // timedelta(minutes=1),
        ]
        for visit in history.visits
    ]
    columns = [Column("Began", 2), Column("Ended", 2), Column("Seats", 4)]
    return Sheet("Visits", [*columns, *numeric_columns("Minutes")], rows)


def _rulings_sheet(title: str, rulings: QuerySet[Ruling], room: Room) -> Sheet:
    rows = [
        [one.at.astimezone(room.zone), one.table.name, one.heading, one.reason, one.by.name]
        for one in rulings
    ]
    columns = [Column("Time", 2), Column("Table"), Column("Ruling", 1.5), Column("Reason", 3)]
    return Sheet(title, [*columns, Column("By", 1.5)], rows)
