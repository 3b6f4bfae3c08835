"""Each move, checked and made."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealing.game import COMPLETE
from dealing.knights_templar import rule_book
from dealing.knights_templar.cards import CLANS
from dealing.knights_templar.commands import Draw, Layout, Play
from dealing.knights_templar.round import DRAWS_TWO, NAMES_A_CLAN, RUNS, SKIPS, TemplarRound
from dealing.refusals import Refusal
from dealing.scored.game import Moves
from dealing.scored.round import check_cards


def layout(round: TemplarRound, command: Layout) -> TemplarRound:
    round = round.laid_out()
    check_cards(command.cards, round.pack)
    return replace(round, pile=command.cards, clan=command.cards[0].clan, stock=round.stock - 1)


def play(round: TemplarRound, move: Play) -> TemplarRound:
    round, seat, last = round.in_turn(move), move.seat, move.cards[-1]
    check_cards(move.cards, round.pack)
    for card in move.cards:
        if card in round.pile:
            raise rule_book.IN_THE_PILE(card=card.in_words)
    if (left := round.counts[seat] - len(move.cards)) < 0:
        raise rule_book.NOT_ENOUGH_CARDS(seat=seat, count=round.counts[seat])
    for refusal in faults(round, move):
        round = round.unless_overridden(move, refusal)
    names_a_clan = last.number == NAMES_A_CLAN
    if names_a_clan and left and move.clan is None:
        raise rule_book.CLAN_REQUIRED()
    round = replace(
        round,
        pile=(*round.pile, *move.cards),
        clan=move.clan if names_a_clan and move.clan else last.clan,
        counts={**round.counts, seat: left},
        plays=round.plays + 1,
    )
    if not left:
        return replace(round, phase=COMPLETE, to_act=None, owed=0)
    due = _due_after(round, seat)
    if last.number == DRAWS_TWO:
        return replace(round, to_act=due, owed=round.owed + 2)
    owed = 0 if seat == round.to_act else round.owed
    return replace(round, to_act=round.left_of(due) if last.number == SKIPS else due, owed=owed)


def draw(round: TemplarRound, move: Draw) -> TemplarRound:
    round, seat = round.in_turn(move), move.seat
    wanted, owed = (round.due_to_draw, 0) if seat == round.to_act else (1, round.owed)
    if round.stock < wanted and len(round.pile) > 1:
        stock = round.stock + len(round.pile) - 1
        round = replace(round, stock=stock, pile=round.pile[-1:], reshuffles=round.reshuffles + 1)
    drawn = min(wanted, round.stock)
    return replace(
        round,
        stock=round.stock - drawn,
        counts={**round.counts, seat: round.counts[seat] + drawn},
        owed=owed,
        to_act=_due_after(round, seat),
        plays=round.plays + 1,
    )


MOVES: Moves = {Layout: layout, Play: play, Draw: draw}


def faults(round: TemplarRound, move: Play) -> Iterator[Refusal]:
    """What makes a play illegal, although its cards could be where it says."""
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
    """After a move out of turn, the seat that was due still is."""
    due = round.to_act
    return round.left_of(seat) if due is None or due == seat else due
