"""Holds the audit's own count of a hand at one moment, which shares no code with the engine's."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from dealing.findings import Fault, Json, in_button_order
from dealing.phrases import Phrase
from dealing.poker.audit import blinds, payout
from dealing.poker.audit.hand_values import HandValues
from dealing.poker.audit.payout import Layer
from dealing.poker.audit.player import Player

_NO_BUTTON = {"button": 0}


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


class Count:
    """Holds the seats, the street and the stub as the audit counts them, and its faults so far."""

    values_type: ClassVar[type[HandValues]] = HandValues

    def __init__(self, setup: Json, bought: Mapping[int, int]) -> None:
        self.rules, self.variant, self.bought = setup["rules"], setup["variant"], bought
        self.values = self.values_type(self.variant)
        self.streets: dict[int, Json] = self.variant["streets"]
        self.first, *_, self.last = self.streets
        entrants = in_button_order(setup if self.variant["from_the_button"] else setup | _NO_BUTTON)
        faces = [face for street in self.streets.values() for face in street["hole"]]
        self.players = {one["seat"]: Player(one, self.rules, faces) for one in entrants}
        self.street = Street(self.first, *self.cards_on(self.first))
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
        self.unseen = 0
        """Nobody logged who put in this much of them."""
        self.was_picked_up = False
        self.faults: dict[str, list[Fault]] = defaultdict(list)
        """The faults are keyed by the check that they belong to."""
        self.last_blind = everybody[-1]
        if self.variant["forced_bets"] == "blinds":
            self.last_blind = blinds.assign(self.players, entrants, self.rules)
            self.post_blinds()

    @property
    def live(self) -> list[Player]:
        return [player for player in self.players.values() if not player.died_as]

    @property
    def is_at_showdown(self) -> bool:
        """Return whether two or more hands are fully dealt, with no betting left to do."""
        is_dealt = self.street.number == self.last and self.is_dealt()
        return is_dealt and len(self.live) > 1 and not self.somebody_must_act()

    @property
    def has_winner(self) -> bool:
        live = self.live
        return len(live) == 1 or (self.is_at_showdown and not any(one.down for one in live))

    @property
    def cards_at_the_end(self) -> tuple[int, int]:
        """Return how many cards each seat and the board have at a showdown."""
        street = self.street
        return (
            (street.cards, street.board) if street.number == self.last else self.cards_on(self.last)
        )

    def shares(self, pots: list[Layer]) -> Counter[int]:
        return payout.shares(pots, self.rules["chip"], self.values, self.board)

    def kill(self, player: Player) -> None:
        self.deaths += 1
        player.died_as = self.deaths

    def cards_on(self, number: int) -> tuple[int, int]:
        """Return how many cards each seat and the board have, once this street is dealt."""
        dealt = [self.streets[earlier] for earlier in range(self.first, number + 1)]
        return sum(len(one["hole"]) for one in dealt), sum(one["board"] for one in dealt)

    def post_blinds(self) -> None:
        for player in self.live:
            player.add_to_bet(self.first, player.blind - player.bets[self.first])
        self.owe_in_full(max(player.blind for player in self.players.values()))

    def owe_in_full(self, forced_bet: int) -> None:
        if self.rules.get("short_forced_bet") != "call_as_posted":
            self.street.least_call = forced_bet

    def short_of_cards(self) -> list[Player]:
        return [player for player in self.live if player.dealt < self.street.cards]

    def is_dealt(self) -> bool:
        return not self.short_of_cards() and len(self.board) >= self.street.board

    def is_early(self) -> bool:
        """Return whether the street has had no substantial action."""
        needs_chips = self.rules.get("substantial_action") == "two_with_chips_or_three"
        return self.street.actions < (3 if needs_chips and not self.street.has_chips else 2)

    def highest_bet(self) -> int:
        street = self.street
        return max(street.least_call, *(one.bets[street.number] for one in self.players.values()))

    def somebody_must_act(self) -> bool:
        street = self.street
        if street.is_canceled or self.betting_is_over:
            return False
        able = [one for one in self.live if not one.all_in and one.dealt >= street.cards]
        owes = any(one.bets[street.number] < self.highest_bet() for one in able)
        return owes or (len(able) > 1 and not street.acted.issuperset(able))

    def nobody_can_bet(self) -> bool:
        """Return whether two or more hands are live, and none has a bet to make or to answer."""
        bets = [one.bets[self.street.number] for one in self.live if not one.all_in]
        return len(self.live) > 1 and bets in ([], [self.highest_bet()])

    def stays_all_in(self, player: Player) -> bool:
        """Return whether an all-in seat has missed some betting, so that chips cannot revive it."""
        before = {one: one.paid - one.bets[self.street.number] for one in self.players.values()}
        has_missed_bets = player.is_shut_out or before[player] < max(before.values())
        return player.declared or self.betting_is_over or has_missed_bets

    def add_fault(self, check: str, entry: int, sentence: Phrase) -> None:
        self.faults[check].append(Fault(entry, sentence))
