"""Records each player's visit to a seat, whether a tablet, the API or a list seated them."""

from datetime import datetime

from django.db.models import Q

from floor import refusals
from floor.models import Visit, Wait
from floor.players import alerts
from floor.players.identity import Identity
from floor.records import waits
from floor.records.arrivals import Arrival
from tables.commands import Stand, TakeBack
from tables.history.writer import Writer
from tables.ledger import accounts
from tables.ledger.balances import balance


def start_visit(writer: Writer, arrival: Arrival, at: datetime) -> Visit:
    """Record the visit of the player who has just been given a seat, if they may have it."""
    who, seat, left = arrival.who, arrival.sit.seat, arrival.leaves
    if writer.author.was_at_the_table and not who.is_excluded:
        # The tablet was offline, and its later hands depend on this seat.
        alerts.flag_if_matched(who, writer.author.person, writer.table.pk, seat)
    else:
        alerts.admit(who, writer.author.person, writer.table.pk, seat)
    check_not_seated(Q(player=who.player or 0))
    stay = writer.state.stays[seat]
    waits.mark_seated(writer, arrival.waits, seat)
    called = Wait.objects.filter(table=writer.table, seat=seat, status=Wait.Status.CALLED)
    waits.put_back(writer, called)
    if stay.continues and (owed := balance(accounts.name(accounts.OWED, stay.visit))):
        writer.carry_over({"owed": owed}, seat)
    if stay.continues and who.known:  # a walk-in may have shown a card only now
        Visit.objects.filter(account=stay.visit).update(**who._asdict())
    return Visit.objects.create(
        table=writer.table,
        seat=seat,
        stay=stay.id,
        account=stay.visit,
        **who._asdict(),
        began_at=at,
        at_table_since=left.at_table_since if left and left.table_id == writer.table.pk else at,
    )


def end_visit(writer: Writer, command: Stand, at: datetime) -> None:
    """End the visit at this seat, and drop the player's request for a table change."""
    leaving = Visit.objects.filter(table=writer.table, seat=command.seat, ended_at=None)
    waits.take_off(writer, Wait.objects.filter(visit__in=leaving, status__in=Wait.ON_THE_LIST))
    leaving.update(ended_at=at)


def take_back(writer: Writer, command: TakeBack, at: datetime) -> None:
    """End the visit of a player who was seated by mistake, or go on with one that was ended so."""
    kind, seat = command.command["type"], command.command.get("seat", 0)
    if kind == "sit":
        seated = Wait.objects.filter(table=writer.table, seat=seat, status=Wait.Status.SEATED)
        places = seated.filter(ended_at=writer.entry(command.entry).at)
        if command.command.get("moved") and not places.filter(kind=Wait.Kind.BROKEN).exists():
            raise refusals.CAME_FROM_A_SEAT()
        end_visit(writer, Stand(seat), at)
        waits.put_back(writer, places)
    elif kind == "stand":
        stay = writer.state.stays[seat]
        visit = Visit.objects.get(stay=stay.id)
        alerts.admit(Identity.of(visit), writer.author.person, writer.table.pk, seat)
        check_not_seated(Q(account=stay.visit) | Q(player=visit.player_id or 0))
        if (owed := balance(accounts.name(accounts.OWED, stay.visit))) != stay.owed:
            writer.carry_over({"owed": owed}, seat)
        visit.ended_at = None
        visit.save()


def check_not_seated(theirs: Q) -> None:
    """Refuse if one of these visits is still going on."""
    if now := Visit.objects.filter(theirs, ended_at=None).first():
        raise refusals.ALREADY_SEATED(seat=now.seat, table=now.table.name)
