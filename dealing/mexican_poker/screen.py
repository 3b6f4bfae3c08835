"""The taps of ordinary play: cards on the grid and actions on the pad."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from dealing.commands import Command
from dealing.game import Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.down_cards import allowed, due_down
from dealing.mexican_poker.hand import BETTING, DEALING, SHOWDOWN, Hand
from dealing.mexican_poker.irregular_taps import CARD, irregular_taps
from dealing.mexican_poker.offers import in_turn, spare_card
from dealing.mexican_poker.prompt import prompt
from dealing.mexican_poker.referee import accepts, apply
from dealing.taps import Ask, Choice, Screen, Tap, template
from dealing.words import Money, Phrase, seats_named

_TURNS_AHEAD = 2
_POSITION = Ask(
    "choice",
    "position",
    Phrase("Which of its cards?"),
    [Choice(Phrase("{number}", number=n), {"position": n}) for n in range(1, 6)],
)
_TO = Phrase("Its total on this street")

PLAIN_TAPS = (
    Tap("check", "seat", Phrase("Check"), [{"type": "check"}]),
    Tap("call", "seat", Phrase("Call"), [{"type": "call"}]),
    Tap("bet", "seat", Phrase("Bet or raise"), [{"type": "bet"}], asks=[Ask("amount", "to", _TO)]),
    Tap(
        "all_in",
        "seat",
        Phrase("All-in"),
        [{"type": "all_in"}],
        asks=[Ask("amount", "to", _TO, if_uncounted=True)],
    ),
    Tap("fold", "seat", Phrase("Fold"), [{"type": "fold"}]),
    Tap("turn_up", "seat", Phrase("Turn up"), [{"type": "turn_up"}], asks=[CARD]),
    Tap(
        "correct_card",
        "seat",
        Phrase("Correct a card"),
        [{"type": "correct_card"}],
        asks=[_POSITION, CARD],
    ),
    Tap("deal", "grid", Phrase("Up card"), [{"type": "deal"}], asks=[CARD]),
    Tap("push", "hand", Phrase("Push the pot"), [{"type": "push"}], ends=True),
)


def screen(hand: Hand) -> Screen:
    deals, ahead = due_down(hand)
    down = [deal.seat for deal in deals]
    taps = [*_grid(hand)]
    for state, offer in allowed(hand):
        taps += [*_routine(state, offer), *irregular_taps(state, offer)]
    taps += _rounds(ahead)
    for tap in taps:
        if tap.place == "pad":
            tap.down = down
    _look_ahead(ahead, taps, _TURNS_AHEAD)
    seen = [card for seat in hand.seats for card in (*seat.board, *dict(seat.strays).values())]
    return Screen(_prompt(down, ahead), ahead.to_act, seen, taps)


def _look_ahead(hand: Hand, taps: list[Tap], turns: int) -> None:
    if hand.phase != BETTING or not turns:
        return
    actions = {str(template(offer.command)): offer.command for offer in in_turn(hand)}
    for tap in taps:
        action = actions.get(str(*tap.commands)) if len(tap.commands) == 1 else None
        if tap.place == "pad" and action and (after := apply(hand, action)).phase == BETTING:
            offered = (offer for offer in in_turn(after) if accepts(after, offer.command))
            following = [
                *(one for offer in offered for one in _routine(after, offer)),
                *_rounds(after),
            ]
            tap.then = Screen(prompt(after), after.to_act, (), following)
            _look_ahead(after, following, turns - 1)


def _prompt(down: list[int], ahead: Hand) -> Phrase:
    if not down:
        return prompt(ahead)
    seats = Phrase("all") if len(down) == len(ahead.live) else seats_named(*down)
    if ahead.phase == DEALING:
        return Phrase("Deal {seats} DOWN, then seat {seat} UP", seats=seats, seat=ahead.to_act)
    return Phrase("Deal {seats} DOWN. {next}", seats=seats, next=prompt(ahead))


def _grid(hand: Hand) -> Iterator[Tap]:
    """The up cards of this deal, or the cards to show. Their order does not depend on them."""
    deals, hand = due_down(hand)
    street = hand.street + hand.is_between_streets
    while hand.phase == DEALING and hand.street + hand.is_between_streets == street:
        seat, down = hand.seats[hand.queue[0]].number, [deal.seat for deal in deals]
        deal = c.Deal(seat, spare_card(hand))
        yield Tap("deal", "grid", _prompt(down, hand), [template(deal, "card")], seat, down=down)
        deals, hand = due_down(apply(hand, deal))
        if hand.phase != DEALING:
            return
    for place in hand.queue if hand.phase == SHOWDOWN else ():
        seat, down = hand.seats[place].number, [deal.seat for deal in deals]
        label = _prompt(down, hand) if down else Phrase("Seat {seat} to show", seat=seat)
        yield Tap("show", "grid", label, [{"type": "show", "seat": seat}], seat, down=down)
        deals = []


def _routine(hand: Hand, offer: Offer) -> Iterator[Tap]:
    command, hints = offer.command, dict[str, Any](offer.hints)
    seat = getattr(command, "seat", None)

    def on_pad(label: Phrase, *asks: Ask, name: str = command.type) -> Tap:
        return Tap(name, "pad", label, [template(command, *offer.needs)], seat, asks)

    def amount() -> Ask:
        return Ask("amount", "to", _TO, min=hints["min"], max=hints["max"], step=hints["step"])

    match command:
        case c.Check():
            yield on_pad(Phrase("Check"))
        case c.Call():
            yield on_pad(Phrase("Call {amount}", amount=Money(hints["amount"])))
        case c.Bet(to=to):
            if hand.round.bet:
                yield on_pad(Phrase("Raise to {amount}", amount=Money(to)))
            else:
                yield on_pad(Phrase("Bet {amount}", amount=Money(to)))
            if hints:
                yield on_pad(Phrase("Other amount"), amount(), name="bet_other")
        case c.AllIn() if offer.needs:
            yield on_pad(Phrase("All-in"), amount())
        case c.AllIn():
            yield on_pad(Phrase("All-in {amount}", amount=Money(hints["amount"])))
        case c.Fold() if seat == hand.to_act:
            yield on_pad(Phrase("Fold"))
        case c.Push():
            yield replace(on_pad(Phrase("Push the pot")), ends=True)
        case c.TurnUp() | c.Show() | c.CorrectCard():
            yield _on_a_card(command, offer)


def _on_a_card(command: c.CardCommand, offer: Offer) -> Tap:
    commands, seat = [template(command, *offer.needs)], command.seat
    if isinstance(command, c.CorrectCard):
        label = Phrase("Mend seat {seat}'s card: touch the right one", seat=seat)
        return Tap(command.type, "card", label, commands, seat)
    if isinstance(command, c.TurnUp):
        label = Phrase("Seat {seat} turns up: touch the card", seat=seat)
    else:
        label = Phrase("Seat {seat} shows: touch the card", seat=seat)
    return Tap(command.type, "down_card", label, commands, seat)


def _rounds(start: Hand) -> Iterator[Tap]:
    """Everybody who is still to act does the same."""
    for name, action, label in (
        ("checked_round", c.Check, Phrase("Checked round")),
        ("called_round", c.Call, Phrase("Called round")),
    ):
        hand, commands = start, list[Command]()
        while hand.phase == BETTING and accepts(hand, command := action(hand.to_act or 0)):
            commands.append(command)
            hand = apply(hand, command)
        if len(commands) > 1 and hand.phase != BETTING:
            yield Tap(name, "pad", label, [template(command) for command in commands])
