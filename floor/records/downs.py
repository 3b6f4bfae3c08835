"""Records each down, which is one dealer's time at one table."""

from django.db.models import Q

from dealing.phrases import Phrase
from floor.models import Down, Person, Timecard
from tables.history.writer import Writer
from tables.refusals import ForbiddenError


def start_down(writer: Writer) -> None:
    """End the table's last down and start the author's, clocking them in if they were not."""
    author, game = writer.author, writer.decider.game
    dealer = Person.objects.filter(pk=author.person or 0).first()
    if dealer and not (dealer.may_deal(game.name) or author.was_at_the_table):
        raise ForbiddenError(Phrase("You are not approved to deal {game}.", game=game.title))
    running = Down.objects.filter(ended_at=None)
    if dealer and running.filter(table=writer.table, person=dealer).exists():
        return
    # A badge without its PIN must not end that person's down at another table.
    elsewhere = Q(person=dealer) if dealer and not author.unverified else Q(pk=0)
    running.filter(Q(table=writer.table) | elsewhere).update(ended_at=writer.at)
    if dealer:
        dealer.downs.create(
            table=writer.table,
            began_at=writer.at,
            tournament=writer.state.tournament,
            licence_expires=dealer.licence_expires,
        )
        if not dealer.timecards.filter(out_at=None).update(sent_to=None):
            Timecard.objects.create(person=dealer, in_at=writer.at)


def end_down(writer: Writer) -> None:
    Down.objects.filter(table=writer.table, ended_at=None).update(ended_at=writer.at)
