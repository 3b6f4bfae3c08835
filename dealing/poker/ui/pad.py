"""Builds the pad of betting actions, each with the pad that would follow it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dealing.commands import Command
from dealing.fields import MAX_CENTS, serialize
from dealing.game import Offer
from dealing.phrases import Money, Phrase
from dealing.poker import commands as c
from dealing.poker.engine.dispatch import apply, try_command
from dealing.poker.engine.hand import BETTING, Hand
from dealing.poker.engine.limits import pot_limit, to_call
from dealing.poker.engine.offers import in_turn
from dealing.poker.engine.prompt import prompt
from dealing.refusals import Refusal
from dealing.ui.taps import Ask, Screen, Tap, command_template

_TURNS_AHEAD = 2
TO = Phrase("Its total on this street")
_ROUNDS: dict[type[Command], tuple[str, Phrase]] = {
    c.Check: ("checked_round", Phrase("All check")),
    c.Call: ("called_round", Phrase("All call")),
}


def taps_with_lookahead(hand: Hand, offer: Offer, turns: int = _TURNS_AHEAD) -> list[Tap]:
    """Return an action's taps with the next `turns` pads, or none if it would be refused."""
    if (after := try_command(hand, offer.command)) is None:
        return []
    taps = action_taps(hand, offer)
    if turns and after.phase == BETTING and not offer.needs:
        pad = [tap for one in in_turn(after) for tap in taps_with_lookahead(after, one, turns - 1)]
        # Only the first tap gets the next pad, because another amount would lead to another pad.
        taps[0].then = Screen(prompt(after), after.to_act, (), [*pad, *whole_round_taps(after)])
    return taps


def action_taps(hand: Hand, offer: Offer) -> list[Tap]:
    """Return the pad's taps for an action, or for pushing the pot."""
    command, needs, hints = offer.command, offer.needs, dict[str, Any](offer.hints)
    seat = getattr(command, "seat", None)

    def tap(label: Phrase, *asks: Ask, name: str = command.type) -> Tap:
        return Tap(name, "pad", label, [command_template(command, *needs)], seat, asks)

    def amount() -> Ask:
        return Ask("amount", "to", TO, min=hints["min"], max=hints["max"], step=hints["step"])

    match command:
        case c.Check():
            return [tap(Phrase("Check"))]
        case c.Call():
            return [tap(Phrase("Call {amount}", amount=Money(hints["amount"])))]
        case c.BringIn():
            return [tap(Phrase("Bring-in {amount}", amount=Money(hints["amount"])))]
        case c.Bet(to=to):
            other = [tap(Phrase("Other amount"), amount(), name="bet_other")] if hints else []
            return [tap(_bet_label(hand, to)), *other, *_pot_taps(hand, command)]
        case c.AllIn() if needs:
            return [tap(Phrase("All-in"), amount())]
        case c.AllIn():
            all_in = tap(Phrase("All-in {amount}", amount=Money(hints["amount"])))
            return [replace(all_in, discreet_label=Phrase("All-in"))]
        case c.Fold():
            return [tap(Phrase("Fold"))]
    return [replace(tap(Phrase("Push the pot")), ends=True)]


def _bet_label(hand: Hand, to: int) -> Phrase:
    if not hand.round.bet:
        return Phrase("Bet {amount}", amount=Money(to))
    if hand.round.bet == hand.round.bring_in:
        return Phrase("Complete to {amount}", amount=Money(to))
    return Phrase("Raise to {amount}", amount=Money(to))


def _pot_taps(hand: Hand, least: c.Bet) -> Iterator[Tap]:
    """Yield the tap that bets the pot in pot-limit, unless that is the least bet or an all-in."""
    if hand.rules.structure == "pot_limit":
        seat = hand.seat(least.seat)
        pot = pot_limit(hand, seat)
        if least.to < pot < (seat.most or MAX_CENTS):
            commands = [command_template(c.Bet(seat.number, pot))]
            label = Phrase("Pot {amount}", amount=Money(pot))
            yield Tap("bet_pot", "pad", label, commands, seat.number)


def whole_round_taps(hand: Hand) -> Iterator[Tap]:
    """Yield one tap for "everybody checks" or "everybody calls", if that ends the betting."""
    if hand.phase != BETTING:
        return
    draft, commands = hand.copy(), []
    try:
        while draft.phase == BETTING:
            seat = draft.seat_to_act  # a big blind has nothing to call
            commands.append((c.Call if to_call(draft, seat) else c.Check)(seat.number))
            apply(draft, commands[-1])
    except Refusal:
        return
    if len(commands) > 1:
        name, label = _ROUNDS[type(commands[0])]
        yield Tap(name, "pad", label, serialize(commands))
