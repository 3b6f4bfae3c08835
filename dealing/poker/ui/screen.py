"""Builds the tablet's screen: the card grid, the seats' cards, the pad and the irregularities."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealing.game import Offer
from dealing.phrases import Money, Phrase, seats_named
from dealing.poker import commands as c
from dealing.poker.engine.cards import spare_card
from dealing.poker.engine.dispatch import commands_of, try_command
from dealing.poker.engine.down_cards import allowed, due_down
from dealing.poker.engine.forced_bets import usual_straddle
from dealing.poker.engine.hand import DEALING, SHOWDOWN, Hand
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.prompt import prompt, question_before_the_card
from dealing.poker.engine.stacks import awaits_ruling_on_chips
from dealing.poker.engine.stub import has_two_exposed_cards, required_ending
from dealing.poker.engine.turn import showing_order
from dealing.poker.ui.irregular_taps import irregular_taps
from dealing.poker.ui.pad import TO, action_taps, taps_with_lookahead, whole_round_taps
from dealing.poker.ui.questions import CARD, STRAY_CARD, WHY_STRAY
from dealing.poker.variant import Variant
from dealing.ui.taps import Ask, Screen, Tap, command_template

_ACTIONS = (c.Check, c.Call, c.BringIn, c.Bet, c.AllIn, c.Fold)
_TO = Ask("amount", "to", TO)
_OFFLINE_ACTIONS = (
    Tap("check", "seat", Phrase("Check"), [{"type": "check"}]),
    Tap("call", "seat", Phrase("Call"), [{"type": "call"}]),
    Tap("bring_in", "seat", Phrase("Bring-in"), [{"type": "bring_in"}]),
    Tap("straddle", "seat", Phrase("Straddle"), [{"type": "straddle"}]),
    Tap("bet", "seat", Phrase("Bet or raise"), [{"type": "bet"}], asks=[_TO]),
    Tap(
        "all_in",
        "seat",
        Phrase("All-in"),
        [{"type": "all_in"}],
        asks=[replace(_TO, if_uncounted=True)],
    ),
    Tap("fold", "seat", Phrase("Fold"), [{"type": "fold"}]),
)
_OFFLINE_CARDS = (
    Tap("correct_card", "card", Phrase("Correct a card"), [{"type": "replace_card"}], asks=[CARD]),
    Tap(
        "stray_card",
        "seat",
        Phrase("Card that does not play"),
        [{"type": "stray_card"}],
        asks=[WHY_STRAY, STRAY_CARD],
    ),
    Tap("deal", "grid", Phrase("Up card"), [{"type": "deal"}], asks=[CARD]),
    Tap("deal_board", "grid", Phrase("Board card"), [{"type": "deal_board"}], asks=[CARD]),
    Tap("push", "hand", Phrase("Push the pot"), [{"type": "push"}], ends=True),
)


def offline_taps(variant: Variant) -> list[Tap]:
    """Return the taps that need no rules, for the commands that this variant takes."""
    taken = {kind.__struct_config__.tag for kind in commands_of(variant)}
    own = (tap for kind in variant.own_commands for tap in kind.offline_taps)
    taps = (*_OFFLINE_ACTIONS, *own, *_OFFLINE_CARDS)
    return [tap for tap in taps if tap.commands[0]["type"] in taken]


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
    seen = [card for s in hand.seats for card in (*s.up_cards, *dict(s.missed_cards).values())]
    return Screen(words, ahead.to_act, [*seen, *hand.board, *hand.out_of_play], taps)


def _warning(hand: Hand) -> Phrase | None:
    """Return what the dealer must do before the next move, if anything."""
    if hand.settlement:
        return None
    if any(required_ending(hand, stray.why) for stray in hand.strays):
        return Phrase("CALL THE FLOOR: a second stray card.")
    if has_two_exposed_cards(hand):
        return Phrase("CALL THE FLOOR: a second exposed card.")
    if any(awaits_ruling_on_chips(hand, seat) for seat in hand.seats):
        return Phrase("CALL THE FLOOR: chips were found.")
    if hand.replaced and not (hand.street or hand.round.actions):
        return Phrase("Replace the exposed card.")
    return Phrase("SHORT STUB: scramble in the burn cards.") if hand.needs_burns_scrambled else None


def _taps(hand: Hand, offer: Offer) -> list[Tap]:
    command = offer.command
    if isinstance(command, OwnCommand):
        return list(command.taps(hand, offer))
    if isinstance(command, c.Straddle):
        label = Phrase("Straddle {amount}", amount=Money(usual_straddle(hand)))
        return [Tap(command.type, "seat", label, [command_template(command)], command.seat)]
    if isinstance(command, _ACTIONS):
        return taps_with_lookahead(hand, offer) if command.seat == hand.to_act else []
    pushing = action_taps(hand, offer) if isinstance(command, c.Push) else []
    return [*pushing, *_card_taps(offer), *irregular_taps(hand, offer)]


def _prompt(down: list[int], ahead: Hand) -> Phrase:
    if not down:
        return prompt(ahead)
    numbers = list(dict.fromkeys(down))
    seats = Phrase("all") if len(numbers) == len(ahead.live) else seats_named(*numbers)
    if ahead.phase == DEALING and ahead.to_act and not question_before_the_card(ahead):
        return Phrase("Deal {seats} DOWN, then seat {seat} UP", seats=seats, seat=ahead.to_act)
    return Phrase("Deal {seats} DOWN. {next}", seats=seats, next=prompt(ahead))


def _grid(deals: list[c.Deal], hand: Hand) -> Iterator[Tap]:
    """Yield the taps for this street's up cards, or for the cards to show.

    Their order does not depend on which cards come, so the tablet can have them all in advance.
    """
    street = _street_to_deal(hand)
    while hand.phase == DEALING and _street_to_deal(hand) == street:
        seat, down, card = hand.to_act, [deal.seat for deal in deals], spare_card(hand)
        deal = c.Deal(seat, card) if seat else c.DealBoard(card)
        commands = [command_template(deal, "card")]
        yield Tap(deal.type, "grid", _prompt(down, hand), commands, seat, down=down)
        if (after := try_command(hand, deal)) is None:
            return  # every card of the deck has been seen
        deals, hand = due_down(after)
        if hand.phase != DEALING:
            return
    waiting = showing_order(hand) if hand.phase == SHOWDOWN else ()
    for seat in (one.number for one in waiting for _ in one.down):
        down = [deal.seat for deal in deals]
        label = _prompt(down, hand) if down else Phrase("Seat {seat} to show", seat=seat)
        yield Tap("show", "grid", label, [{"type": "show", "seat": seat}], seat, down=down)
        deals = []


def _street_to_deal(hand: Hand) -> int:
    return hand.street + 1 if hand.is_between_streets else hand.street


def _card_taps(offer: Offer) -> Iterator[Tap]:
    """Yield the tap that a touch on a seat's card begins, if the offer has one."""
    match command := offer.command:
        case c.CorrectCard(seat=seat):
            label = Phrase("Mend seat {seat}'s card: touch the right one", seat=seat)
            yield Tap(command.type, "card", label, [command_template(command, *offer.needs)], seat)
        case c.Show(seat=seat):
            label = Phrase("Seat {seat} shows: touch the card", seat=seat)
            yield Tap(command.type, "down_card", label, [command_template(command, "card")], seat)
