"""Lets the floor enter a summary hand in full, from video.

It is entered at a hidden table that no list or report counts. So the tablet's screen, the rules,
the audit and the report all work as usual, and the summary stays as it was.
"""

from datetime import timedelta

from django.utils import timezone

from dealing.fields import Name, parse
from dealing.game import COMPLETE
from dealing.money.fees import Fees
from floor import refusals, table_commands
from floor.models import Person, Reconstruction
from floor.records.saving import save_with_entry
from tables.commands import NewTable, StartHand
from tables.db.transactions import atomic_with_retry
from tables.history.opening import open_table
from tables.history.writer import Writer
from tables.models import Hand, Table
from tables.policy.permissions import check_may_rule
from tables.state.hand_log import HandLog
from tables.state.stay import Stay
from tables.state.table_state import Reconstructed

LONGEST_HAND = timedelta(minutes=15)


@atomic_with_retry
def reconstruct(hand: Hand, *, by: Person, device: str) -> Reconstruction:
    """Start entering a hand from video, or return the attempt that is still unfinished."""

    with table_commands.writers_for(table_commands.author(by, device), hand.table_id) as (writer,):
        _check(writer, log := writer.log_of(hand.pk))
        if unfinished := hand.reconstructions.filter(video__hands__status=Hand.RUNNING).first():
            return unfinished
        reconstruction = Reconstruction(hand=hand, video=_table_for(writer, log), by=by)
        save_with_entry(writer, reconstruction)
    with table_commands.writers_for(writer.author, reconstruction.video_id) as (video,):
        table_commands.apply(video, StartHand())
    return reconstruction


def reconstructions_of(hand: Hand) -> list[Hand]:
    """Return the hands that were entered from video for this one, to their end, and stand."""
    entered = Hand.objects.dealt().filter(table__reconstructs=hand.pk)
    return list(entered.exclude(status=Hand.RUNNING).order_by("pk"))


def _check(writer: Writer, log: HandLog) -> None:
    check_may_rule(writer.author, log)
    state = writer.state
    is_complete = (log.result or {}).get("phase") == COMPLETE
    if log.recording != "summary" or not is_complete or state.reconstructs:
        raise refusals.NOT_A_SUMMARY()
    # The dealer may record a summary at any point of its hand, so a recent one may be in play.
    is_recent = log is state.hand and timezone.now() - log.started_at < LONGEST_HAND
    if state.cards_forbidden and state.is_open and is_recent:
        raise refusals.MAY_BE_LIVE()


def _table_for(writer: Writer, log: HandLog) -> Table:
    setup = log.setup
    stays = {s["seat"]: Stay(s["stay"], s["stack"], s["player"]) for s in setup["seats"]}
    fees = parse(setup["fees"], Fees) if setup.get("fees") else None
    new = NewTable(Name(writer.state.name), setup["game"], setup["rules"], fees=fees)
    return open_table(
        new=new,
        author=writer.author,
        at=timezone.now(),
        reconstructs=Reconstructed(log.id, setup),
        stays=stays,
    )
