"""Records each player's visit to a seat, whether a tablet, the API or a list seated them."""

from datetime import datetime

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from dealing.fields import Unreadable
from dealing.refusals import Refusal
from floor import refusals
from floor.models import Player, Visit, Wait
from floor.players import directory
from floor.records import waits
from tables.commands import Sit, Stand, TakeBack
from tables.history.writer import Writer
from tables.ledger import accounts
from tables.ledger.balances import balance


def with_what_is_brought(writer: Writer, command: Sit) -> tuple[Sit, str | None]:
    """Return the sitting and the visit that it continues, if a broken table's player was called.

    Such a player has the chips that they had, unless the dealer counts them.
    """
    for wait in _called_to(writer, command.seat).filter(kind=Wait.Kind.BROKEN):
        is_named = command.player or command.member
        is_them = (
            wait.player_id == command.member if command.member else _is_name(wait, command.player)
        )
        if (is_them or not is_named) and not current_visit(wait):
            stack = wait.brings.get("stack") if command.stack is None else command.stack
            return replace(command, stack=stack), wait.brings.get("visit")
    return command, None


def start_visit(writer: Writer, command: Sit, at: datetime) -> None:
    """Identify the player who sat down, take them off the waiting list, and record the visit."""
    known = Player.objects.filter(pk=command.member).first() if command.member else None
    if command.member and known is None:
        raise Unreadable("Is not a player of this room", "member")
    player = directory.identify(typed=command.player, known=known)
    name = command.player or ""
    called = _called_to(writer, command.seat)
    for wait in called.select_related("player"):
        is_another = (name or known) and not _is_same_player(wait, player, name)
        if is_another or current_visit(wait):
            waits.put_back(writer, called)
        else:  # the dealer has seated the player who was called
            name = wait.player_name
            player = directory.identify(typed=name, known=wait.player)
            waits.mark_seated(writer, called, command.seat)
    if player and (refusal := _already_seated(player)):
        if known or player.number == command.player:
            raise refusal
        player = None  # someone else with the same name
    if player:  # a player who is seated without being called stops waiting too
        listed = Wait.objects.filter(player=player, rule_set=writer.table.rule_set or 0, visit=None)
        waits.mark_seated(writer, listed.filter(status__in=Wait.ON_THE_LIST), command.seat)
    stay = writer.state.stays[command.seat]
    if stay.continues and (owed := balance(accounts.name(accounts.OWED, stay.visit))):
        writer.carry_over({"owed": owed}, command.seat)
    Visit.objects.create(
        table=writer.table,
        seat=command.seat,
        stay=stay.id,
        account=stay.visit,
        player=player,
        name=player.name if player else name,
        began_at=at,
        at_table_since=at,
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
        end_visit(writer, Stand(seat), at)
    elif kind == "stand":
        stay = writer.state.stays[seat]
        visit = Visit.objects.get(stay=stay.id)
        elsewhere = Visit.objects.filter(Q(account=stay.visit) | Q(player=visit.player_id or 0))
        if now := elsewhere.filter(ended_at=None).first():
            raise refusals.ALREADY_SEATED(seat=now.seat, table=now.table.name)
        if (owed := balance(accounts.name(accounts.OWED, stay.visit))) != stay.owed:
            writer.carry_over({"owed": owed}, seat)
        visit.ended_at = None
        visit.save()


def current_visit(wait: Wait) -> Visit | None:
    """Return the visit of a waiting player who is playing at some table meanwhile."""
    seated = Visit.objects.filter(ended_at=None)
    if wait.visit_id:
        return seated.filter(pk=wait.visit_id).first()
    if wait.player_id:
        return seated.filter(player=wait.player_id).first()
    return seated.filter(account=wait.account).first() if wait.account else None


def _called_to(writer: Writer, seat: int) -> QuerySet[Wait]:
    return Wait.objects.filter(table=writer.table, seat=seat, status=Wait.Status.CALLED)


def _is_same_player(wait: Wait, player: Player | None, name: str) -> bool:
    if player and wait.player:
        return player == wait.player
    return _is_name(wait, name)


def _is_name(wait: Wait, name: str | None) -> bool:
    return directory.normalize_name(name or "") == directory.normalize_name(wait.name)


def _already_seated(player: Player) -> Refusal | None:
    visit = player.visits.filter(ended_at=None).first()
    return refusals.ALREADY_SEATED(seat=visit.seat, table=visit.table.name) if visit else None
