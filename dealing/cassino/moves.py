"""Each move, checked and made."""

from collections.abc import Sequence

from msgspec.structs import replace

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
from dealing.game import COMPLETE
from dealing.refusals import Refusal
from dealing.scored.game import Moves
from dealing.scored.round import check_cards


def layout(round: CassinoRound, command: Layout) -> CassinoRound:
    round = round.laid_out()
    check_cards(command.cards, DECK)
    return replace(round, layout=command.cards, table=tuple(map(loose, command.cards)))


def capture(round: CassinoRound, move: Capture) -> CassinoRound:
    round, seat = _begun(round, move, move.card), move.seat
    piles, rest = _picked_up(round, move.cards)
    if any(pile.just_merged and pile.owner == seat for pile in piles):
        round = round.unless_overridden(move, rule_book.JUST_BUILT(seat=seat))
    if refusal := _why_no_capture(move.card, piles):
        round = round.unless_overridden(move, refusal)
    taken = {**round.taken, seat: (*round.taken[seat], move.card, *move.cards)}
    sweeps = round.sweeps if rest else (*round.sweeps, seat)
    round = replace(round, table=rest, taken=taken, sweeps=sweeps, last_captor=seat)
    return _turn_over(round, seat, move.card)


def build(round: CassinoRound, move: Build) -> CassinoRound:
    round = _begun(round, move, move.card)
    piles, rest = _picked_up(round, move.cards)
    round, piles = _may_build(round, move, move.value), [*piles, loose(move.card)]
    if refusal := _why_no_build(piles, move.value):
        round = round.unless_overridden(move, refusal)
    is_multiple = sum(pile.value for pile in piles) > move.value
    made = Pile(_cards_of(piles), move.value, move.seat, is_multiple)
    round = replace(round, table=(*rest, made))
    return _turn_over(round, move.seat, move.card, Promise(move, move.value))


def merge(round: CassinoRound, move: Merge) -> CassinoRound:
    round = _begun(round, move)
    piles, rest = _picked_up(round, move.cards)
    if len(piles) < 2 or any(pile.owner is None or pile.is_multiple for pile in piles):
        round = round.unless_overridden(move, rule_book.NOT_SINGLE_BUILDS())
    round = _may_build(round, move, value := sum(pile.value for pile in piles))
    made = Pile(_cards_of(piles), value, move.seat, just_merged=True)
    return replace(round, table=(*rest, made), promises=(*round.promises, Promise(move, value)))


def trail(round: CassinoRound, move: Trail) -> CassinoRound:
    round = _begun(round, move, move.card)
    if must_not_trail(round, move.seat):
        round = round.unless_as_played(move, rule_book.MUST_NOT_TRAIL(seat=move.seat))
    return _turn_over(replace(round, table=(*round.table, loose(move.card))), move.seat, move.card)


MOVES: Moves = {Layout: layout, Capture: capture, Build: build, Merge: merge, Trail: trail}


def must_not_trail(round: CassinoRound, seat: int) -> bool:
    owned = [pile for pile in round.table if pile.owner == seat]
    return bool(owned) and round.held[seat] > 1 and not any(pile.just_merged for pile in owned)


def _begun(round: CassinoRound, move: PlayerMove, card: Card | None = None) -> CassinoRound:
    round = round.in_turn(move)
    if not round.held[move.seat]:
        raise rule_book.NO_CARDS(seat=move.seat)
    if card:
        check_cards([card], DECK)
        if card in round.seen:
            raise rule_book.SEEN_BEFORE(card=card.in_words)
    return round


def _picked_up(round: CassinoRound, cards: Sequence[Card]) -> tuple[list[Pile], tuple[Pile, ...]]:
    """The piles that these cards make up, and the rest of the table."""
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


def _may_build(round: CassinoRound, move: PlayerMove, value: int) -> CassinoRound:
    if round.held[move.seat] == 1:
        round = round.unless_overridden(move, rule_book.NO_CARD_LEFT(seat=move.seat))
    if not 1 <= value <= HIGHEST_BUILD:
        raise rule_book.OUT_OF_RANGE(value=value)
    return round


def _turn_over(round: CassinoRound, seat: int, card: Card, *promised: Promise) -> CassinoRound:
    held = {**round.held, seat: round.held[seat] - 1}
    kept = (seat, number_of(card))
    promises = [*(p for p in round.promises if (p.made_by.seat, p.value) != kept), *promised]
    for broken in [promise for promise in promises if not held[promise.made_by.seat]]:
        promises.remove(broken)
        round = round.flagged(broken.made_by, rule_book.WITHOUT_CARD(seat=seat, value=broken.value))
    table = tuple(p._replace(just_merged=False) if p.owner == seat else p for p in round.table)
    round = replace(round, held=held, table=table, promises=tuple(promises), plays=round.plays + 1)
    if round.plays == TURNS:
        return _played_out(round)
    if not any(held.values()):
        held = dict.fromkeys(held, HAND)
    # Whoever holds most is due, which also holds after a card that was played out of turn.
    return replace(round, held=held, to_act=max(round.order, key=held.__getitem__))


def _played_out(round: CassinoRound) -> CassinoRound:
    round, left = replace(round, phase=COMPLETE, to_act=None), _cards_of(round.table)
    if (seat := round.last_captor) is None:
        return round
    taken = {**round.taken, seat: (*round.taken[seat], *left)}
    return replace(round, table=(), taken=taken, left_over=left)
