"""Builds the taps that record irregularities. Each shows its consequence before it is sent."""

from collections.abc import Iterator
from typing import Any

from dealing.commands import Misdeal
from dealing.game import MISDEAL, Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker import rule_book
from dealing.mexican_poker.dispatch import hand_after
from dealing.mexican_poker.hand import FIRST_STREET, Hand
from dealing.mexican_poker.pots import awarded
from dealing.mexican_poker.prompt import prompt
from dealing.phrases import Money, Phrase
from dealing.refusals import Rule
from dealing.ui.taps import Ask, Choice, Tap, ask_for_reason, command_template

CARD = Ask("card", "card", Phrase("Which card?"))

_MUCKED, _FOUL = Phrase("Mucked hand"), Phrase("Foul the hand")
_DEALER_EXPOSED, _PLAYER_EXPOSED = Phrase("Dealer exposed a card"), Phrase("Player exposed a card")
_GESTURE, _FLASHED = Phrase("Gesture or short chips"), Phrase("Showed another player")
_MISDEAL = Phrase("Misdeal")
_ALL_GOES_BACK = Phrase("Bets, antes and the collection go back, and the button stays.")
_WHY_MISDEAL = ask_for_reason(
    Phrase("Cards dealt out of order"), Phrase("Wrong number of cards"), Phrase("A seat was missed")
)
_WHY_FOUL = ask_for_reason(
    Phrase("Wrong number of cards"),
    Phrase("Cards left the table"),
    Phrase("Mixed with other cards"),
)
_WHY_RETRIEVE = ask_for_reason(Phrase("The cards can be identified"), Phrase("Killed by mistake"))
_WHY_SEQUENCE = ask_for_reason(Phrase("Cards dealt out of order"), Phrase("A seat was missed"))
_GESTURE_ASKS = (
    Ask(
        "choice",
        "action",
        Phrase("Toward which action?"),
        [
            Choice(Phrase("Check"), {"action": "check"}),
            Choice(Phrase("Call"), {"action": "call"}),
            Choice(Phrase("Bet or raise"), {"action": "bet"}),
            Choice(Phrase("Fold"), {"action": "fold"}),
        ],
    ),
    Ask(
        "choice",
        "action_behind",
        Phrase("What followed?"),
        [
            Choice(Phrase("Somebody acted behind"), {"action_behind": True}),
            Choice(Phrase("Nobody acted behind"), {}),
            Choice(Phrase("Nobody acted, and they had missed a raise"), {"unaware_of_raise": True}),
        ],
    ),
)


def _note_tap(name: str, label: Phrase, rule: Rule) -> Tap:
    """Return a tap that only records a note, for a hand whose play is not logged."""
    note = {"type": "note", "text": label.render()}
    return Tap(name, "seat", label, [note], consequence=Phrase(rule.text))


UNLOGGED_TAPS = (
    _note_tap("mucked", _MUCKED, rule_book.DEAD_HANDS),
    _note_tap("dealer_exposed", _DEALER_EXPOSED, rule_book.DEALER_EXPOSED),
    _note_tap("player_exposed", _PLAYER_EXPOSED, rule_book.PLAYER_EXPOSED),
    _note_tap("indicated", _GESTURE, rule_book.GESTURES),
    _note_tap("flashed", _FLASHED, rule_book.SHOW_ONE),
    Tap(
        "misdeal",
        "hand",
        _MISDEAL,
        [{"type": "misdeal"}],
        asks=[_WHY_MISDEAL],
        consequence=_ALL_GOES_BACK,
        floor=True,
    ),
)


def irregular_taps(hand: Hand, offer: Offer, *, for_the_floor: bool = False) -> Iterator[Tap]:
    """Yield the taps for an offer if it records an irregularity, and otherwise nothing."""
    command, hints = offer.command, dict[str, Any](offer.hints)
    seat = getattr(command, "seat", None)

    def tap(label: Phrase, consequence: Phrase, *asks: Ask, name: str = command.type) -> Tap:
        commands = [command_template(command, *offer.needs)]
        place = "seat" if seat else "hand"
        return Tap(name, place, label, commands, seat, asks, consequence, command.floor_only)  # type: ignore[arg-type]

    def and_then(words: Phrase) -> Phrase:
        return Phrase("{words} {next}.", words=words, next=prompt(hand_after(hand, command)))

    dead = Phrase("Seat {seat}'s hand is dead, and its bets stay in the pot.", seat=seat)
    match command:
        case c.Mucked():
            yield tap(_MUCKED, and_then(dead))
        case c.Foul():
            yield tap(_FOUL, and_then(dead), _WHY_FOUL)
        case c.Retrieve():
            live = Phrase("Seat {seat}'s hand is live again.", seat=seat)
            yield tap(Phrase("Retrieve the hand"), and_then(live), _WHY_RETRIEVE)
        case c.DealerExposed():
            yield tap(_DEALER_EXPOSED, Phrase(rule_book.DEALER_EXPOSED.text), CARD)
        case c.PlayerExposed():
            yield tap(_PLAYER_EXPOSED, Phrase(rule_book.PLAYER_EXPOSED.text), CARD)
        case c.DeclareAllIn(seat=number):
            words = Phrase(
                "Seat {seat} is all-in for the {amount} that it has put in, and keeps its chips.",
                seat=seat,
                amount=Money(hand.seat(number).paid),
            )
            yield tap(Phrase("Declares all-in"), and_then(words))
        case c.Indicated():
            yield tap(_GESTURE, Phrase(rule_book.GESTURES.text), *_GESTURE_ASKS)
        case c.Flashed():
            yield tap(_FLASHED, Phrase(rule_book.SHOW_ONE.text))
        case c.DemandShow():
            words = Phrase("Show seat {seat}'s cards to the whole table.", seat=seat)
            yield tap(Phrase("Show one, show all"), words)
        case Misdeal():
            yield tap(_MISDEAL, _ALL_GOES_BACK, _WHY_MISDEAL)
        case c.OutOfSequence(street=street):
            label = Phrase("Out of sequence, street {street}", street=street)
            consequence, ask = _out_of_sequence(hand, command, hints)
            yield tap(label, consequence, ask, _WHY_SEQUENCE, name=f"{command.type}_{street}")
        case c.HoldPot():
            words = Phrase("Nobody is paid yet. Set the pot aside, and deal the next hand.")
            yield tap(
                Phrase("Hold the pot"), words, ask_for_reason(Phrase("Waiting for the camera"))
            )
        case c.CorrectCard() if for_the_floor:
            places = [
                Choice(Phrase("Card {number}", number=n), {"position": n})
                for n in range(1, hints["positions"] + 1)
            ]
            which = Ask("choice", "position", Phrase("Which of its cards?"), places)
            yield tap(Phrase("Correct a card"), Phrase(rule_book.CORRECTIONS.text), which, CARD)
        case c.Push():
            words = Phrase(
                "The {amount} is recorded as you paid it, and the audit flags the hand.",
                amount=Money(sum(pot.amount for pot in awarded(hand))),
            )
            ask = Ask("seat_amounts", "paid", Phrase("Who was paid?"), seats=sorted(hand.places))
            yield tap(Phrase("Pot paid otherwise"), words, ask, name="paid_otherwise")
            refused = Phrase(rule_book.RABBIT_HUNTING.text)
            yield Tap("rabbit_hunt", "hand", Phrase("Rabbit hunt"), [], consequence=refused)


def _out_of_sequence(
    hand: Hand, command: c.OutOfSequence, hints: dict[str, Any]
) -> tuple[Phrase, Ask]:
    if command.street > FIRST_STREET:
        ask = Ask("seat_cards", "cards", Phrase("Which card is whose?"), seats=hints["seats"])
        words = Phrase("The cards lie face up, this street's bets go back, and nobody bets on it.")
        return words, ask
    ask = Ask("seats", "missed", Phrase("Which seats were missed?"), seats=sorted(hand.places))
    if hand_after(hand, command).phase == MISDEAL:
        return Phrase("It is a misdeal. {words}", words=_ALL_GOES_BACK), ask
    return Phrase("Two players have acted, so the deal stands. The missed hands are fouled."), ask
