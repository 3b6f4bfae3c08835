"""Checks and applies each move of Cassino."""

from collections.abc import Sequence

from dealing.cards import Card
from dealing.cassino import rule_book
from dealing.cassino.commands import Build, Capture, Layout, Merge, Trail
from dealing.cassino.groups import fall_into_groups
from dealing.cassino.round import (
    DECK,
    HAND,
    HIGHEST_BUILD,
    TURNS,
    CassinoRound,
    Pile,
    Promise,
    loose,
    number_of,
)
from dealing.commands import PlayerMove
from dealing.frozen_dict import FrozenDict
from dealing.game import COMPLETE
from dealing.refusals import Refusal
from dealing.scored.game import Moves
from dealing.scored.round import check_cards


def layout(round: CassinoRound, command: Layout) -> None:
    round.begin_play()
    check_cards(command.cards, DECK)
    round.layout, round.table = command.cards, tuple(map(loose, command.cards))


def capture(round: CassinoRound, move: Capture) -> None:
    _check_move(round, move, move.card)
    seat = move.seat
    piles, rest = _split_table(round, move.cards)
    if any(pile.just_merged and pile.owner == seat for pile in piles):
        round.refuse_unless_overridden(move, rule_book.JUST_BUILT(seat=seat))
    if refusal := _why_no_capture(move.card, piles):
        round.refuse_unless_overridden(move, refusal)
    round.taken = round.taken.with_item(seat, (*round.taken[seat], move.card, *move.cards))
    if not rest:
        round.sweeps += (seat,)
    round.table, round.last_captor = rest, seat
    _end_turn(round, seat, move.card)


def build(round: CassinoRound, move: Build) -> None:
    _check_move(round, move, move.card)
    piles, rest = _split_table(round, move.cards)
    _check_may_build(round, move, move.value)
    piles.append(loose(move.card))
    if refusal := _why_no_build(piles, move.value):
        round.refuse_unless_overridden(move, refusal)
    is_multiple = sum(pile.value for pile in piles) > move.value
    new_build = Pile(_cards_of(piles), move.value, move.seat, is_multiple)
    round.table = (*rest, new_build)
    _end_turn(round, move.seat, move.card, Promise(move, move.value))


def merge(round: CassinoRound, move: Merge) -> None:
    _check_move(round, move)
    piles, rest = _split_table(round, move.cards)
    if len(piles) < 2 or any(pile.owner is None or pile.is_multiple for pile in piles):
        round.refuse_unless_overridden(move, rule_book.NOT_SINGLE_BUILDS())
    _check_may_build(round, move, value := sum(pile.value for pile in piles))
    new_build = Pile(_cards_of(piles), value, move.seat, just_merged=True)
    round.table = (*rest, new_build)
    round.promises += (Promise(move, value),)


def trail(round: CassinoRound, move: Trail) -> None:
    _check_move(round, move, move.card)
    if must_not_trail(round, move.seat):
        round.refuse_unless_as_played(move, rule_book.MUST_NOT_TRAIL(seat=move.seat))
    round.table += (loose(move.card),)
    _end_turn(round, move.seat, move.card)


def play_on_without(round: CassinoRound, seat: int) -> None:
    """Set the seat's cards aside. Its builds stay on the table for anybody to take."""
    round.dead_cards += round.held[seat]
    round.held = round.held.with_item(seat, 0)
    round.promises = tuple(one for one in round.promises if one.made_by.seat != seat)
    if len(round.live) == 1:
        _end_round(round)
    elif round.to_act is not None:
        _pass_the_turn(round)


MOVES: Moves = {Layout: layout, Capture: capture, Build: build, Merge: merge, Trail: trail}


def must_not_trail(round: CassinoRound, seat: int) -> bool:
    """Return whether the seat owns a build that forbids it to trail."""
    owned = [pile for pile in round.table if pile.owner == seat]
    return bool(owned) and round.held[seat] > 1 and not any(pile.just_merged for pile in owned)


def _check_move(round: CassinoRound, move: PlayerMove, card: Card | None = None) -> None:
    """Refuse a move out of turn, from an empty hand, or with a card that cannot be played."""
    round.check_turn(move)
    if not round.held[move.seat]:
        raise rule_book.NO_CARDS(seat=move.seat)
    if card:
        check_cards([card], DECK)
        if card in round.seen:
            raise rule_book.SEEN_BEFORE(card=card.in_words)


def _split_table(round: CassinoRound, cards: Sequence[Card]) -> tuple[list[Pile], tuple[Pile, ...]]:
    """Return the piles that these cards make up, and the rest of the table."""
    if not cards:
        raise rule_book.NOTHING_NAMED()
    check_cards(cards, DECK)
    lying, named = _cards_of(round.table), set(cards)
    for card in cards:
        if card not in lying:
            raise rule_book.NOT_ON_TABLE(card=card.in_words)
    piles = [pile for pile in round.table if not named.isdisjoint(pile.cards)]
    for pile in piles:
        if not named.issuperset(pile.cards):
            raise rule_book.SPLIT_BUILD(value=pile.value)
    return piles, tuple(pile for pile in round.table if pile not in piles)


def _cards_of(piles: Sequence[Pile]) -> tuple[Card, ...]:
    return tuple(card for pile in piles for card in pile.cards)


def _why_no_capture(card: Card, piles: Sequence[Pile]) -> Refusal | None:
    if not (value := number_of(card)):
        ranks = [taken[0] for taken in _cards_of(piles)]
        return None if ranks == [card[0]] else rule_book.ONE_OF_ITS_RANK()
    for pile in piles:
        if not pile.value:
            return rule_book.NO_NUMBER()
        if pile.owner and pile.value != value:
            return rule_book.OTHER_VALUE(value=pile.value)
    if not fall_into_groups([pile.value for pile in piles], value):
        return rule_book.NO_GROUPS(value=value)
    return None


def _why_no_build(piles: Sequence[Pile], value: int) -> Refusal | None:
    for pile in piles:
        if not pile.value:
            return rule_book.NO_NUMBER()
        if pile.is_multiple and pile.value != value:
            return rule_book.KEEPS_ITS_VALUE(value=pile.value)
    if not fall_into_groups([pile.value for pile in piles], value):
        return rule_book.NO_BUILD(value=value)
    return None


def _check_may_build(round: CassinoRound, move: PlayerMove, value: int) -> None:
    if round.held[move.seat] == 1:
        round.refuse_unless_overridden(move, rule_book.NO_CARD_LEFT(seat=move.seat))
    if not 1 <= value <= HIGHEST_BUILD:
        raise rule_book.OUT_OF_RANGE(value=value)


def _end_turn(round: CassinoRound, seat: int, card: Card, *promised: Promise) -> None:
    """Count the card as played, settle the builders' promises, and pass the turn."""
    round.held = held = round.held.with_item(seat, round.held[seat] - 1)
    fulfilled = (seat, number_of(card))
    promises = [*(p for p in round.promises if (p.made_by.seat, p.value) != fulfilled), *promised]
    for promise in promises:
        if not held[promise.made_by.seat]:
            round.flag(promise.made_by, rule_book.WITHOUT_CARD(seat=seat, value=promise.value))
    round.promises = tuple(promise for promise in promises if held[promise.made_by.seat])
    round.table = tuple(
        p._replace(just_merged=False) if p.owner == seat else p for p in round.table
    )
    round.plays += 1
    _pass_the_turn(round)


def _pass_the_turn(round: CassinoRound) -> None:
    if round.plays + round.dead_cards == TURNS:
        _end_round(round)
        return
    if not any(round.held.values()):
        # A seat that is out is still dealt its four, face down, so that the deals come out even.
        live = round.live
        round.held = FrozenDict({seat: HAND if seat in live else 0 for seat in round.held})
        round.dead_cards += HAND * (len(round.seats) - len(live))
    # Whoever holds the most cards is due, which is also true after a card played out of turn.
    round.to_act = max(round.order, key=round.held.__getitem__)


def _end_round(round: CassinoRound) -> None:
    """End the round, and give what is left on the table to the last seat that captured."""
    round.end(COMPLETE)
    if (seat := round.last_captor) is not None:
        round.left_over, round.table = _cards_of(round.table), ()
        round.taken = round.taken.with_item(seat, round.taken[seat] + round.left_over)
