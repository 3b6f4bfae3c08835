"""Puts a game into words: the prompt, what each move did, and the report's exhibit."""

from collections.abc import Iterator

from dealing.cards import cards_named
from dealing.commands import Command
from dealing.game import COMPLETE, Exhibit, Face
from dealing.knights_templar.cards import CLANS
from dealing.knights_templar.commands import Draw, Layout, Play
from dealing.knights_templar.round import DRAWS_TWO, NAMES_A_CLAN, SKIPS, TemplarRound
from dealing.phrases import Phrase, all_of
from dealing.scored.round import DEALING


def prompt(round: TemplarRound) -> Phrase:
    if round.phase == DEALING:
        return Phrase("Seat {seat} deals. Touch the starting card", seat=round.dealer)
    if round.winner:
        return Phrase("Seat {seat} wins the game", seat=round.winner)
    if round.phase == COMPLETE:
        return Phrase("The game is over")
    if round.owed:
        return Phrase(
            "Seat {seat} draws {count}, or plays a 2", seat=round.to_act, count=round.owed
        )
    return Phrase(
        "Seat {seat} to play: {clan}, or a {number}",
        seat=round.to_act,
        clan=CLANS[round.clan or ""],
        number=round.pile[-1].number,
    )


def narrate(before: TemplarRound, command: Command, after: TemplarRound) -> Phrase:
    if isinstance(command, Layout):
        return Phrase("The pile starts with {card}.", card=command.cards[0].in_words)
    if isinstance(command, Draw):
        seat = command.seat
        count = after.counts[seat] - before.counts[seat]
        words = Phrase("Seat {seat} draws {count}.", seat=seat, count=count)
        if after.reshuffles > before.reshuffles:
            return Phrase("The pile is reshuffled. {words}", words=words)
        return words
    assert isinstance(command, Play)
    words = Phrase("Seat {seat} plays {card}.", seat=command.seat, card=cards_named(command.cards))
    power = _power(after, command)
    return Phrase("{words} {power}", words=words, power=power) if power else words


def _power(after: TemplarRound, move: Play) -> Phrase | None:
    """Return a sentence about the effect of the play's last card, if it has one."""
    number = move.cards[-1].number
    if after.winner:
        return Phrase("It was the last card, and wins.")
    if number == SKIPS:
        skipped = next(seat for seat in after.live if after.left_of(seat) == after.to_act)
        return Phrase("Seat {seat} loses a turn.", seat=skipped)
    if number == DRAWS_TWO:
        return Phrase("Seat {seat} owes {count}.", seat=after.to_act, count=after.owed)
    if number == NAMES_A_CLAN:
        return Phrase("It names the {clan}.", clan=CLANS[after.clan or ""])
    return None


def exhibits(round: TemplarRound) -> Iterator[Exhibit]:
    if round.pile:
        held = [
            Phrase("{count} for seat {seat}", seat=s, count=n)
            for s, n in sorted(round.counts.items())
        ]
        note = Phrase(
            "Cards in hand: {held}. In the stock: {stock}. Reshuffles: {count}.",
            held=all_of(*held),
            stock=round.stock,
            count=round.reshuffles,
        )
        faces = [Face(card, pack="spanish") for card in round.pile]
        yield Exhibit(Phrase("The pile"), [Phrase("From the bottom up")], [[faces]], note)
