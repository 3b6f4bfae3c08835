"""Checks and applies each move of Knights Templar."""

from collections.abc import Iterator

from dealing.game import COMPLETE
from dealing.knights_templar import rule_book
from dealing.knights_templar.cards import CLANS
from dealing.knights_templar.commands import Draw, Layout, Play
from dealing.knights_templar.round import DRAWS_TWO, NAMES_A_CLAN, RUNS, SKIPS, TemplarRound
from dealing.refusals import Refusal
from dealing.scored.game import Moves
from dealing.scored.round import check_cards


def layout(round: TemplarRound, command: Layout) -> None:
    round.begin_play()
    check_cards(command.cards, round.pack)
    round.pile, round.clan = command.cards, command.cards[0].clan
    round.stock -= 1


def play(round: TemplarRound, move: Play) -> None:
    round.check_turn(move)
    seat, last = move.seat, move.cards[-1]
    check_cards(move.cards, round.pack)
    for card in move.cards:
        if card in round.pile:
            raise rule_book.IN_THE_PILE(card=card.in_words)
    if (left := round.counts[seat] - len(move.cards)) < 0:
        raise rule_book.NOT_ENOUGH_CARDS(seat=seat, count=round.counts[seat])
    for refusal in faults(round, move):
        round.refuse_unless_overridden(move, refusal)
    names_a_clan = last.number == NAMES_A_CLAN
    if names_a_clan and left and move.clan is None:
        raise rule_book.CLAN_REQUIRED()
    round.pile += move.cards
    round.clan = move.clan if names_a_clan and move.clan else last.clan
    round.counts = round.counts.with_item(seat, left)
    round.plays += 1
    if not left:
        round.owed = 0
        round.end(COMPLETE)
        return
    if last.number == DRAWS_TWO:
        round.owed += 2
    elif seat == round.to_act:
        round.owed = 0
    due = _due_after(round, seat)
    round.to_act = round.left_of(due) if last.number == SKIPS else due


def draw(round: TemplarRound, move: Draw) -> None:
    round.check_turn(move)
    seat, wanted = move.seat, 1
    if seat == round.to_act:
        wanted, round.owed = round.due_to_draw, 0
    if round.stock < wanted and len(round.pile) > 1:
        round.stock += len(round.pile) - 1
        round.pile = round.pile[-1:]
        round.reshuffles += 1
    drawn = min(wanted, round.stock)
    round.stock -= drawn
    round.counts = round.counts.with_item(seat, round.counts[seat] + drawn)
    round.to_act = _due_after(round, seat)
    round.plays += 1


def play_on_without(round: TemplarRound, seat: int) -> None:
    if len(round.live) == 1:
        round.end(COMPLETE)
    elif seat == round.to_act:
        round.to_act, round.owed = round.left_of(seat), 0  # a debt leaves with its player


MOVES: Moves = {Layout: layout, Play: play, Draw: draw}


def faults(round: TemplarRound, move: Play) -> Iterator[Refusal]:
    """Yield each rule of matching that the play breaks. The floor can let these stand."""
    (first, *rest), top = move.cards, round.pile[-1]
    if rest and (first.number != RUNS or any(card.clan != first.clan for card in rest)):
        yield rule_book.BAD_RUN()
    if round.owed:
        if first.number != DRAWS_TWO:
            yield rule_book.MUST_ANSWER_TWO(seat=round.to_act, count=round.owed)
    elif first.clan != round.clan and first.number != top.number:
        clan = CLANS[round.clan or top.clan]
        yield rule_book.DOES_NOT_MATCH(clan=clan, number=top.number, card=first.in_words)


def _due_after(round: TemplarRound, seat: int) -> int:
    """Return the seat that is due after this one has moved. A move out of turn changes nothing."""
    due = round.to_act
    return round.left_of(seat) if due is None or due == seat else due
