"""Finds the kinds of move that are possible. Their cards are placeholders that would work."""

from collections.abc import Iterable, Iterator

from dealing.cards import Card
from dealing.cassino.commands import Build, Capture, Layout, Merge, Trail
from dealing.cassino.moves import must_not_trail
from dealing.cassino.round import DECK, HIGHEST_BUILD, CassinoRound, Pile, number_of
from dealing.game import Offer


def next_moves(round: CassinoRound) -> Iterator[Offer]:
    if (seat := round.to_act) is None:
        yield Offer(Layout(DECK[:4]), ("cards",), {"count": 4})
        return
    seen = set(round.seen)
    unseen = [card for card in DECK if card not in seen]
    capture = next(_captures(round, seat, unseen), None)
    build = next(_builds(round, seat, unseen), None)
    # A builder who gave up the card for the build may have no legal move, and play must go on.
    is_stuck = must_not_trail(round, seat) and not (capture or build)
    yield Offer(Trail(seat, unseen[0], as_played=is_stuck), ("card",))
    if capture:
        yield Offer(capture, ("card", "cards"))
    if build:
        yield Offer(build, ("card", "cards", "value"))
    singles = [pile for pile in round.table if pile.owner and not pile.is_multiple]
    if len(lowest := sorted(singles, key=lambda pile: pile.value)[:2]) == 2:
        yield Offer(Merge(seat, lowest[0].cards + lowest[1].cards), ("cards",))


def _captures(round: CassinoRound, seat: int, unseen: list[Card]) -> Iterator[Capture]:
    sums = _sums(pile for pile in round.table if not pile.owner)
    sums |= {pile.value: pile.cards for pile in round.table if pile.owner and not pile.just_merged}
    faces = {pile.cards[0][0]: pile.cards for pile in round.table if not pile.value}
    for card in unseen:
        if cards := sums.get(number_of(card)) or faces.get(card[0]):
            yield Capture(seat, card, cards)


def _builds(round: CassinoRound, seat: int, unseen: list[Card]) -> Iterator[Build]:
    sums = _sums(pile for pile in round.table if not pile.is_multiple)
    equals = sums | {pile.value: pile.cards for pile in round.table if pile.is_multiple}
    for card in filter(number_of, unseen):
        number = number_of(card)
        if number in equals:
            yield Build(seat, card, equals[number], number)
        for total, cards in sums.items():
            if number + total <= HIGHEST_BUILD:
                yield Build(seat, card, cards, number + total)


def _sums(piles: Iterable[Pile]) -> dict[int, tuple[Card, ...]]:
    """Return one way to make each sum up to ten from some of these piles."""
    found: dict[int, tuple[Card, ...]] = {0: ()}
    for pile in piles:
        more = {total + pile.value: cards + pile.cards for total, cards in found.items()}
        found = {total: cards for total, cards in more.items() if total <= HIGHEST_BUILD} | found
    return {total: cards for total, cards in found.items() if total}
