"""Begins a hand's log from the table as it lies, or catches up a log that has fallen behind."""

from dealing.cards import JOKER, UNSEEN
from dealing.phrases import Money
from dealing.poker import refusals
from dealing.poker.commands import CatchUp, PickUp, SeatAsItLies
from dealing.poker.engine.cards import check_card
from dealing.poker.engine.dead_hands import check_cards_do_not_speak
from dealing.poker.engine.forced_bets import post_blinds, take_back_blinds
from dealing.poker.engine.hand import DEALING, Hand, PickedUp, Pot, Round
from dealing.poker.engine.resuming import resume_betting
from dealing.poker.engine.seat import Seat
from dealing.poker.ranking import ranks_of
from dealing.ui.showdowns import GatheredPot

_OUT = SeatAsItLies(out=True)


def pick_up(hand: Hand, command: PickUp) -> None:
    if hand.moves:
        raise refusals.ALREADY_LOGGED()
    # Nobody saw the blinds go in, and at a one-touch table the button may not be where it is kept.
    take_back_blinds(hand)
    _enter_the_table(hand, command)


def catch_up(hand: Hand, command: CatchUp) -> None:
    """Enter the table as it lies, without going back on anything that was logged."""
    if command.street < hand.street_number:
        raise refusals.STREET_WAS_LOGGED(street=hand.this_street.name)
    if not set(hand.board) <= set(command.board):
        hand.refuse_unless_as_played(command, refusals.OTHER_BOARD_LOGGED())
    for seat in hand.live:
        lying = command.seats.get(seat.number, _OUT)
        if lying.out:
            check_cards_do_not_speak(hand, seat)
        elif not _agrees_with_the_log(seat, lying):
            hand.refuse_unless_as_played(command, refusals.OTHER_CARDS_LOGGED(seat=seat.number))
    _enter_the_table(hand, command)


def _agrees_with_the_log(seat: Seat, lying: SeatAsItLies) -> bool:
    has_same_joker = JOKER not in seat.up_cards or seat.is_wild == lying.wild
    return has_same_joker and set(seat.up_cards) <= set(lying.cards)


def _enter_the_table(hand: Hand, command: PickUp) -> None:
    if command.street not in (numbers := hand.variant.numbers):
        raise refusals.NO_SUCH_STREET(first=numbers[0], last=numbers[-1])
    live = [hand.live_seat(number) for number, lying in command.seats.items() if not lying.out]
    if not live:
        raise refusals.NOBODY_IS_IN()
    _enter_money(hand, command)
    for seat in hand.live:
        if seat not in live:
            hand.kill(seat)
    canceled = hand.round.canceled if command.street == hand.street_number else None
    hand.street, hand.phase, hand.to_act = numbers.index(command.street), DEALING, live[-1].number
    hand.streets_left = numbers[-1] - command.street
    hand.earlier_bets = ((0,) * len(hand.seats),) * hand.street
    hand.skipped_betting = False
    _enter_cards(hand, command)
    is_dealt = any(len(seat.cards) == hand.cards_due for seat in live)
    hand.round = Round(dealt=is_dealt, canceled=canceled, shown=hand.round.shown)
    if hand.this_street.opening == "after_blinds" and _is_before_the_blinds(command):
        if out := next((seat for seat in hand.seats if seat.blind and not seat.live), None):
            hand.refuse_unless_as_played(command, refusals.BLIND_IS_OUT(seat=out.number))
        post_blinds(hand)
    else:
        resume_betting(hand, command)


def _is_before_the_blinds(command: PickUp) -> bool:
    return not (command.betting_over or any(lying.bet for lying in command.seats.values()))


def _enter_cards(hand: Hand, command: PickUp) -> None:
    variant, street = hand.variant, hand.street
    hand.cards_due, hand.board_due = variant.hole_counts[street], variant.board_counts[street]
    fewest, least_board = (0, *variant.hole_counts)[street], (0, *variant.board_counts)[street]
    if command.board and variant.has_community_card and not hand.streets_left:
        hand.cards_due, hand.board_due = fewest, 1
    for seat in hand.live:
        seat.cards = ()
    if variant.short_stub == "discards" and not hand.streets_left:
        hand.return_the_discards()  # nobody logged whether they were needed
    hand.board = ()
    hand.refresh_known_cards()
    for seat in hand.live:
        lying = command.seats[seat.number]
        if not fewest <= (count := len(lying.cards)) <= hand.cards_due:
            name = hand.this_street.name
            raise refusals.WRONG_CARD_COUNT(seat=seat.number, count=count, street=name)
        _enter_seat(hand, seat, lying)
    if not least_board <= len(command.board) <= hand.board_due:
        raise refusals.WRONG_BOARD_COUNT(count=len(command.board), street=hand.this_street.name)
    for card in command.board:
        hand.known = check_card(hand, None, card, face_up=True)
    hand.board = command.board
    hand.moves += 1


def _enter_seat(hand: Hand, seat: Seat, lying: SeatAsItLies) -> None:
    cards = lying.cards
    if cards.count(UNSEEN) > hand.down_cards_due:
        raise refusals.TOO_MANY_DOWN_CARDS(seat=seat.number)
    for card in cards:
        hand.known = check_card(hand, seat, card, face_up=False)
    due_down = (UNSEEN, JOKER) if lying.wild else (UNSEEN,)
    seat.cards, seat.down = cards, tuple(at for at, card in enumerate(cards) if card == UNSEEN)
    seat.due_down = tuple(at for at, card in enumerate(cards) if card in due_down)
    seat.showing = ranks_of(seat.up_cards)


def _enter_money(hand: Hand, command: PickUp) -> None:
    """Replace the hand's pots and bets. A stack stays counted only if no bet of it was missed."""
    for number, lying in command.seats.items():
        hand.seat(number)
        hand.check_whole_chips(lying.bet)
    for seat in hand.seats:
        lying = command.seats.get(seat.number, _OUT)
        still_in_front = min(seat.bet, lying.bet) if command.street == hand.street_number else 0
        seat.gathered, seat.bet = seat.paid - still_in_front, still_in_front
        seat.acted_at, seat.held_to, seat.may_declare = None, None, False
    pots = tuple(_pot(hand, command, pot) for pot in command.pots)
    unseen_before = hand.picked_up.unseen if hand.picked_up else 0
    known = sum(seat.gathered for seat in hand.seats)
    unseen = sum(pot.amount for pot in pots) - known
    if unseen < unseen_before:
        too_small = refusals.POTS_TOO_SMALL(amount=Money(known + unseen_before))
        hand.refuse_unless_as_played(command, too_small)
    for seat in hand.seats:
        lying = command.seats.get(seat.number, _OUT)
        if (seat.live and unseen != unseen_before) or not _fits_the_stack(seat, lying):
            seat.stack = None
        seat.all_in |= lying.all_in
        seat.put_in(lying.bet - seat.bet)
    hand.gathered, hand.picked_up = pots, PickedUp(command.street, unseen)


def _fits_the_stack(seat: Seat, lying: SeatAsItLies) -> bool:
    if seat.most is None or seat.declared:
        return not lying.bet
    return lying.bet == seat.most if lying.all_in else lying.bet <= seat.most


def _pot(hand: Hand, command: PickUp, pot: GatheredPot) -> Pot:
    hand.check_whole_chips(pot.amount)
    live = {number: lying for number, lying in command.seats.items() if not lying.out}
    out = [hand.seat(number).number for number in pot.seats if number not in live]
    if out and len(pot.seats) > 1:
        raise refusals.NOT_IN_THAT_POT(seat=out[0])
    shut_out = [number for number in live if pot.seats and number not in pot.seats]
    for number in shut_out:
        if not (live[number].all_in or hand.seat(number).all_in):
            raise refusals.IN_EVERY_POT(seat=number)
    if out:  # everybody in this side pot has folded, and it goes to the last of them
        return Pot(pot.amount, pot.seats)
    return Pot(pot.amount, tuple(s.number for s in hand.seats if s.number not in shut_out))
