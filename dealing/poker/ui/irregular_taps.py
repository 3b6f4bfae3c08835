"""Builds the taps that record irregularities. Each shows its consequence before it is sent."""

from collections.abc import Iterator
from typing import Any

from dealing.commands import Abandoned, Foul, Misdeal
from dealing.game import Offer
from dealing.phrases import Money, Phrase
from dealing.poker import commands as c
from dealing.poker import rule_book
from dealing.poker.engine.cards import remedy_for_exposure
from dealing.poker.engine.dead_hands import plays_without_its_player
from dealing.poker.engine.dispatch import hand_after
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.limits import to_call
from dealing.poker.engine.misdeals import why_no_misdeal
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.pots import awarded
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.stub import cards_stand
from dealing.poker.ui import questions
from dealing.poker.ui.ruling_kinds import KINDS, STRAY_KINDS, ruling_kind
from dealing.poker.variant import Variant
from dealing.ui.ruling_options import Kind
from dealing.ui.taps import Ask, Choice, Place, Tap, ask_for_reason, command_template

_NOTED_AT_A_SEAT = (
    *(c.Mucked, c.DealerExposed, c.PlayerExposed, c.Indicated, c.Flashed),
    *(c.StringRaise, c.LargeChip, Abandoned),
)
ALL_GOES_BACK = Phrase("Bets, antes and the collection go back, and the button stays.")


def unlogged_taps(variant: Variant) -> Iterator[Tap]:
    """Yield the taps for a hand whose play is not logged. All but a misdeal only make a note."""

    def note_tap(name: str, place: Place, kind: Kind) -> Tap:
        note = {"type": "note", "text": kind.title.render()}
        return Tap(name, place, kind.title, [note], consequence=_rule_text(kind, variant))

    for command in _NOTED_AT_A_SEAT:
        yield note_tap(str(command.__struct_config__.tag), "seat", KINDS[command])
    yield Tap(
        "misdeal",
        "hand",
        KINDS[Misdeal].title,
        [{"type": "misdeal"}],
        asks=[questions.WHY_MISDEAL],
        consequence=ALL_GOES_BACK,
        floor=True,
    )
    for why, kind in STRAY_KINDS.items():
        yield note_tap(f"stray_card_{why}", "hand", kind)
    yield note_tap("wrong_button", "hand", KINDS[c.WrongButton])
    yield note_tap("burn_error", "hand", KINDS[c.BurnError])


def irregular_taps(hand: Hand, offer: Offer, *, for_the_floor: bool = False) -> Iterator[Tap]:
    """Yield the taps for an offer if it records an irregularity, and otherwise nothing."""
    command, hints = offer.command, dict[str, Any](offer.hints)
    seat, kind = getattr(command, "seat", None), ruling_kind(command)

    def tap(label: Phrase, consequence: Phrase, *asks: Ask, name: str = command.type) -> Tap:
        commands = [command_template(command, *offer.needs)]
        place = "seat" if seat else "hand"
        return Tap(name, place, label, commands, seat, asks, consequence, command.floor_only)  # type: ignore[arg-type]

    def and_then(words: Phrase) -> Phrase:
        return Phrase("{words} {next}.", words=words, next=prompt(hand_after(hand, command)))

    dead = Phrase("Seat {seat}'s hand is dead, and its bets stay in the pot.", seat=seat)
    match command:
        case OwnCommand() if command.kind:
            yield from command.taps(hand, offer)
        case c.Mucked():
            yield tap(kind.title, and_then(dead))
        case Abandoned(seat=number) if plays_without_its_player(hand, hand.seat(number)):
            yield tap(kind.title, Phrase("Seat {seat}'s hand still plays.", seat=seat))
        case Abandoned():
            yield tap(kind.title, dead)
        case Foul():
            yield tap(Phrase("Foul the hand"), and_then(dead), questions.WHY_FOUL)
        case c.Retrieve():
            live = Phrase("Seat {seat}'s hand is live again.", seat=seat)
            yield tap(Phrase("Retrieve the hand"), and_then(live), questions.WHY_RETRIEVE)
        case c.DealerExposed() if remedy_for_exposure(hand) == "plays_down":
            yield tap(kind.title, Phrase("The card plays on as a down card."), questions.CARD)
        case c.DealerExposed() | c.PlayerExposed():
            yield tap(kind.title, _rule_text(kind, hand.variant), questions.CARD)
        case c.StringRaise(seat=number) | c.LargeChip(seat=number):
            owed = Money(to_call(hand, hand.seat(number)))
            yield tap(kind.title, Phrase("It is a call of {amount}.", amount=owed))
        case c.StrayCard(why=why):
            words = _rule_text(kind, hand.variant)
            if why == "boxed" and hand.count_strays("boxed"):
                words = Phrase("This is the second boxed card. Call the floor to void the hand.")
            # The desk also lists the ruling on a stray card that is recorded already.
            label = Phrase("Record: {error}", error=kind.title) if for_the_floor else kind.title
            yield tap(label, words, questions.STRAY_CARD, name=f"{command.type}_{why}")
        case c.WrongButton():
            words = Phrase("The deal stands. Correct the button for the next hand.")
            if not why_no_misdeal(hand):
                words = Phrase("It is a misdeal. {words}", words=ALL_GOES_BACK)
            yield tap(kind.title, words, questions.WHY_BUTTON)
        case c.BurnError(burned=burned) if hand.street:
            label = Phrase("Two cards burned") if burned else Phrase("No card burned")
            words = Phrase("Move this street's cards to the right seats, and enter them again.")
            if hand.this_street.board:
                words = Phrase("Put the right cards on the board, and enter them again.")
            if cards_stand(hand):
                words = Phrase("The cards stand.")
            yield tap(label, words, questions.WHY_BURN, name=f"{command.type}_{burned}")
        case c.FoundChips(played=True):
            words = Phrase("The chips go into the pot, and are matched. Nobody bets again.")
            yield tap(Phrase("Found chips play"), words, questions.WHY_FOUND, name="chips_play")
        case c.FoundChips():
            label, words = Phrase("Found chips do not play"), Phrase("The player keeps the chips.")
            yield tap(label, words, questions.WHY_FOUND, name="chips_do_not_play")
        case c.DeclareAllIn(seat=number):
            words = Phrase(
                "Seat {seat} is all-in for the {amount} that it has put in, and keeps its chips.",
                seat=seat,
                amount=Money(hand.seat(number).paid),
            )
            yield tap(Phrase("Declares all-in"), and_then(words))
        case c.Indicated():
            yield tap(kind.title, _rule_text(kind, hand.variant), *questions.GESTURE_ASKS)
        case c.Flashed():
            yield tap(kind.title, _rule_text(kind, hand.variant))
        case c.DemandShow():
            words = Phrase("Show seat {seat}'s cards to the whole table.", seat=seat)
            yield tap(Phrase("Show one, show all"), words)
        case Misdeal():
            yield tap(kind.title, ALL_GOES_BACK, questions.WHY_MISDEAL)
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
            yield tap(kind.title, _rule_text(kind, hand.variant), which, questions.CARD)
        case c.Push():
            words = Phrase(
                "The {amount} is recorded as you paid it, and the audit flags the hand.",
                amount=Money(sum(pot.amount for pot in awarded(hand))),
            )
            ask = Ask("seat_amounts", "paid", Phrase("Who was paid?"), seats=sorted(hand.places))
            yield tap(Phrase("Pot paid otherwise"), words, ask, name="paid_otherwise")
            refused = Phrase(rule_book.RABBIT_HUNTING.text)
            yield Tap("rabbit_hunt", "hand", Phrase("Rabbit hunt"), [], consequence=refused)


def _rule_text(kind: Kind, variant: Variant) -> Phrase:
    return Phrase(variant.worded(kind.rule).text)
