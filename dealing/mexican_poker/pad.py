"""Builds the pad of betting actions, each with the pad that would follow it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dealing.commands import Command
from dealing.fields import serialize
from dealing.game import Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.dispatch import apply, try_command
from dealing.mexican_poker.hand import BETTING, Hand
from dealing.mexican_poker.limits import to_call
from dealing.mexican_poker.offers import in_turn
from dealing.mexican_poker.prompt import prompt
from dealing.phrases import Money, Phrase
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
    is_raise = bool(hand.round.bet)

    def tap(label: Phrase, *asks: Ask, name: str = command.type) -> Tap:
        return Tap(name, "pad", label, [command_template(command, *needs)], seat, asks)

    def amount() -> Ask:
        return Ask("amount", "to", TO, min=hints["min"], max=hints["max"], step=hints["step"])

    match command:
        case c.Check():
            return [tap(Phrase("Check"))]
        case c.Call():
            return [tap(Phrase("Call {amount}", amount=Money(hints["amount"])))]
        case c.Bet(to=to):
            bet = Phrase("Bet {amount}", amount=Money(to))
            least = tap(Phrase("Raise to {amount}", amount=Money(to)) if is_raise else bet)
            other = [tap(Phrase("Other amount"), amount(), name="bet_other")] if hints else []
            return [least, *other]
        case c.AllIn() if needs:
            return [tap(Phrase("All-in"), amount())]
        case c.AllIn():
            all_in = tap(Phrase("All-in {amount}", amount=Money(hints["amount"])))
            return [replace(all_in, discreet_label=Phrase("All-in"))]
        case c.Fold():
            return [tap(Phrase("Fold"))]
    return [replace(tap(Phrase("Push the pot")), ends=True)]


def whole_round_taps(hand: Hand) -> Iterator[Tap]:
    """Yield one tap for "everybody checks" or "everybody calls", if that ends the betting."""
    if hand.phase != BETTING:
        return
    action = c.Call if to_call(hand, hand.seat_to_act) else c.Check
    draft, commands = hand.copy(), []
    try:
        while draft.phase == BETTING:
            commands.append(action(draft.seat_to_act.number))
            apply(draft, commands[-1])
    except Refusal:
        return
    if len(commands) > 1:
        name, label = _ROUNDS[action]
        yield Tap(name, "pad", label, serialize(commands))
