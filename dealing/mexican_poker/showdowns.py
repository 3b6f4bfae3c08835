"""Ranks the hands of a showdown, whether they were logged or are read off the table."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from dealing.cards import JOKER, Card
from dealing.fields import PositiveCents, Unreadable, parse
from dealing.game import Entrant
from dealing.mexican_poker import refusals, rule_book
from dealing.mexican_poker.commands import PickUp, ReadShowdown, SeatAsItLies
from dealing.mexican_poker.hand import LAST_STREET, SETTLING, Hand, new_hand
from dealing.mexican_poker.hand_names import best_seats, full_name, verdict
from dealing.mexican_poker.picking_up import pick_up
from dealing.mexican_poker.pots import awarded, contributions, uncalled
from dealing.mexican_poker.ranking import DECK, Strength, rank_hand
from dealing.mexican_poker.results import pot_keys, was_shown_down
from dealing.mexican_poker.rules import MexicanPokerRules
from dealing.phrases import Phrase
from dealing.refusals import Refusal
from dealing.ui.showdowns import Reading, Showdown, ShowdownHand, ShownHand

CARDS_IN_A_HAND = 5


class _Chip(msgspec.Struct):
    chip: PositiveCents = 100


def read_showdown(showdown: Showdown, given_rules: Mapping[str, Any]) -> Reading:
    try:
        any_stakes = {"structure": "no_limit", "small_bet": parse(given_rules, _Chip).chip}
        rules = parse({**any_stakes, **given_rules}, MexicanPokerRules)
    except Unreadable as error:
        raise error.within("rules") from None
    return _read(showdown, rules)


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
        return _read(Showdown(read.hands, pots=read.pots, button=hand.seats[-1].number), hand.rules)
    live = hand.live
    is_shown = hand.phase == SETTLING and len(live) > 1 and all(one.down is None for one in live)
    if not (is_shown or was_shown_down(hand)):
        return None
    return _compare([ShowdownHand(seat.number, seat.cards, seat.is_wild) for seat in live])


def shown_hands(hand: Hand) -> Mapping[int, ShownHand]:
    reading = reading_of(hand)
    return reading.hands if reading and len(reading.hands) > 1 else {}


def read_hand(cards: Sequence[Card], *, wild: bool) -> ShownHand:
    if not len(cards) == len(set(cards) & set(DECK)) == CARDS_IN_A_HAND:
        raise Unreadable(Phrase("A hand is five different cards of this game's deck"), "cards")
    strength = rank_hand(tuple(cards), wild=wild)
    return ShownHand(
        strength.kind.name, (strength.kind, *strength.ranks), cards, full_name(strength)
    )


def _read(showdown: Showdown, rules: MexicanPokerRules) -> Reading:
    if showdown.board:
        raise Unreadable(Phrase("This game has no board"), "board")
    if not showdown.hands:
        raise Unreadable(Phrase("Enter at least one hand"), "hands")
    for at, hand in enumerate(showdown.hands):
        try:
            _check_hand(hand, showdown.hands[:at])
        except Unreadable as error:
            raise error.within(f"hands[{at}]") from None
    reading = _compare(showdown.hands)
    if not (showdown.pots or any(hand.bet for hand in showdown.hands)):
        return reading
    table = _as_a_hand(showdown, rules)
    pots = [pot_keys(pot) for pot in awarded(table)]
    return reading._replace(pots=pots, uncalled=uncalled(contributions(table)))


def _check_hand(hand: ShowdownHand, earlier: Sequence[ShowdownHand]) -> None:
    read_hand(hand.cards, wild=hand.wild)
    if any(other.seat == hand.seat for other in earlier):
        raise Unreadable(Phrase("Names a seat twice"), "seat")
    if any(card in other.cards for other in earlier for card in hand.cards):
        raise Unreadable(Phrase("One card cannot be in two hands"), "cards")


def _compare(hands: Sequence[ShowdownHand]) -> Reading:
    """Return the reading of these hands, without any money."""
    strengths = _strengths(hands)
    winners = best_seats(strengths)
    other_way = _strengths([replace(hand, wild=not hand.wild) for hand in hands])
    rule = rule_book.RANKING if best_seats(other_way) == winners else rule_book.JOKER
    shown = {hand.seat: read_hand(hand.cards, wild=hand.wild) for hand in hands}
    notes = [_joker_note(hand) for hand in hands if JOKER in hand.cards]
    return Reading(winners, shown, verdict(strengths), rule, notes, (), {})


def _strengths(hands: Sequence[ShowdownHand]) -> dict[int, Strength]:
    return {hand.seat: rank_hand(hand.cards, wild=hand.wild) for hand in hands}


def _joker_note(hand: ShowdownHand) -> Phrase:
    if hand.wild:
        return Phrase("Seat {seat}'s joker came down, so it is any card.", seat=hand.seat)
    return Phrase(
        "Seat {seat}'s joker came up, so it is an ace, or completes a straight or a flush.",
        seat=hand.seat,
    )


def _as_a_hand(showdown: Showdown, rules: MexicanPokerRules) -> Hand:
    """Pick the showdown up as a hand, so that its pots are built as a logged hand's are."""
    if len(showdown.hands) < 2:
        raise Unreadable(Phrase("A pot is contested by two hands or more"), "hands")
    in_order = sorted(showdown.hands, key=lambda one: (one.seat <= showdown.button, one.seat))
    hand = new_hand(replace(rules, ante=0), [Entrant(one.seat) for one in in_order], None)
    # The betting is over, so calling every seat all-in leaves the amounts to decide the pots.
    seats = {one.seat: SeatAsItLies(one.cards, one.bet, True, one.wild) for one in in_order}
    try:
        pick_up(hand, PickUp(LAST_STREET, showdown.pots, seats, betting_over=True))
    except Refusal as refusal:
        raise Unreadable(refusal.sentence, "pots") from None
    return hand
