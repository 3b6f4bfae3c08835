"""Ranks the hands of a showdown, whether they were logged or are read off the table."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from dealing.cards import Card
from dealing.fields import Unreadable
from dealing.game import Entrant
from dealing.phrases import Phrase
from dealing.poker import refusals, rule_book
from dealing.poker.commands import PickUp, ReadShowdown, SeatAsItLies
from dealing.poker.engine.forced_bets import new_hand
from dealing.poker.engine.hand import SETTLING, Hand
from dealing.poker.engine.picking_up import pick_up
from dealing.poker.engine.pots import awarded, contributions, uncalled
from dealing.poker.engine.results import pot_keys, was_shown_down
from dealing.poker.hand_names import best_seats, full_name, verdict
from dealing.poker.ranking import CARDS_IN_A_HAND, Best, Cards, Ranking, Strength
from dealing.poker.rules import PokerRules
from dealing.poker.variant import Variant
from dealing.refusals import Refusal
from dealing.ui.showdowns import Reading, Showdown, ShowdownHand, ShownHand


def keep_showdown(hand: Hand, command: ReadShowdown) -> None:
    if not (hand.settlement and hand.settlement.is_summary):
        raise refusals.NOT_A_SUMMARY()
    for one in command.hands:
        hand.seat(one.seat)
    hand.showdown = command if command.hands else None
    try:
        reading_of(hand)
    except Unreadable as error:
        raise refusals.BAD_SHOWDOWN(problem=error.words) from None


def reading_of(hand: Hand) -> Reading | None:
    """Return the reading of the hand's showdown, once every live hand is face up."""
    if read := hand.showdown:
        showdown = Showdown(read.hands, read.board, read.pots, hand.seats[-1].number)
        return read_showdown(hand.variant, hand.rules, showdown)
    live = hand.live
    is_shown = hand.phase == SETTLING and len(live) > 1 and not any(one.down for one in live)
    if not (is_shown or was_shown_down(hand)):
        return None
    hands = [ShowdownHand(seat.number, seat.cards, seat.is_wild) for seat in live]
    return _compare(hand.variant, hands, hand.board)


def shown_hands(hand: Hand) -> Mapping[int, ShownHand]:
    reading = reading_of(hand)
    return reading.hands if reading and len(reading.hands) > 1 else {}


def read_hand(variant: Variant, cards: Sequence[Card], *, wild: bool) -> ShownHand:
    """Rank the five cards that a hand plays."""
    if not _are_of_the_deck(variant, cards, CARDS_IN_A_HAND):
        raise Unreadable(Phrase("A hand is five different cards of this game's deck"), "cards")
    return _shown(Best(variant.rankings[0].rank(tuple(cards), wild=wild), tuple(cards)))


def read_showdown(variant: Variant, rules: PokerRules, showdown: Showdown) -> Reading:
    own_cards = _check_board(variant, showdown.board)
    if not showdown.hands:
        raise Unreadable(Phrase("Enter at least one hand"), "hands")
    for at, hand in enumerate(showdown.hands):
        try:
            _check_hand(variant, hand, own_cards)
            _check_against_the_table(hand, showdown.hands[:at], showdown.board)
        except Unreadable as error:
            raise error.within(f"hands[{at}]") from None
    reading = _compare(variant, showdown.hands, showdown.board)
    if not (showdown.pots or any(hand.bet for hand in showdown.hands)):
        return reading
    table = _as_a_hand(variant, rules, showdown)
    pots = [pot_keys(pot) for pot in awarded(table)]
    return reading._replace(pots=pots, uncalled=uncalled(contributions(table)))


def _are_of_the_deck(variant: Variant, cards: Sequence[Card], count: int) -> bool:
    return len(cards) == len(set(cards) & set(variant.deck.cards)) == count


def _check_board(variant: Variant, board: Cards) -> int:
    """Refuse a board that the last street cannot have. Return how many cards each seat has."""
    own_cards, shared = variant.hole_counts[-1], variant.board_counts[-1]
    if board and variant.has_community_card:
        own_cards, shared = variant.hole_counts[-2], 1
    if board and not shared:
        raise Unreadable(Phrase("This game has no board"), "board")
    if not _are_of_the_deck(variant, board, shared):
        problem = Phrase("The board is {count} different cards of this game's deck", count=shared)
        raise Unreadable(problem, "board")
    return own_cards


def _check_hand(variant: Variant, hand: ShowdownHand, count: int) -> None:
    if not _are_of_the_deck(variant, hand.cards, count):
        problem = Phrase("A hand is {count} different cards of this game's deck", count=count)
        raise Unreadable(problem, "cards")


def _check_against_the_table(
    hand: ShowdownHand, earlier: Sequence[ShowdownHand], board: Cards
) -> None:
    if any(other.seat == hand.seat for other in earlier):
        raise Unreadable(Phrase("Names a seat twice"), "seat")
    if any(card in other.cards for other in earlier for card in hand.cards):
        raise Unreadable(Phrase("One card cannot be in two hands"), "cards")
    if any(card in board for card in hand.cards):
        raise Unreadable(Phrase("One card cannot be in a hand and on the board"), "cards")


def _compare(variant: Variant, hands: Sequence[ShowdownHand], board: Cards) -> Reading:
    """Return the reading of these hands, without any money."""
    high, *low = variant.rankings
    highs = _best_hands(high, hands, board)
    rule, notes = high.explain(hands)
    winners, words = best_seats(_strengths(highs)), verdict(_strengths(highs))
    shown = {
        hand.seat: _shown(highs[hand.seat], _needs_the_board(high, hand, board, highs[hand.seat]))
        for hand in hands
    }
    reading = Reading(winners, shown, words, rule, notes, (), {})
    return _with_low(reading, _best_hands(low[0], hands, board)) if low else reading


def _with_low(reading: Reading, lows: Mapping[int, Best]) -> Reading:
    if not lows:
        return reading._replace(verdict=Phrase("{high}. No low", high=reading.verdict))
    strengths = _strengths(lows)
    return reading._replace(
        winners=sorted({*reading.winners, *best_seats(strengths)}),
        verdict=Phrase("High: {high}. Low: {low}", high=reading.verdict, low=verdict(strengths)),
        rule=rule_book.HIGH_LOW,
        lows={seat: _shown(best) for seat, best in lows.items()},
    )


def _best_hands(ranking: Ranking, hands: Sequence[ShowdownHand], board: Cards) -> dict[int, Best]:
    found = {hand.seat: ranking.best(hand.cards, board, hand.wild) for hand in hands}
    return {seat: best for seat, best in found.items() if best}


def _strengths(hands: Mapping[int, Best]) -> dict[int, Strength]:
    return {seat: best.strength for seat, best in hands.items()}


def _needs_the_board(high: Ranking, hand: ShowdownHand, board: Cards, best: Best) -> bool:
    with_two = (
        own + rest for own in combinations(hand.cards, 2) for rest in combinations(board, 3)
    )
    return len(board) > 3 and best.strength not in map(high.rank, with_two)


def _shown(best: Best, needs_the_board: bool = False) -> ShownHand:
    kind, name = best.strength.kind, full_name(best.strength)
    return ShownHand(kind, best.strength.order, best.cards, name, needs_the_board)


def _as_a_hand(variant: Variant, rules: PokerRules, showdown: Showdown) -> Hand:
    """Pick the showdown up as a hand, so that its pots are built as a logged hand's are."""
    if len(showdown.hands) < 2:
        raise Unreadable(Phrase("A pot is contested by two hands or more"), "hands")
    in_order = sorted(showdown.hands, key=lambda one: (one.seat <= showdown.button, one.seat))
    hand = new_hand(variant, rules, [Entrant(one.seat, ante=0) for one in in_order], None)
    # The betting is over, so calling every seat all-in leaves the amounts to decide the pots.
    seats = {one.seat: SeatAsItLies(one.cards, one.bet, True, one.wild) for one in in_order}
    last = variant.numbers[-1]
    try:
        pick_up(hand, PickUp(last, showdown.pots, seats, betting_over=True, board=showdown.board))
    except Refusal as refusal:
        raise Unreadable(refusal.sentence, "pots") from None
    return hand
