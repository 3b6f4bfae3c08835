"""Counts each seat's cards and chips a second time, from the stored commands."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from dealing.findings import Entered, Fault, Json, in_button_order
from dealing.phrases import Phrase
from dealing.poker.audit import blinds, payout, picking_up
from dealing.poker.audit.hand_values import SUITS, HandValues
from dealing.poker.audit.payout import Layer
from dealing.poker.audit.player import Player

CALLS = ("call", "string_raise", "large_chip")
ACTIONS = ("check", *CALLS, "bring_in", "bet", "all_in", "fold")
_NO_BUTTON = {"button": 0}
_SECOND_STRAY_CARD = {
    "boxed": Phrase("A second boxed card calls the hand off."),
    "extra": Phrase("A second extra card calls the hand off."),
    "exposed": Phrase("A second exposed card calls the hand off."),
}
_WRONG_OPENER = {
    "high_card": Phrase("Seat {seat} acted first, and seat {other} had the high card."),
    "low_card": Phrase("Seat {seat} acted first, and seat {other} had the low card."),
    "after_blinds": Phrase("Seat {seat} acted first, and seat {other} sat after the blinds."),
}


class Street(Struct):
    """Holds what has happened on one street."""

    number: int
    cards: int
    """Each live seat has this many cards once the street is dealt, and the table has `board`."""
    board: int
    least_call: int = 0
    """A forced bet costs this much to call, even if its seat had less."""
    acted: set[Player] = set()
    actions: int = 0
    """This counts the actions apart from the opening bet."""
    has_chips: bool = False
    """One of those actions put chips in."""
    has_a_card: bool = False
    cut_short: bool = False
    """Somebody bet before the first street was fully dealt."""
    is_canceled: bool = False
    follows_no_betting: bool = False
    """Nobody acted on the street before this one, because the players were all-in."""


class Tally:
    """Follows a hand's standing commands, and collects the faults that it finds in them."""

    values_type: ClassVar[type[HandValues]] = HandValues

    def __init__(self, setup: Json, standing: Entered, bought: Mapping[int, int] = {}) -> None:
        self.rules, self.variant, self.bought = setup["rules"], setup["variant"], bought
        self.values = self.values_type(self.variant)
        self.streets: dict[int, Json] = self.variant["streets"]
        self.first, *_, self.last = self.streets
        entrants = in_button_order(setup if self.variant["from_the_button"] else setup | _NO_BUTTON)
        faces = [face for street in self.streets.values() for face in street["hole"]]
        self.players = {one["seat"]: Player(one, self.rules, faces) for one in entrants}
        self.street = Street(self.first, *self._cards_on(self.first))
        self.board: list[str] = []
        self.opened_at: int | None = None
        self.deaths = 0
        self.betting_is_over = False
        self.was_shown = False
        """A down card was shown at the showdown, or tabled by players who are all-in."""
        self.has_show_command = False
        """Somebody showed at the showdown, which a player who only exposes a card has not done."""
        self.burned = len(self.streets) - 2
        """This many cards are burned before the last street's."""
        self.replaced: list[str] = []
        """The dealer exposed these down cards, and dealt others in their place."""
        self.set_aside: list[Json] = []
        """These are the stray cards that cannot come again."""
        self.should_end: list[Fault] = []
        """These are faults only if the hand was played out all the same."""
        everybody = list(self.players.values())
        dead = sum(player.gathered for player in everybody)
        self.gathered = [Layer(dead, everybody)] if dead else []
        """These pots are dead money, or lay in the middle when the table was entered as it lay."""
        self.was_picked_up = False
        self.unseen = 0
        """Nobody logged who put in this much of them."""
        self.faults: dict[str, list[Fault]] = defaultdict(list)
        """The faults are keyed by the check that they belong to."""
        self.last_blind = everybody[-1]
        if self.variant["forced_bets"] == "blinds":
            self.last_blind = blinds.assign(self.players, entrants, self.rules)
            self._post_blinds()
        for entry, command in standing:
            self._count(entry, command)
            self._close_what_is_finished()

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players.values() if not player.died_as]

    @property
    def is_at_showdown(self) -> bool:
        """Return whether two or more hands are fully dealt, with no betting left to do."""
        is_dealt = self.street.number == self.last and self._is_dealt()
        return is_dealt and len(self.live) > 1 and not self._somebody_must_act()

    @property
    def has_winner(self) -> bool:
        live = self.live
        return len(live) == 1 or (self.is_at_showdown and not any(one.down for one in live))

    @property
    def cards_at_the_end(self) -> tuple[int, int]:
        """Return how many cards each seat and the board have at a showdown."""
        street = self.street
        return (
            (street.cards, street.board)
            if street.number == self.last
            else self._cards_on(self.last)
        )

    def shares(self, pots: list[Layer]) -> Counter[int]:
        return payout.shares(pots, self.rules["chip"], self.values, self.board)

    def kill(self, player: Player) -> None:
        self.deaths += 1
        player.died_as = self.deaths

    def _count(self, entry: int, command: Json) -> None:
        match command["type"]:
            case "deal_down":
                while (due := self._next_to_be_dealt()) and due.is_due_down:
                    self._deal(entry, due, "??")
            case "deal_board":
                self._deal_board(entry, command["card"])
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
        if kind == "show" and self.was_picked_up:  # some may have checked before the log began
            self.street.acted.update(self.live)
        if kind in ACTIONS and not self.is_at_showdown:
            self._act(entry, player, command)
        match kind:
            case "deal":
                self._deal(entry, player, command["card"])
            case "straddle":
                player.blind = command.get("to") or 2 * self._highest_bet()
                self.last_blind = player
                self._post_blinds()
            case "show" | "dealer_exposed" | "player_exposed":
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

    def _cards_on(self, number: int) -> tuple[int, int]:
        """Return how many cards each seat and the board have, once this street is dealt."""
        dealt = [self.streets[earlier] for earlier in range(self.first, number + 1)]
        return sum(len(one["hole"]) for one in dealt), sum(one["board"] for one in dealt)

    def _post_blinds(self) -> None:
        for player in self.live:
            player.add_to_bet(self.first, player.blind - player.bets[self.first])
        self._owe_in_full(max(player.blind for player in self.players.values()))

    def _owe_in_full(self, forced_bet: int) -> None:
        if self.rules.get("short_forced_bet") != "call_as_posted":
            self.street.least_call = forced_bet

    def _pick_up(self, entry: int, command: Json) -> None:
        players, last, number = self.players, self.street, command["street"]
        if command["type"] == "pick_up":
            blinds.take_back(players, self.first)
        self.was_picked_up, self.board = True, list(command.get("board", ()))
        self.gathered = picking_up.enter_table(players, command, last.number)
        unseen = sum(pot.amount for pot in self.gathered) - sum(
            p.gathered for p in players.values()
        )
        picking_up.enter_bets(players, command, missed_bets=unseen != self.unseen)
        self.unseen = unseen
        for player in self.live:
            if picking_up.is_out(command, player):
                self.kill(player)
        for player in players.values():
            if player.died_as and number == self.last and self.variant["short_stub"] == "discards":
                player.keep_cards(0)
        checked = players if command.get("betting_over") else command.get("checked", ())
        has_blinds = self.streets[number]["opening"] == "after_blinds"
        bettors = {p for p in self.live if p.bets[number] > (p.blind if has_blinds else 0)}
        acted = bettors | {p for p in self.live if p.seat in checked and not p.all_in}
        opening_bets = int(bool(bettors) and not has_blinds)
        cards, board = self._cards_on(number)
        if len(self.board) > board:  # a community card has taken the place of the last street
            cards, board = cards - 1, 1
        self.street = Street(
            number,
            cards,
            board,
            acted=acted,
            actions=len(acted) + self.deaths - opening_bets,
            has_chips=len(bettors) > opening_bets,
            has_a_card=any(player.dealt == cards for player in self.live),
            is_canceled=last.is_canceled and last.number == number,
        )
        if has_blinds and not (checked or self._highest_bet()):
            self._post_blinds()
        elif number == self.first and self._highest_bet():
            self._owe_in_full(self.rules.get("big_blind") or self.rules.get("bring_in", 0))
        if number > self.first or acted or self.deaths or "to_act" in command:
            self.opened_at = self.opened_at or entry

    def _replace_card(self, was: str, card: str) -> None:
        swapped = {was: card, card: was}
        self.board = [swapped.get(one, one) for one in self.board]
        for player in self.players.values():
            player.cards = {at: swapped.get(one, one) for at, one in player.cards.items()}

    def _close_what_is_finished(self) -> None:
        """Foul the hands that an early bet left short of cards, and end a run-out's betting."""
        street, live = self.street, self.live
        if street.least_call and sum(not player.all_in for player in live) < 2:
            street.least_call = 0
        is_pending = street.cut_short and len(live) > 1
        if is_pending and (not self._is_early() or not self._somebody_must_act()):
            street.cut_short, short = False, self._short_of_cards()
            for player in short if short != live else ():
                self.kill(player)
        if street.follows_no_betting and not street.acted and self.is_at_showdown:
            self.betting_is_over = True

    def _short_of_cards(self) -> list[Player]:
        return [player for player in self.live if player.dealt < self.street.cards]

    def _is_dealt(self) -> bool:
        return not self._short_of_cards() and len(self.board) >= self.street.board

    def _is_early(self) -> bool:
        """Return whether the street has had no substantial action."""
        needs_chips = self.rules.get("substantial_action") == "two_with_chips_or_three"
        return self.street.actions < (3 if needs_chips and not self.street.has_chips else 2)

    def _highest_bet(self) -> int:
        street = self.street
        return max(street.least_call, *(one.bets[street.number] for one in self.players.values()))

    def _somebody_must_act(self) -> bool:
        street = self.street
        if street.is_canceled or self.betting_is_over:
            return False
        able = [one for one in self.live if not one.all_in and one.dealt >= street.cards]
        owes = any(one.bets[street.number] < self._highest_bet() for one in able)
        return owes or (len(able) > 1 and not street.acted.issuperset(able))

    def _nobody_can_bet(self) -> bool:
        """Return whether two or more hands are live, and none has a bet to make or to answer."""
        bets = [one.bets[self.street.number] for one in self.live if not one.all_in]
        return len(self.live) > 1 and bets in ([], [self._highest_bet()])

    def _begin_next_street(self) -> None:
        last, number = self.street, self.street.number + 1
        had_betting = bool(last.acted) or last.is_canceled
        self.street = Street(number, *self._cards_on(number), follows_no_betting=not had_betting)
        if number == self.last:
            self._count_the_stub(last)

    def _count_the_stub(self, before: Street) -> None:
        """Make up for a stub that is too short for the last street, as the variant does."""
        street, remedy = self.street, self.variant["short_stub"]
        not_burned = [stray for stray in self.set_aside if stray["why"] != "extra"]
        dealt = sum(player.dealt for player in self.players.values()) + len(self.board)
        left = len(self.variant["deck"]) - dealt - len(not_burned)
        due = (street.cards - before.cards) * len(self.live) + street.board - before.board
        dead = [one for one in self.players.values() if one.died_as and remedy == "discards"]
        if remedy != "burn_cards" and left + sum(one.dealt for one in dead) < due + 2:
            street.cards, street.board, due = before.cards, 1, 1
        if left - self.burned < due + 2:
            self.set_aside = not_burned  # the burn cards are scrambled back into the stub
            for player in dead:
                player.keep_cards(0)

    def _next_to_be_dealt(self) -> Player | None:
        """Return who gets the next card, if it is for a seat and no betting comes first."""
        if self._short_of_cards():
            return min(self.live, key=lambda one: one.dealt)
        is_over = self._is_dealt() and not self._somebody_must_act()
        has_more = self.street.cards < self._cards_on(min(self.street.number + 1, self.last))[0]
        return self.live[0] if is_over and has_more and self.street.number < self.last else None

    def _deal_board(self, entry: int, card: str) -> None:
        if len(self.board) == self.street.board:
            self._begin_next_street()
        self.board.append(card)
        if len(self.board) > self.street.board:
            self._fault("deal", entry, Phrase("The board got a card that was not due."))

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
        if player.dealt == self.street.cards:
            self._begin_next_street()
        self.street.has_a_card = True
        player.take_card(card)
        if card == "??" and player.dealt not in player.down:
            self._fault(
                "deal",
                entry,
                Phrase("Seat {seat}'s card was due up, and lies down.", seat=player.seat),
            )

    def _reveal(self, entry: int, player: Player, command: Json) -> None:
        kind = command["type"]
        if self.is_at_showdown or (kind == "player_exposed" and self._nobody_can_bet()):
            self.was_shown = self.betting_is_over = True
        self.has_show_command |= kind == "show"
        card, position = command["card"], player.position_of(command["card"])
        remedy = {"player_exposed": "plays_down", "dealer_exposed": self._remedy()}.get(kind, "")
        if remedy == "replaced":
            self._replace_exposed_card(entry, player, card)
            return
        if card != "??":
            player.cards[position], player.last_shown = card, position
            player.exposed.add(position)
        if remedy != "plays_down":
            player.down.remove(position)

    def _remedy(self) -> str:
        """Return what becomes of a down card that the dealer exposes now."""
        remedy: str = self.streets[self.street.number]["exposed"]
        is_under_way = not self._is_dealt() or self._somebody_must_act()
        is_in_time = len(self.live) > 1 and is_under_way and self._is_early()
        return "plays_down" if remedy == "replaced" and not is_in_time else remedy

    def _replace_exposed_card(self, entry: int, player: Player, card: str) -> None:
        position = player.position_of(card)
        player.cards[position] = "??"
        player.exposed.discard(position)
        if self.replaced and self.street.number == self.first:
            self.should_end.append(Fault(entry, _SECOND_STRAY_CARD["exposed"]))
        self.replaced.append(card)

    def _act(self, entry: int, player: Player, command: Json) -> None:
        kind, street, highest = command["type"], self.street, self._highest_bet()
        if self.opened_at is None:
            self.opened_at = entry
            self._check_opener(entry, player)
        street.acted.add(player)
        street.actions += bool(highest) or kind in ("check", "fold")
        street.has_chips |= bool(highest) and kind not in ("check", "fold")
        street.cut_short |= bool(self._short_of_cards())
        if kind in ("check", "fold"):
            return
        if street.is_canceled:
            self._fault(
                "irregularities", entry, Phrase("A street dealt out of sequence was bet on.")
            )
        most = None if player.stack is None else player.stack + player.bets[street.number]
        total = command.get("to") or most or 0
        bring_in = self.rules.get("bring_in", 0) if street.number == self.first else 0
        if kind in (*CALLS, "bring_in"):
            due = highest or bring_in
            total = due if most is None else min(due, most)
        if not highest and total <= bring_in and kind != "bet":
            self._owe_in_full(bring_in)
        if most is not None and total > most:
            self._fault(
                "betting", entry, Phrase("Seat {seat} bet more than it had.", seat=player.seat)
            )
        player.set_bet(street.number, total)
        player.all_in = kind == "all_in" or player.stack == 0

    def _check_opener(self, entry: int, player: Player) -> None:
        if self.street.number != self.first or self._short_of_cards():
            return
        opening = self.streets[self.first]["opening"]
        if (due := self._opener(opening)) and due is not player and not due.all_in:
            sentence = Phrase(_WRONG_OPENER[opening].template, seat=player.seat, other=due.seat)
            self._fault("opening", entry, sentence)

    def _opener(self, opening: str) -> Player | None:
        def up_cards(one: Player) -> list[str]:
            return [card for at, card in one.cards.items() if at not in one.down and card != "??"]

        def by_suit(one: Player) -> list[tuple[int, int]]:
            return sorted(
                (self.values.height(card), SUITS.index(card[1])) for card in up_cards(one)
            )

        if opening == "high_card":
            return max(
                self.live, key=lambda p: max(map(self.values.height, up_cards(p)), default=-1)
            )
        if opening == "low_card":
            return min(filter(up_cards, self.live), key=by_suit, default=None)
        if opening == "after_blinds":
            order = list(self.players.values())
            after = order.index(self.last_blind) + 1
            return next(one for one in order[after:] + order[:after] if not one.died_as)
        return None

    def _retrieve(self, player: Player) -> None:
        street = self.street
        player.died_as = 0
        player.cards = {at: card for at, card in player.cards.items() if at <= player.dealt}
        street.cut_short &= player.dealt >= street.cards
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
        is_early = self.street.number == self.first and self._is_early()
        if is_second and (why == "boxed" or (why == "extra" and is_early)):
            self.should_end.append(Fault(entry, _SECOND_STRAY_CARD[why]))
        if why != "premature" or self.variant["premature_card"] != "reshuffled":
            self.set_aside.append(command)

    def _burn_error(self, burned: int) -> None:
        street = self.street
        has_gone_on = street.acted or street.is_canceled or self.has_show_command
        if street.number == self.first or has_gone_on or len(self.live) == 1:
            self.burned += burned - 1
            return
        cards, board = self._cards_on(street.number - 1)
        del self.board[board:]
        for player in self.live:
            player.keep_cards(cards)

    def _stays_all_in(self, player: Player) -> bool:
        """Return whether an all-in seat has missed some betting, so that chips cannot revive it."""
        before = {one: one.paid - one.bets[self.street.number] for one in self.players.values()}
        has_missed_bets = player.is_shut_out or before[player] < max(before.values())
        return player.declared or self.betting_is_over or has_missed_bets

    def _fault(self, check: str, entry: int, sentence: Phrase) -> None:
        self.faults[check].append(Fault(entry, sentence))
