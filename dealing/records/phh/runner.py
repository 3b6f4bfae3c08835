"""Plays a PHH hand's actions as the engine's commands."""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any

from msgspec.structs import replace

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.hand_record import Record
from dealing.hand_runner import HandRunner, refusal_json
from dealing.poker import commands as c
from dealing.poker.engine.hand import BETTING, DEALING, SETTLING, SHOWDOWN, Hand
from dealing.poker.engine.pots import contributions, layered
from dealing.poker.engine.seat import Seat
from dealing.poker.refusals import CARD_REQUIRED
from dealing.records.phh.actions import Action, unknown_up_card
from dealing.records.phh.setup import parse_hand
from dealing.refusals import Refusal


class PhhRunner(HandRunner):
    """Runs one PHH hand to its end. Which command an action stands for depends on the state."""

    _draft: Hand

    def __init__(self, fields: Mapping[str, Any]) -> None:
        """Play the hand that has these fields, or raise `Unreadable`."""
        self._setup, actions = parse_hand(fields)
        super().__init__(self._setup)
        self._sent: list[tuple[Command, int]] = []
        """This holds each command, with the index of the action that it came from."""
        self._index = 0
        self._undealt: dict[int, list[tuple[Command, int]]] = {}
        """PHH gives a seat its cards at once, so they wait here, with their action's index."""
        self._shown: dict[int, tuple[tuple[Card, ...], int]] = {}
        """PHH shows an all-in hand before the last cards, so it waits here for the showdown."""
        self._tabled: set[int] = set()
        """These seats have shown all the cards that they had at the time."""
        dealt = self._deal_at_once(actions)
        for index, action in enumerate(actions[dealt:], start=dealt):
            self._index = index
            self._play(action)
        self._finish()

    @property
    def record(self) -> Record:
        return replace(self._setup, commands=[command for command, _ in self._sent])

    def replay_result(self) -> dict[str, Any]:
        """Return the result, in which each flag and refusal has the index of its PHH action."""
        result = self.result()
        result["refused"] = [refusal_json(*refused) for refused in self.refused]
        for item in (*result["flags"], *result["refused"]):
            item["index"] = self._sent[item["index"]][1]
        return result

    def _send(self, command: Command, index: int | None = None) -> None:
        self._sent.append((command, self._index if index is None else index))
        try:
            self.apply(command)
        except Refusal as refusal:
            self._record_refusal(refusal)

    def _deal_at_once(self, actions: list[Action]) -> int:
        """Send the usual first deal of a flop game as one command, and return its actions' count.

        Half of a hand's commands would otherwise be these cards.
        """
        hand = self._draft
        first, count = actions[: len(hand.seats)], hand.down_cards_due
        usual = [("dh", seat.number, hand.cards_due) for seat in hand.seats]
        if count < hand.cards_due or usual != [(a.verb, a.seat, len(a.cards)) for a in first]:
            return 0
        command = c.DealDown(tuple([action.cards[at] for at in range(count) for action in first]))
        try:
            self.apply(command)
        except Refusal:
            return 0  # card by card, the refusal will fall on the action that is wrong
        self._sent.append((command, 0))
        return len(first)

    def _play(self, action: Action) -> None:
        verb, number, _, commands = action
        if verb in ("dh", "db"):
            self._check_around()
        if verb == "dh":
            self._undealt.setdefault(number, []).extend(zip(commands, repeat(self._index)))
            while (due := self._draft.to_act) in self._undealt and self._draft.phase == DEALING:
                self._deal(due)
        elif verb:
            if self._undealt or self._draft.phase == DEALING:
                self._complete_the_deal()
            if verb == "db":
                for command in commands:
                    self._send(command)
            elif commands:
                self._bet(verb, self._draft.seats[number - 1], commands)
            else:
                self._show_or_muck(action)
        if self._shown:
            self._show_what_waits()

    def _check_around(self) -> None:
        """Check for each seat that is left to act and owes nothing, as PHH may leave those out."""
        while (hand := self._draft).phase == BETTING and hand.seat_to_act.bet == hand.round.bet:
            self._send(c.Check(hand.seat_to_act.number, as_played=True))

    def _show_what_waits(self) -> None:
        while self._shown and self._draft.phase == SHOWDOWN:
            number = next(iter(self._shown))
            self._show(number, *self._shown.pop(number))

    def _deal(self, number: int) -> None:
        command, index = (waiting := self._undealt[number]).pop(0)
        if not waiting:
            del self._undealt[number]
        self._send(command, index)
        if self.refused and self.refused[0][1].code == CARD_REQUIRED.code:
            raise unknown_up_card().within(f"actions[{index}]")

    def _complete_the_deal(self) -> None:
        """Deal unseen the down cards that the hand leaves out, and then try any spare cards."""
        while (hand := self._draft).is_down_card_due and not self._has_lone_bettor():
            if (number := hand.seat_to_act.number) in self._undealt:
                self._deal(number)
            else:
                self._send(c.Deal(number, UNSEEN))
        while self._undealt:
            due = self._draft.to_act
            self._deal(due if due in self._undealt else min(self._undealt))

    def _has_lone_bettor(self) -> bool:
        """Return whether the street's betting is over with at most one player who has chips."""
        hand = self._draft
        return (hand.phase == SHOWDOWN or hand.is_between_streets) and len(hand.able) < 2

    def _bet(self, verb: str, seat: Seat, commands: tuple[Command, ...]) -> None:
        hand = self._draft
        if hand.phase == BETTING or verb not in ("cc", "f") or not self._is_left_alone(seat):
            self._send(commands[-1] if seat.bet < hand.round.bet else commands[0])
        elif verb == "f":
            self._send(c.Mucked(seat.number))

    def _is_left_alone(self, seat: Seat) -> bool:
        """Return whether PHH may give a turn to this seat, although nobody can bet against it."""
        return seat.live and not seat.all_in and seat.acted_at is None and self._has_lone_bettor()

    def _show_or_muck(self, action: Action) -> None:
        seat = self._draft.seats[action.seat - 1]
        if not seat.live or self._draft.live_count == 1:
            return  # these cards decide nothing
        cards = seat.cards if action.verb == "-" else action.cards
        if not cards:
            self._send(c.Mucked(seat.number))
            return
        known = tuple(card for card in cards if card != UNSEEN)
        if len({*known, *seat.up_cards}) >= len(seat.cards):
            self._tabled.add(seat.number)
        earlier, _ = self._shown.get(seat.number, ((), 0))
        self._shown[seat.number] = (*dict.fromkeys(earlier + known),), self._index

    def _show(self, number: int, cards: Iterable[Card], index: int | None = None) -> None:
        for card in cards:
            seat = self._draft.seats[number - 1]
            if seat.live and card not in seat.up_cards:
                self._send(c.Show(number, card), index)

    def _finish(self) -> None:
        hand = self._draft
        if self._undealt and (hand.phase != DEALING or hand.is_between_streets):
            self._complete_the_deal()
        if self._shown and not self._draft.streets_left:
            self._check_around()
            self._show_what_waits()
        if self._draft.phase == SHOWDOWN and not self.refused:
            self._finish_the_showdown()
        if self._draft.phase == SETTLING:
            self._send(c.Push())

    def _finish_the_showdown(self) -> None:
        """Decide the hands that the actions leave face down, unless that would be a guess."""
        live = self._draft.live
        known = [seat for seat in live if UNSEEN not in seat.cards]
        is_left_out = not self._tabled and len(known) == len(live)
        for seat in known:
            if is_left_out or seat.number in self._tabled:
                self._show(seat.number, seat.down_cards)
        hand = self._draft
        unshown = {seat.number for seat in hand.live if seat.down}
        pots = layered(hand, contributions(hand))
        has_no_winner = any(len(p.contenders) > 1 and unshown >= {*p.contenders} for p in pots)
        if not (has_no_winner or unshown & self._tabled):
            for number in sorted(unshown):
                self._send(c.Mucked(number))
