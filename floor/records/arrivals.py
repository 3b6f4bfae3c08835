"""Works out who is sitting down, which place on a list that ends, and what they bring along."""

from typing import Any, NamedTuple

from django.db.models import Q
from msgspec.structs import replace

from dealing.fields import Name
from floor.models import Visit, Wait
from floor.players import identity
from floor.players.identity import Identity
from floor.players.names import normalize_name
from tables.commands import Sit
from tables.history.writer import Writer
from tables.state.table_state import parse_state


class Arrival(NamedTuple):
    """A player who takes a seat, whether from the door, from a list or from another seat."""

    sit: Sit
    who: Identity
    waits: tuple[Wait, ...] = ()
    """These places on lists end when the player sits down."""
    leaves: Visit | None = None
    """The player is still in this seat, and has to stand up first."""
    brings: dict[str, Any] | None = None
    """This is what they had in their last seat, as `Stay.brought` gives it."""


def of_a_sit(writer: Writer, command: Sit) -> Arrival:
    """Return the arrival that a `sit` stands for. With no name, it is whoever was called there.

    If the called player is in a hand elsewhere, a tap that was made offline is somebody else's.
    """
    chosen = identity.get_player(command.member, "member")
    who = identity.identify(command.player or "", chosen, walk_in=command.walk_in)
    called = _called(writer, command, who)
    leaves = current_visit(called) if called else None
    if leaves and writer.author.was_at_the_table and _is_in_a_hand(leaves):
        called = leaves = None
    if called and not who.known:
        who = Identity.of(called) if leaves else Identity.of(called).without_a_wrong_guess()
    places = dict.fromkeys(filter(None, (called, *_other_places(writer, who, called))))
    broken = next((wait for wait in places if wait.kind == Wait.Kind.BROKEN), None)
    brings = broken.brings if broken and not leaves else None
    return Arrival(_naming(command, who), who, tuple(places), leaves, brings)


def of_a_move(visit: Visit, seat: int) -> Arrival:
    who = Identity.of(visit)
    return Arrival(_naming(Sit(seat), who), who, leaves=visit)


def current_visit(wait: Wait) -> Visit | None:
    """Return the seat of a waiting player who is playing meanwhile. A name alone never finds it."""
    theirs = Q(pk=wait.visit_id or 0) | Q(account=wait.account or None)
    if wait.player_id and not wait.is_guessed:
        theirs |= Q(player=wait.player_id, is_guessed=False)
    elif not (wait.visit_id or wait.account):
        return None
    return Visit.objects.filter(theirs, ended_at=None).first()


def _called(writer: Writer, command: Sit, who: Identity) -> Wait | None:
    """Return the call that this person answers. A known player may take another of the chairs."""
    calls = Wait.objects.filter(table=writer.table, status=Wait.Status.CALLED)
    for wait in sorted(calls.select_related("player"), key=lambda wait: wait.seat != command.seat):
        theirs = Identity.of(wait)
        if who.known and theirs.known:
            if who.known == theirs.known:
                return wait
        elif wait.seat == command.seat and (
            command.was_called or normalize_name(who.name) in ("", normalize_name(wait.name))
        ):
            return wait
    return None


def _other_places(writer: Writer, who: Identity, called: Wait | None) -> list[Wait]:
    """Return the player's place on this table's list, and any that a broken table gave them."""
    theirs = Q(pk=0)
    if who.player:
        here = Q(rule_set=writer.table.rule_set or 0)
        if who.known:
            here = Q(here | Q(kind=Wait.Kind.BROKEN), is_guessed=False)
        theirs |= Q(here, player=who.player)
    if called and called.account:
        theirs |= Q(kind=Wait.Kind.BROKEN, brings__visit=called.account)
    elif not who.player:
        return []
    return list(Wait.objects.filter(theirs, visit=None, status__in=Wait.ON_THE_LIST).order_by("pk"))


def _naming(command: Sit, who: Identity) -> Sit:
    """Put the player's name and id in the command, so that no screen shows a card number."""
    if who.known:
        return replace(command, player=Name.parse(who.name), member=who.known.pk, walk_in=False)
    return replace(command, player=command.player or (Name.parse(who.name) if who.name else None))


def _is_in_a_hand(visit: Visit) -> bool:
    return parse_state(visit.table.present).is_in_a_hand(visit.seat)
