"""Records each player's visit to a seat, whether a tablet, the API or a list seated them."""

from django.db.models import QuerySet

from dealing.fields import Unreadable
from dealing.refusals import Refusal
from floor import refusals
from floor.models import Player, Visit, Wait
from floor.players import directory
from tables.commands import Sit, Stand
from tables.history.writer import Writer


def start_visit(writer: Writer, command: Sit) -> None:
    """Identify the player who sat down, take them off the waiting list, and record the visit."""
    known = Player.objects.filter(pk=command.member).first() if command.member else None
    if command.member and known is None:
        raise Unreadable("Is not a player of this room", "member")
    player = directory.identify(typed=command.player, known=known)
    name = command.player or ""
    called = Wait.objects.filter(table=writer.table, seat=command.seat, status=Wait.Status.CALLED)
    for wait in called.select_related("player"):
        is_another = (name or known) and not _is_same_player(wait, player, name)
        if is_another or current_visit(wait):
            called.update(status=Wait.Status.WAITING, table=None, seat=None, due_at=None)
        else:  # the dealer has seated the player who was called
            player, name = directory.identify(typed=wait.name, known=wait.player), wait.name
            _mark_seated(called, writer, command.seat)
    if player and (refusal := _already_seated(player)):
        if known or player.number == command.player:
            raise refusal
        player = None  # someone else with the same name
    if player:  # a player who is seated without being called stops waiting too
        listed = Wait.objects.filter(player=player, rule_set=writer.table.rule_set or 0, visit=None)
        _mark_seated(listed.filter(status__in=Wait.ON_THE_LIST), writer, command.seat)
    Visit.objects.create(
        table=writer.table,
        seat=command.seat,
        stay=writer.state.stays[command.seat].id,
        player=player,
        name=player.name if player else name,
        began_at=writer.at,
        at_table_since=writer.at,
    )


def end_visit(writer: Writer, command: Stand) -> None:
    """End the visit at this seat, and drop the player's request for a table change."""
    leaving = Visit.objects.filter(table=writer.table, seat=command.seat, ended_at=None)
    change_requests = Wait.objects.filter(visit__in=leaving, status__in=Wait.ON_THE_LIST)
    change_requests.update(status=Wait.Status.LEFT)
    leaving.update(ended_at=writer.at)


def current_visit(wait: Wait) -> Visit | None:
    """Return the visit of a waiting player who is playing at some table meanwhile."""
    seated = Visit.objects.filter(ended_at=None)
    if wait.visit_id:
        return seated.filter(pk=wait.visit_id).first()
    return seated.filter(player=wait.player_id).first() if wait.player_id else None


def _mark_seated(waits: QuerySet[Wait], writer: Writer, seat: int) -> None:
    for brought in waits.values_list("brings", flat=True):
        writer.carry_over(brought, seat)
    waits.update(status=Wait.Status.SEATED)


def _is_same_player(wait: Wait, player: Player | None, name: str) -> bool:
    if player and wait.player:
        return player == wait.player
    return directory.normalize_name(name) == directory.normalize_name(wait.name)


def _already_seated(player: Player) -> Refusal | None:
    visit = player.visits.filter(ended_at=None).first()
    return refusals.ALREADY_SEATED(seat=visit.seat, table=visit.table.name) if visit else None
