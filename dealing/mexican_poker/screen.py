"""Builds the tablet's screen: the card grid, the seats' cards, the pad and the irregularities."""

from collections.abc import Iterator

from dealing.commands import Command
from dealing.game import Offer
from dealing.mexican_poker import commands as c
from dealing.mexican_poker.dispatch import try_command
from dealing.mexican_poker.down_cards import allowed, due_down
from dealing.mexican_poker.hand import DEALING, SHOWDOWN, Hand
from dealing.mexican_poker.irregular_taps import irregular_taps
from dealing.mexican_poker.offers import spare_card
from dealing.mexican_poker.pad import TO, action_taps, taps_with_lookahead, whole_round_taps
from dealing.mexican_poker.prompt import is_asked_up_or_down, prompt
from dealing.mexican_poker.questions import CARD, STRAY_CARD, WHY_STRAY
from dealing.mexican_poker.stacks import awaits_ruling_on_chips
from dealing.mexican_poker.stub import required_ending
from dealing.mexican_poker.turn import showing_order
from dealing.phrases import Phrase, seats_named
from dealing.ui.taps import Ask, Screen, Tap, command_template

_ACTIONS = (c.Check, c.Call, c.Bet, c.AllIn, c.Fold)
_SAME_IN_EVERY_HAND = (c.CardCommand, c.Indicated, c.Flashed)

# These taps depend only on the type of command and the seat, so each is built only once.
_tap_cache: dict[tuple[type[Command], int], list[Tap]] = {}

OFFLINE_TAPS = (
    Tap("check", "seat", Phrase("Check"), [{"type": "check"}]),
    Tap("call", "seat", Phrase("Call"), [{"type": "call"}]),
    Tap("bet", "seat", Phrase("Bet or raise"), [{"type": "bet"}], asks=[Ask("amount", "to", TO)]),
    Tap(
        "all_in",
        "seat",
        Phrase("All-in"),
        [{"type": "all_in"}],
        asks=[Ask("amount", "to", TO, if_uncounted=True)],
    ),
    Tap("fold", "seat", Phrase("Fold"), [{"type": "fold"}]),
    Tap("turn_up", "seat", Phrase("Turn up"), [{"type": "turn_up"}], asks=[CARD]),
    Tap("correct_card", "card", Phrase("Correct a card"), [{"type": "replace_card"}], asks=[CARD]),
    Tap(
        "stray_card",
        "seat",
        Phrase("Card that does not play"),
        [{"type": "stray_card"}],
        asks=[WHY_STRAY, STRAY_CARD],
    ),
    Tap("deal", "grid", Phrase("Up card"), [{"type": "deal"}], asks=[CARD]),
    Tap("push", "hand", Phrase("Push the pot"), [{"type": "push"}], ends=True),
)


def screen(hand: Hand) -> Screen:
    deals, ahead = due_down(hand)
    down = [deal.seat for deal in deals]
    words, taps = _prompt(down, ahead), [*_grid(deals, ahead)]
    if warning := _warning(hand):
        words = Phrase("{warning} {next}", warning=warning, next=words)
        for first_card in taps[:1]:  # while the grid is shown, its next tap's label is the prompt
            first_card.label = words
    for state, offer in allowed(hand):
        taps += _taps(state, offer)
    taps += whole_round_taps(ahead)
    for tap in taps:
        if tap.place == "pad":
            tap.down = down
    seen = [card for s in hand.seats for card in (*s.board, *dict(s.missed_cards).values())]
    return Screen(words, ahead.to_act, [*seen, *hand.out_of_play], taps)


def _warning(hand: Hand) -> Phrase | None:
    """Return what the dealer must do before the next move, if anything."""
    if hand.settlement:
        return None
    if any(required_ending(hand, stray.why) for stray in hand.strays):
        return Phrase("CALL THE FLOOR: a second stray card.")
    if any(awaits_ruling_on_chips(hand, seat) for seat in hand.seats):
        return Phrase("CALL THE FLOOR: chips were found.")
    return Phrase("SHORT STUB: scramble in the burn cards.") if hand.needs_burns_scrambled else None


def _taps(hand: Hand, offer: Offer) -> list[Tap]:
    command = offer.command
    if isinstance(command, _SAME_IN_EVERY_HAND):
        if (key := (type(command), command.seat)) not in _tap_cache:
            _tap_cache[key] = [*_card_taps(offer), *irregular_taps(hand, offer)]
        return _tap_cache[key]
    if isinstance(command, _ACTIONS):
        return taps_with_lookahead(hand, offer) if command.seat == hand.to_act else []
    pushing = action_taps(hand, offer) if isinstance(command, c.Push) else []
    return [*pushing, *irregular_taps(hand, offer)]


def _prompt(down: list[int], ahead: Hand) -> Phrase:
    if not down:
        return prompt(ahead)
    seats = Phrase("all") if len(down) == len(ahead.live) else seats_named(*down)
    if ahead.phase == DEALING and not is_asked_up_or_down(ahead):
        return Phrase("Deal {seats} DOWN, then seat {seat} UP", seats=seats, seat=ahead.to_act)
    return Phrase("Deal {seats} DOWN. {next}", seats=seats, next=prompt(ahead))


def _grid(deals: list[c.Deal], hand: Hand) -> Iterator[Tap]:
    """Yield the taps for this street's up cards, or for the cards to show.

    Their order does not depend on which cards come, so the tablet can have them all in advance.
    """
    street = _street_to_deal(hand)
    while hand.phase == DEALING and _street_to_deal(hand) == street:
        seat, down = hand.seat_to_act.number, [deal.seat for deal in deals]
        deal = c.Deal(seat, spare_card(hand))
        yield Tap(
            "deal", "grid", _prompt(down, hand), [command_template(deal, "card")], seat, down=down
        )
        if (after := try_command(hand, deal)) is None:
            return  # every card of the deck has been seen
        deals, hand = due_down(after)
        if hand.phase != DEALING:
            return
    for waiting in showing_order(hand) if hand.phase == SHOWDOWN else ():
        seat, down = waiting.number, [deal.seat for deal in deals]
        label = _prompt(down, hand) if down else Phrase("Seat {seat} to show", seat=seat)
        yield Tap("show", "grid", label, [{"type": "show", "seat": seat}], seat, down=down)
        deals = []


def _street_to_deal(hand: Hand) -> int:
    return hand.street + 1 if hand.is_between_streets else hand.street


def _card_taps(offer: Offer) -> Iterator[Tap]:
    command, commands = offer.command, [command_template(offer.command, *offer.needs)]
    match command:
        case c.CorrectCard(seat=seat):
            label = Phrase("Mend seat {seat}'s card: touch the right one", seat=seat)
            yield Tap(command.type, "card", label, commands, seat)
        case c.TurnUp(seat=seat):
            label = Phrase("Seat {seat} turns up: touch the card", seat=seat)
            yield Tap(command.type, "down_card", label, commands, seat)
        case c.Show(seat=seat):
            label = Phrase("Seat {seat} shows: touch the card", seat=seat)
            yield Tap(command.type, "down_card", label, commands, seat)
