"""Exports an ended hand as PHH, once it has checked that the text reads back as the same hand."""

from collections.abc import Mapping, Sequence
from typing import Any

from dealing.cards import UNSEEN
from dealing.commands import Command
from dealing.fields import Unreadable
from dealing.game import COMPLETE
from dealing.hand_record import Record
from dealing.hand_runner import HandRunner
from dealing.poker.engine.hand import SHOWDOWN, Hand
from dealing.poker.engine.pots import contributions, layered, uncalled
from dealing.poker.engine.seat import Seat
from dealing.poker.ranking import CARDS_IN_A_HAND
from dealing.poker.rules import PokerRules
from dealing.records.phh import refusals
from dealing.records.phh.action_writer import ActionWriter
from dealing.records.phh.amounts import to_units
from dealing.records.phh.files import Section
from dealing.records.phh.runner import PhhRunner
from dealing.records.phh.toml import decode_section, encode_fields
from dealing.records.phh.variants import VARIANTS
from dealing.refusals import Refusal

_CODES = {(one.game, one.structure, one.high_low): code for code, one in VARIANTS.items()}


def variant_code(record: Record) -> str | None:
    """Return PHH's code for the record's game, or None if it has none."""
    if not isinstance(rules := record.rules, PokerRules):
        return None
    return _CODES.get((record.game, rules.structure, getattr(rules, "high_low", False)))


def export_phh(record: Record, **about: str | int) -> str:
    """Return the text of a .phh file, or raise `Refusal`. `about` adds optional fields."""
    runner = HandRunner.from_record(record)
    if not (code := variant_code(record)):
        game = runner.game
        raise refusals.NO_SUCH_VARIANT(
            game=game.title_for(record.rules), stakes=game.describe(record.rules)
        )
    _check_ending(runner)
    states, commands = _history(runner)
    _check_cards(states[-1], states)
    try:
        return _write(code, states, commands, about)
    except Refusal:
        if any(state.round.is_short for state in states):  # that is why the betting differs
            raise refusals.SHORT_FORCED_BET() from None
        raise


def _write(
    code: str, states: list[Hand], commands: list[Command], about: Mapping[str, object]
) -> str:
    end = states[-1]
    stacks = {seat.place: _starting_stack(seat) for seat in end.seats}
    fields = {
        "variant": code,
        **_stakes(end),
        "starting_stacks": [to_units(stack, end.rules.chip) for stack in stacks.values()],
        "actions": ActionWriter(states, commands, stacks).actions,
        **about,
        **_seats_and_result(end, stacks),
    }
    text = encode_fields(fields)
    _check_reads_back(text, end)
    return text


def _history(runner: HandRunner) -> tuple[list[Any], list[Command]]:
    """Return the commands that stand, and the states before, between and after them."""
    steps = [*runner.standing()][::-1]
    assert steps[0].before
    return [step.state for step in (steps[0].before, *steps)], [step.command for step in steps]


def _check_ending(runner: HandRunner) -> None:
    result, hand = runner.result(), runner.state
    if not runner.has_ended:
        raise refusals.STILL_RUNNING()
    if hand.phase != COMPLETE:
        raise refusals.CALLED_OFF()
    if "summary" in result or "picked_up" in result:
        raise refusals.NOT_LOGGED()
    assert isinstance(hand, Hand)
    assert hand.settlement
    if "held" in result or "adjusted" in result or hand.settlement.paid_otherwise:
        raise refusals.PAID_OTHERWISE()


def _check_cards(end: Hand, states: Sequence[Hand]) -> None:
    """Refuse a hand that a PHH reader would deal or pay otherwise, for want of known cards."""
    known = {seat.number: sum(card != UNSEEN for card in seat.cards) for seat in end.seats}
    if end.board and not end.variant.board_counts[-1]:
        dealt_to = next(state.live for state in states if state.board)
        left = len(end.variant.deck.cards) - sum(known[seat.number] for seat in dealt_to)
        if left >= len(dealt_to):
            raise refusals.COMMUNITY_CARD()
    # Even the last hand at a showdown must make five cards from those that are known.
    had_showdown = any(state.phase == SHOWDOWN for state in states)
    least = end.variant.rankings[0].from_hole or CARDS_IN_A_HAND - len(end.board)
    for pot in layered(end, contributions(end)):
        for number in pot.contenders:
            if not end.seat(number).live or (had_showdown and known[number] < least):
                raise refusals.WINNER_NOT_SHOWN(seat=number)


def _starting_stack(seat: Seat) -> int | None:
    """Return what the seat could bet in the hand, which a recount or an all-in may have shown."""
    return seat.paid if seat.all_in else seat.stack_with(seat.paid)


def _stakes(hand: Hand) -> dict[str, object]:
    rules, (small, big) = hand.rules, hand.bet_sizes
    antes = [rules.ante if one.ante is None else one.ante for one in hand.entrants]
    is_trimmed = min(antes) == max(antes) > 0 and not any(one.dead for one in hand.entrants)
    by_seat = {"antes": [ante + one.dead for ante, one in zip(antes, hand.entrants, strict=True)]}
    sizes = {"small_bet": small, "big_bet": big} if rules.is_limit else {"min_bet": small}
    if hand.variant.forced_bets == "blinds":
        by_seat["blinds_or_straddles"] = [_blind(hand, seat) for seat in hand.seats]
    else:
        sizes = {"bring_in": rules.bring_in} | sizes
    order = -1 if len(hand.seats) == 2 else 1  # heads-up, the button's value comes first
    return {
        "ante_trimming_status": is_trimmed,
        **{name: [to_units(n, rules.chip) for n in by_seat[name][::order]] for name in by_seat},
        **{name: to_units(size, rules.chip) for name, size in sizes.items()},
    }


def _blind(hand: Hand, seat: Seat) -> int:
    """Return the seat's blind or straddle, or its post, which PHH writes as a negative blind."""
    is_post = seat.blind == hand.entrants[seat.place].post and seat.place != hand.last_blind
    return -seat.blind if is_post else seat.blind


def _seats_and_result(hand: Hand, stacks: Mapping[int, int | None]) -> dict[str, object]:
    assert hand.settlement
    chip, received = hand.rules.chip, hand.settlement.received
    fields: dict[str, object] = {"seats": [seat.number for seat in hand.seats]}
    if any(one.player for one in hand.entrants):
        fields["players"] = [one.player or "" for one in hand.entrants]
    fields["finishing_stacks"] = [
        to_units(stacks[s.place], chip) + to_units(received.get(s.number, 0) - s.paid, chip)
        for s in hand.seats
    ]
    if any(seat.fee for seat in hand.seats):
        fields["_seat_fees"] = [to_units(seat.fee, chip) for seat in hand.seats]
    if drop := hand.settlement.drop.total:
        fields["_drop"] = to_units(drop, chip)
    return fields


def _check_reads_back(text: str, end: Hand) -> None:
    try:
        again = PhhRunner(decode_section(Section(1, text)))
    except Unreadable:
        raise refusals.READS_DIFFERENTLY() from None
    hand = again.state
    assert isinstance(hand, Hand)
    for index, flag in again.flags():
        if flag.code == "not_your_turn":
            place = getattr(again.record.commands[index], "seat", 1) - 1
            raise refusals.OUT_OF_TURN(seat=end.seats[place].number)
    if again.refused or not again.has_ended or _money(hand) != _money(end):
        raise refusals.READS_DIFFERENTLY()


def _money(hand: Hand) -> object:
    """Return what each seat lost to the pots, and who contends for each pot, all by place."""
    paid = contributions(hand)
    back, pots = uncalled(paid), layered(hand, paid)
    return (
        [(seat.live, seat.paid - back.get(seat.number, 0)) for seat in hand.seats],
        [(pot.amount, [hand.places[number] for number in pot.contenders]) for pot in pots],
    )
