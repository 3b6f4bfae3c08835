"""Adds the joker, turning up and cards out of sequence to poker's second count."""

from collections.abc import Sequence

from dealing.findings import Json
from dealing.phrases import Phrase
from dealing.poker.audit import cards
from dealing.poker.audit.checks import Examination
from dealing.poker.audit.hand_values import FLUSH, FULL, STRAIGHT, STRAIGHT_FLUSH, HandValues
from dealing.poker.audit.player import Player
from dealing.poker.audit.tally import Tally

_SWAPPED = {FLUSH: FULL, FULL: FLUSH}


class MexicanValues(HandValues):
    """A flush beats a full house, and the joker is tried as every card that it may be."""

    def height(self, card: str) -> int:
        return super().height("A" if card == "Jk" else card)

    def five(self, hand: Sequence[str], *, wild: bool) -> list[int]:
        rest, values = [card for card in hand if card != "Jk"], []
        tried = [card for card in self.variant["deck"] if card != "Jk"]
        for stand_in in [[card] for card in tried] if "Jk" in hand else [[]]:
            kind, *ranks = super().five([*rest, *stand_in], wild=False)
            is_ace_or_natural = all(card[0] == "A" for card in stand_in)
            if wild or is_ace_or_natural or kind in (STRAIGHT, FLUSH, STRAIGHT_FLUSH):
                values.append([_SWAPPED.get(kind, kind), *ranks])
        return max(values)


class MexicanTally(Tally):
    values_type = MexicanValues

    def _count(self, entry: int, command: Json) -> None:
        match command["type"]:
            case "turn_up":
                self._turn_up(entry, self.players[command["seat"]], command)
            case "out_of_sequence":
                self._out_of_sequence(command)
            case _:
                super()._count(entry, command)

    def _turn_up(self, entry: int, player: Player, command: Json) -> None:
        if not self.short_of_cards():
            cards.begin_next_street(self)
        if self.street.has_a_card and self.rules.get("turn_up") != "in_turn":
            sentence = Phrase("Seat {seat} turned up after the first card.", seat=player.seat)
            self.add_fault("deal", entry, sentence)
        cards.reveal(self, entry, player, command)

    def _out_of_sequence(self, command: Json) -> None:
        number = command["street"]
        for player in self.live:
            if player.seat in (command.get("missed") or ()):
                self.kill(player)
        if number == 2:
            return
        if number > self.street.number:
            cards.begin_next_street(self)
        for seat, card in command["cards"].items():
            player = self.players[int(seat)]
            if player.dealt == number - 1:
                player.take_card(card)
            player.cards[number] = card
            player.down.discard(number)
        is_this_street = number == self.street.number
        if is_this_street:
            self.street.acted.clear()
            self.street.is_canceled = self.street.has_a_card = True
        refunded = [player for player in self.players.values() if player.bets[number]]
        for player in refunded:
            player.set_bet(number, 0)
        for player in refunded:
            player.all_in &= player.declared if is_this_street else self.stays_all_in(player)


class MexicanExamination(Examination):
    tally_type = MexicanTally
