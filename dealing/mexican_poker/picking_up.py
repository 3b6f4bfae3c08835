"""Begins a hand's log from the table as it lies, or catches up a log that has fallen behind."""

from dealing.cards import JOKER, UNSEEN
from dealing.mexican_poker import refusals
from dealing.mexican_poker.cards import check_card
from dealing.mexican_poker.commands import CatchUp, PickUp, SeatAsItLies
from dealing.mexican_poker.dead_hands import check_cards_do_not_speak
from dealing.mexican_poker.hand import DEALING, FIRST_STREET, Hand, PickedUp, Pot, Round, Seat
from dealing.mexican_poker.ranking import ranks_of
from dealing.mexican_poker.resuming import resume_betting
from dealing.phrases import Money
from dealing.ui.showdowns import GatheredPot

_OUT = SeatAsItLies(out=True)


def pick_up(hand: Hand, command: PickUp) -> None:
    if hand.moves:
        raise refusals.ALREADY_LOGGED()
    _enter_the_table(hand, command)


def catch_up(hand: Hand, command: CatchUp) -> None:
    """Enter the table as it lies, without going back on anything that was logged."""
    if command.street < hand.street:
        raise refusals.STREET_WAS_LOGGED(street=hand.street)
    for seat in hand.live:
        lying = command.seats.get(seat.number, _OUT)
        if lying.out:
            check_cards_do_not_speak(hand, seat)
        elif not _agrees_with_the_log(seat, lying):
            hand.refuse_unless_as_played(command, refusals.OTHER_CARDS_LOGGED(seat=seat.number))
    _enter_the_table(hand, command)


def _agrees_with_the_log(seat: Seat, lying: SeatAsItLies) -> bool:
    has_same_joker = JOKER not in seat.board or seat.is_wild == lying.wild
    return has_same_joker and set(seat.board) <= set(lying.cards)


def _enter_the_table(hand: Hand, command: PickUp) -> None:
    live = [hand.live_seat(number) for number, lying in command.seats.items() if not lying.out]
    if not live:
        raise refusals.NOBODY_IS_IN()
    _enter_money(hand, command)
    for seat in hand.live:
        if seat not in live:
            hand.kill(seat)
    is_canceled = hand.round.canceled and command.street == hand.street
    hand.street, hand.phase, hand.to_act = command.street, DEALING, live[-1].number
    hand.earlier_bets = ((0,) * len(hand.seats),) * (hand.street - FIRST_STREET)
    hand.skipped_betting = False
    _enter_cards(hand, command)
    is_dealt = any(len(seat.cards) == hand.street for seat in live)
    hand.round = Round(dealt=is_dealt, canceled=is_canceled, shown=hand.round.shown)
    resume_betting(hand, command)


def _enter_cards(hand: Hand, command: PickUp) -> None:
    for seat in hand.live:
        seat.cards = ()
    hand.refresh_known_cards()
    for seat in hand.live:
        lying = command.seats[seat.number]
        cards, fewest = lying.cards, 0 if hand.street == FIRST_STREET else hand.street - 1
        if not fewest <= len(cards) <= hand.street:
            raise refusals.WRONG_CARD_COUNT(seat=seat.number, count=len(cards), street=hand.street)
        if cards.count(UNSEEN) > 1:
            raise refusals.TWO_DOWN_CARDS(seat=seat.number)
        for card in cards:
            hand.known = check_card(hand, seat, card, face_up=False)
        seat.cards, seat.down = cards, cards.index(UNSEEN) if UNSEEN in cards else None
        due_down = (UNSEEN, JOKER) if lying.wild else (UNSEEN,)
        seat.due_down = tuple(at for at, card in enumerate(cards) if card in due_down)
        seat.showing = ranks_of(seat.board)
    hand.moves += 1


def _enter_money(hand: Hand, command: PickUp) -> None:
    """Replace the hand's pots and bets. A stack stays counted only if no bet of it was missed."""
    for number, lying in command.seats.items():
        hand.seat(number)
        hand.check_whole_chips(lying.bet)
    for seat in hand.seats:
        lying = command.seats.get(seat.number, _OUT)
        still_in_front = min(seat.bet, lying.bet) if command.street == hand.street else 0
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
    hand.picked_up = PickedUp(command.street, pots, unseen)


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
