"""Counts a hand a second time, by following its stored commands."""

from collections.abc import Mapping

from dealing.findings import Entered, Json
from dealing.poker.audit import betting, cards, picking_up
from dealing.poker.audit.betting import ACTIONS
from dealing.poker.audit.count import Count
from dealing.poker.audit.player import Player


class Tally(Count):
    """Follows a hand's standing commands, and collects the faults that it finds in them."""

    def __init__(self, setup: Json, standing: Entered, bought: Mapping[int, int] = {}) -> None:
        super().__init__(setup, bought)
        self._close_what_is_finished()
        for entry, command in standing:
            self._count(entry, command)
            self._close_what_is_finished()

    def _count(self, entry: int, command: Json) -> None:
        match command["type"]:
            case "deal_down":
                cards.deal_down(self, entry, command.get("cards", ()))
            case "deal_board":
                cards.deal_board(self, entry, command["card"])
            case "pick_up" | "catch_up":
                picking_up.pick_up(self, entry, command)
            case "replace_card":
                cards.replace_card(self, command["was"], command["card"])
            case "burn_error":
                cards.burn_error(self, command["burned"])
            case "stray_card":
                cards.stray_card(self, entry, command)
            case _ if "seat" in command:
                self._count_for(entry, self.players[command["seat"]], command)

    def _count_for(self, entry: int, player: Player, command: Json) -> None:
        kind = command["type"]
        if kind == "show" and self.was_picked_up:  # some may have checked before the log began
            self.street.acted.update(self.live)
        if kind in ACTIONS and not self.is_at_showdown:
            betting.act(self, entry, player, command)
        match kind:
            case "deal":
                cards.deal(self, entry, player, command["card"])
            case "straddle":
                player.blind = command.get("to") or 2 * self.highest_bet()
                self.last_blind = player
                self.post_blinds()
            case "show" | "dealer_exposed" | "player_exposed":
                cards.reveal(self, entry, player, command)
            case "correct_card":
                player.cards[command["position"]] = command["card"]
            case "fold" | "mucked" | "foul":
                self.kill(player)
            case "abandoned":
                cards_speak = self.is_at_showdown and not player.down
                if not (player.all_in or cards_speak or len(self.live) == 1):
                    self.kill(player)
            case "retrieve":
                betting.retrieve(self, player)
            case "declare_all_in":
                player.all_in = player.declared = True
            case "set_stack":
                betting.recount(self, entry, player, command["stack"])
            case "found_chips":
                player.found_at = 0
                if command["played"]:
                    betting.play_found_chips(self, player)

    def _close_what_is_finished(self) -> None:
        """Foul the hands that an early bet left short of cards, and end a run-out's betting."""
        street, live = self.street, self.live
        if street.least_call and sum(not player.all_in for player in live) < 2:
            street.least_call = 0
        is_pending = street.cut_short and len(live) > 1
        if is_pending and (not self.is_early() or not self.somebody_must_act()):
            street.cut_short, short = False, self.short_of_cards()
            for player in short if short != live else ():
                self.kill(player)
        if street.follows_no_betting and not street.acted and self.is_at_showdown:
            self.betting_is_over = True
