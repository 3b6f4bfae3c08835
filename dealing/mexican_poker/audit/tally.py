"""Counts each seat's cards and chips a second time, from the stored commands."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from dealing.findings import Entered, Fault, Json, in_button_order
from dealing.mexican_poker.audit import picking_up
from dealing.mexican_poker.audit.hand_values import height
from dealing.mexican_poker.audit.payout import Layer
from dealing.mexican_poker.audit.player import Player
from dealing.phrases import Phrase

CALLS = ("call", "string_raise", "large_chip")
ACTIONS = ("check", *CALLS, "bet", "all_in", "fold")
_DECK_SIZE = 41
_SECOND_STRAY_CARD = {
    "boxed": Phrase("A second boxed card calls the hand off."),
    "extra": Phrase("A second extra card calls the hand off."),
}


class Street(Struct):
    """Holds what has happened on one street."""

    number: int
    acted: set[Player] = set()
    actions: int = 0
    """This counts the actions apart from the opening bet."""
    has_a_card: bool = False
    cut_short: bool = False
    """Somebody bet before second street was fully dealt."""
    out_of_sequence: bool = False
    follows_no_betting: bool = False
    """Nobody acted on the street before this one, because the players were all-in."""


class Tally:
    """Follows a hand's standing commands, and collects the faults that it finds in them."""

    def __init__(self, setup: Json, standing: Entered, bought: Mapping[int, int] = {}) -> None:
        self.rules, self.bought = setup["rules"], bought
        self.players = {one["seat"]: Player(one, self.rules) for one in in_button_order(setup)}
        self.street = Street(2)
        self.opened_at: int | None = None
        self.deaths = 0
        self.betting_is_over = False
        self.was_shown = False
        """A down card was shown at the showdown, or tabled by players who are all-in."""
        self.has_show_command = False
        """Somebody showed at the showdown, which a player who only exposes a card has not done."""
        self.burned = 2
        """This many cards are burned before fifth street's."""
        self.set_aside: list[Json] = []
        """These are the stray cards that cannot come again."""
        self.should_end: list[Fault] = []
        """These are faults only if the hand was played out all the same."""
        self.gathered: list[Layer] = []
        """These pots lay in the middle when the table was last entered as it lay."""
        self.unseen = 0
        """Nobody logged who put in this much of them."""
        self.faults: dict[str, list[Fault]] = defaultdict(list)
        """The faults are keyed by the check that they belong to."""
        for entry, command in standing:
            self._count(entry, command)
            self._close_what_is_finished()

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players.values() if not player.died_as]

    @property
    def is_at_showdown(self) -> bool:
        """Return whether two or more hands are fully dealt, with no betting left to do."""
        is_dealt = self.street.number == 5 and not self._short_of_cards()
        return is_dealt and len(self.live) > 1 and not self._somebody_must_act()

    @property
    def has_winner(self) -> bool:
        live = self.live
        return len(live) == 1 or (self.is_at_showdown and not any(one.down for one in live))

    def kill(self, player: Player) -> None:
        self.deaths += 1
        player.died_as = self.deaths

    def _count(self, entry: int, command: Json) -> None:
        match command["type"]:
            case "out_of_sequence":
                self._out_of_sequence(command)
            case "pick_up" | "catch_up":
                self._pick_up(entry, command)
            case "replace_card":
                self._replace_card(command["was"], command["card"])
            case "burn_error":
                self._burn_error(command["burned"])
            case "stray_card":
                self._stray_card(entry, command)
            case _ if "seat" in command:
                self._count_for(entry, self.players[command["seat"]], command)

    def _count_for(self, entry: int, player: Player, command: Json) -> None:
        kind = command["type"]
        if kind == "show" and self.gathered:  # some may have checked before the log began
            self.street.acted.update(self.live)
        if kind in ACTIONS and not self.is_at_showdown:
            self._act(entry, player, command)
        match kind:
            case "deal":
                self._deal(entry, player, command["card"])
            case "turn_up" | "show" | "dealer_exposed" | "player_exposed":
                self._reveal(entry, player, command)
            case "correct_card":
                player.cards[command["position"]] = command["card"]
            case "fold" | "mucked" | "foul":
                self.kill(player)
            case "abandoned":
                cards_speak = self.is_at_showdown and not player.down
                if not (player.all_in or cards_speak or len(self.live) == 1):
                    self.kill(player)
            case "retrieve":
                self._retrieve(player)
            case "declare_all_in":
                player.all_in = player.declared = True
            case "set_stack":
                self._recount(entry, player, command["stack"])
            case "found_chips":
                player.found_at = 0
                if command["played"]:
                    self._play_found_chips(player)

    def _pick_up(self, entry: int, command: Json) -> None:
        players, last, number = self.players, self.street, command["street"]
        self.gathered = picking_up.enter_table(players, command, last.number)
        unseen = sum(pot.amount for pot in self.gathered) - sum(
            p.gathered for p in players.values()
        )
        picking_up.enter_bets(players, command, missed_bets=unseen != self.unseen)
        self.unseen = unseen
        for player in self.live:
            if picking_up.is_out(command, player):
                self.kill(player)
        checked = players if command.get("betting_over") else command.get("checked", ())
        acted = {p for p in self.live if p.bets[number] or (p.seat in checked and not p.all_in)}
        self.street = Street(
            number,
            acted,
            actions=len(acted) + self.deaths - any(one.bets[number] for one in acted),
            has_a_card=any(player.dealt == number for player in self.live),
            out_of_sequence=last.out_of_sequence and last.number == number,
        )
        if number > 2 or acted or self.deaths or "to_act" in command:
            self.opened_at = self.opened_at or entry

    def _replace_card(self, was: str, card: str) -> None:
        swapped = {was: card, card: was}
        for player in self.players.values():
            player.cards = {at: swapped.get(one, one) for at, one in player.cards.items()}

    def _close_what_is_finished(self) -> None:
        """Foul the hands that an early bet left short of cards, and end a run-out's betting."""
        street, live = self.street, self.live
        is_pending = street.cut_short and len(live) > 1
        if is_pending and (street.actions > 1 or not self._somebody_must_act()):
            street.cut_short, short = False, self._short_of_cards()
            for player in short if short != live else ():
                self.kill(player)
        if street.follows_no_betting and not street.acted and self.is_at_showdown:
            self.betting_is_over = True

    def _short_of_cards(self) -> list[Player]:
        return [player for player in self.live if player.dealt < self.street.number]

    def _highest_bet(self) -> int:
        return max(player.bets[self.street.number] for player in self.players.values())

    def _somebody_must_act(self) -> bool:
        street = self.street
        if street.out_of_sequence or self.betting_is_over:
            return False
        able = [one for one in self.live if not one.all_in and one.dealt >= street.number]
        owes = any(one.bets[street.number] < self._highest_bet() for one in able)
        return owes or (len(able) > 1 and not street.acted.issuperset(able))

    def _nobody_can_bet(self) -> bool:
        """Return whether two or more hands are live, and none has a bet to make or to answer."""
        bets = [one.bets[self.street.number] for one in self.live if not one.all_in]
        return len(self.live) > 1 and bets in ([], [self._highest_bet()])

    def _begin_next_street(self) -> None:
        last = self.street
        had_betting = bool(last.acted) or last.out_of_sequence
        self.street = Street(last.number + 1, follows_no_betting=not had_betting)
        not_burned = [stray for stray in self.set_aside if stray["why"] != "extra"]
        dealt = sum(player.dealt for player in self.players.values())
        stub = _DECK_SIZE - dealt - self.burned - len(not_burned)
        if self.street.number == 5 and stub < len(self.live) + 2:
            self.set_aside = not_burned  # the burn cards are scrambled back into the stub

    def _deal(self, entry: int, player: Player, card: str) -> None:
        due = min(self.live, key=lambda one: one.dealt)
        if due is not player and not self.faults["deal"]:
            self._fault(
                "deal",
                entry,
                Phrase(
                    "Seat {seat} got the card due to seat {other}.",
                    seat=player.seat,
                    other=due.seat,
                ),
            )
        if player.dealt == self.street.number:
            self._begin_next_street()
        self.street.has_a_card = True
        player.take_card(player.dealt + 1, card, self.rules["first_card"])
        if card == "??" and player.down != player.dealt:
            self._fault(
                "deal",
                entry,
                Phrase("Seat {seat}'s card was due up, and lies down.", seat=player.seat),
            )

    def _reveal(self, entry: int, player: Player, command: Json) -> None:
        kind = command["type"]
        if kind == "turn_up":
            if not self._short_of_cards():
                self._begin_next_street()
            if self.street.has_a_card and self.rules.get("turn_up") != "in_turn":
                self._fault(
                    "deal",
                    entry,
                    Phrase("Seat {seat} turned up after the first card.", seat=player.seat),
                )
        if self.is_at_showdown or (kind == "player_exposed" and self._nobody_can_bet()):
            self.was_shown = self.betting_is_over = True
        self.has_show_command |= kind == "show"
        if player.down and command["card"] != "??":
            player.cards[player.down] = command["card"]
            player.exposed.add(player.down)
        if kind != "player_exposed":
            player.down = None

    def _act(self, entry: int, player: Player, command: Json) -> None:
        kind, street, highest = command["type"], self.street, self._highest_bet()
        if self.opened_at is None:
            self.opened_at = entry
            self._check_opener(entry, player)
        street.acted.add(player)
        street.actions += bool(highest) or kind in ("check", "fold")
        street.cut_short |= bool(self._short_of_cards())
        if kind in ("check", "fold"):
            return
        if street.out_of_sequence:
            self._fault(
                "irregularities", entry, Phrase("A street dealt out of sequence was bet on.")
            )
        most = None if player.stack is None else player.stack + player.bets[street.number]
        total = command.get("to") or most or 0
        if kind in CALLS:
            total = highest if most is None else min(highest, most)
        if most is not None and total > most:
            self._fault(
                "betting", entry, Phrase("Seat {seat} bet more than it had.", seat=player.seat)
            )
        player.set_bet(street.number, total)
        player.all_in = kind == "all_in" or player.stack == 0

    def _check_opener(self, entry: int, player: Player) -> None:
        def best_up(one: Player) -> int:
            up = [card for at, card in one.cards.items() if at != one.down and card != "??"]
            return max(map(height, up), default=-1)

        high = max(self.live, key=best_up)
        was_dealt = self.street.number == 2 and not self._short_of_cards()
        if was_dealt and high is not player and not high.all_in:
            sentence = Phrase(
                "Seat {seat} acted first, and seat {other} had the high card.",
                seat=player.seat,
                other=high.seat,
            )
            self._fault("opening", entry, sentence)

    def _retrieve(self, player: Player) -> None:
        street = self.street
        player.died_as = 0
        player.cards = {at: card for at, card in player.cards.items() if at <= player.dealt}
        street.cut_short &= player.dealt >= street.number
        owed = self._highest_bet() - player.bets[street.number]
        if owed and self.betting_is_over and not player.all_in:
            player.add_to_bet(street.number, owed)

    def _recount(self, entry: int, player: Player, stack: int | None) -> None:
        if self.betting_is_over:
            found = (stack or 0) - (player.stack or 0) - self.bought.get(entry, 0)
            if found > 0 and player.all_in and not player.declared:
                player.found_at = entry
        elif stack is not None:
            player.all_in = not stack or (player.all_in and self._stays_all_in(player))
        player.stack = stack

    def _play_found_chips(self, player: Player) -> None:
        found, street = player.stack or 0, self.street.number
        short = max(one.paid for one in self.players.values()) - player.paid
        player.add_to_bet(street, short or found)
        for other in self.live:
            if not (short or other.all_in):
                other.add_to_bet(street, found)

    def _stray_card(self, entry: int, command: Json) -> None:
        why = command["why"]
        is_second = any(stray["why"] == why for stray in self.set_aside)
        is_early = self.street.number == 2 and self.street.actions < 2
        if is_second and (why == "boxed" or (why == "extra" and is_early)):
            self.should_end.append(Fault(entry, _SECOND_STRAY_CARD[why]))
        if why != "premature" or self.rules.get("premature_card") != "reshuffled":
            self.set_aside.append(command)

    def _burn_error(self, burned: int) -> None:
        street = self.street
        has_gone_on = street.acted or street.out_of_sequence or self.has_show_command
        if street.number == 2 or has_gone_on or len(self.live) == 1:
            self.burned += burned - 1
            return
        for player in self.live:
            player.lose_card(street.number)

    def _out_of_sequence(self, command: Json) -> None:
        number = command["street"]
        for player in self.live:
            if player.seat in (command.get("missed") or ()):
                self.kill(player)
        if number == 2:
            return
        if number > self.street.number:
            self._begin_next_street()
        for seat, card in command["cards"].items():
            player = self.players[int(seat)]
            if player.dealt == number - 1:
                player.take_card(number, card, self.rules["first_card"])
            player.cards[number] = card
            if player.down == number:
                player.down = None
        is_this_street = number == self.street.number
        if is_this_street:
            self.street.acted.clear()
            self.street.out_of_sequence = self.street.has_a_card = True
        refunded = [player for player in self.players.values() if player.bets[number]]
        for player in refunded:
            player.set_bet(number, 0)
        for player in refunded:
            player.all_in &= player.declared if is_this_street else self._stays_all_in(player)

    def _stays_all_in(self, player: Player) -> bool:
        """Return whether an all-in seat has missed some betting, so that chips cannot revive it."""
        before = {one: one.paid - one.bets[self.street.number] for one in self.players.values()}
        has_missed_bets = player.is_shut_out or before[player] < max(before.values())
        return player.declared or self.betting_is_over or has_missed_bets

    def _fault(self, check: str, entry: int, sentence: Phrase) -> None:
        self.faults[check].append(Fault(entry, sentence))
