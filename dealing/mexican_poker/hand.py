"""Defines the state of a hand, which the game's handlers change in place.

`Hand`, `Seat` and `Round` are mutable. Every other value in them is immutable, so that `Hand.copy`
can share it. They hold no reference cycles, so they opt out of garbage collection.
"""

from collections.abc import Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from dealing.cards import JOKER, UNSEEN, Card
from dealing.commands import Command
from dealing.frozen_dict import FrozenDict
from dealing.game import NO_DROP, Drop, Entrant, Flag, PotFee
from dealing.mexican_poker import refusals
from dealing.mexican_poker.commands import Action, ReadShowdown, StrayCard, WhyStray
from dealing.mexican_poker.ranking import BIT, DECK, WEIGHT, ranks_of
from dealing.mexican_poker.rules import MexicanPokerRules
from dealing.phrases import seats_named
from dealing.refusals import NO_SUCH_SEAT, Refusal, check_whole_chips

DEALING, BETTING, SHOWDOWN, SETTLING = "dealing", "betting", "showdown", "settling"
FIRST_STREET, LAST_STREET = 2, 5
_BURNS_BEFORE_FIFTH = 2


class Seat(msgspec.Struct, gc=False):
    """A seat holds one player's chips and cards during a hand."""

    number: int
    place: int
    """This is the seat's position in button order, from 0."""
    fee: int
    """The seat paid this to be dealt in."""
    stack: int | None
    """These are the chips behind, or None if they are not counted."""
    paid: int
    """The seat has put this much into the pots, including this street's bet."""
    bet: int = 0
    gathered: int = 0
    """This much of `paid` was already in the pots that a `PickUp` entered."""
    acted_at: int | None = None
    """This was the highest bet just after the seat last acted on this street."""
    all_in: bool = False
    declared: bool = False
    """The seat declared all-in after the dealer exposed its card, and keeps its other chips."""
    may_declare: bool = False
    found_chips: bool = False
    """A recount found chips behind after the betting was over, and the floor has yet to rule."""
    held_to: tuple[Action, int] | None = None
    """A gesture binds the seat to this action, for as long as the street's bet is this amount."""

    cards: tuple[Card, ...] = ()
    down: int | None = None
    """This is the position of the card that lies face down. A seat never has two."""
    showing: int = 0
    """This is `ranks_of(board)`, kept up to date because every street compares the boards."""
    due_down: tuple[int, ...] = ()
    """These are the positions of the cards that were due face down."""
    missed_cards: tuple[tuple[int, Card], ...] = ()
    """The floor found that these cards, by street, would have gone to this dead seat."""
    flashed: bool = False

    live: bool = True
    gave_up_as: int = 0
    """This is 1 for the first hand to die, 2 for the second, and so on."""
    gave_up_at: int = 0
    """This was the value of `Hand.moves` when the seat's hand died."""

    @property
    def board(self) -> tuple[Card, ...]:
        """Return the cards that lie face up."""
        down, cards = self.down, self.cards
        return cards if down is None else cards[:down] + cards[down + 1 :]

    @property
    def is_wild(self) -> bool:
        """Return whether the seat holds a joker that was due face down."""
        return JOKER in self.cards and self.cards.index(JOKER) in self.due_down

    @property
    def contribution(self) -> int:
        """Return what the seat has put in since the log began, from which the pots are built."""
        return self.paid - self.gathered

    @property
    def most(self) -> int | None:
        """Return the highest total that the seat could bet on this street, if it is counted."""
        return None if self.stack is None else self.stack + self.bet

    def set_card(self, position: int, card: Card) -> None:
        self.cards = (*self.cards[:position], card, *self.cards[position + 1 :])
        self.showing = ranks_of(self.board)

    def turn_up(self) -> None:
        """Turn the seat's down card face up."""
        assert self.down is not None
        self.showing += WEIGHT[self.cards[self.down]]
        self.down = None

    def put_in(self, amount: int) -> None:
        """Move chips from the seat's stack to its bet. A seat with none left is all-in."""
        self.bet += amount
        self.paid += amount
        if self.stack is not None:
            self.stack -= amount
            if not self.stack:
                self.all_in = True

    def stack_with(self, amount: int) -> int | None:
        """Return the stack plus this amount, or None if the stack is not counted."""
        return None if self.stack is None else self.stack + amount


class Round(msgspec.Struct, gc=False):
    """A round holds the progress of one street's deal and betting."""

    bet: int = 0
    full_wager: int = 0
    """In a limit game, this is the total of the last full bet or raise."""
    full_wagers: int = 0
    largest_raise: int = 0
    capped: bool = False
    last_place: int | None = None
    """The turn goes on clockwise from this place."""
    actions: int = 0
    """This counts the street's actions, apart from the opening bet."""
    opener: int | None = None
    """This is the place of the high card, fixed once somebody has acted without opening."""
    opening_waived: bool = False
    dealt: bool = False
    """At least one card of the street has been dealt."""
    cut_short: bool = False
    """A bet came before the deal was finished."""
    canceled: bool = False
    """Cards came out of sequence, so nobody bets on this street."""
    shows_first: int | None = None
    """If this is the last street, the seat in this place shows first."""
    shown: bool = False


class Pot(msgspec.Struct, frozen=True):
    amount: int
    contenders: tuple[int, ...]
    shares: FrozenDict[int, int] = FrozenDict()
    """This is what each seat wins. It is empty until the hand has a winner."""


class PickedUp(msgspec.Struct, frozen=True):
    """This is the money that lay in the middle when the table was last entered as it lay."""

    street: int
    pots: tuple[Pot, ...]
    """Their contenders include the dead hands, because the floor may retrieve one."""
    unseen: int
    """Nobody logged who put in this much of the pots."""


class Settlement(msgspec.Struct, frozen=True):
    """A settlement says where the money of an ended hand went."""

    received: FrozenDict[int, int]
    """Each seat got this back in all: winnings, an uncalled bet, a refunded collection."""
    pots: tuple[Pot, ...] = ()
    paid_otherwise: FrozenDict[int, int] | None = None
    """The dealer paid this, if it was not what the cards say."""
    is_summary: bool = False
    held: int = 0
    drop: Drop = NO_DROP


class Hand(msgspec.Struct, gc=False):
    """A hand holds its seats, its current street, and its settlement once it has ended."""

    rules: MexicanPokerRules
    seats: tuple[Seat, ...]
    """The seats are in button order."""
    places: FrozenDict[int, int]
    """This maps each seat's number to its index in `seats`."""
    entrants: tuple[Entrant, ...]
    live_count: int
    pot_fee: PotFee | None
    phase: str = DEALING
    to_act: int | None = None
    street: int = FIRST_STREET
    round: Round = msgspec.field(default_factory=Round)
    earlier_bets: tuple[tuple[int, ...], ...] = ()
    """For each finished street, this holds the seats' bets in button order."""
    skipped_betting: bool = False
    """Nobody acted on the street before this one, because the players were all-in."""
    betting_is_over: bool = False
    """A hand was shown or tabled, or the cards were run out. Nothing reopens the betting."""
    moves: int = 0
    """This counts the times that a card was dealt, moved, turned up or shown."""
    given_up: int = 0
    """This counts the hands that have died, including any that were retrieved."""
    known: int = 0
    """This holds every card that has been named for a seat, as a set of bits."""
    strays: tuple[StrayCard, ...] = ()
    burn_errors: int = 0
    """This many more cards were burned than should have been. It is negative for fewer."""
    burns_scrambled: bool = False
    """The stub was short before fifth street, so the burn cards went back into it."""
    flags: tuple[Flag, ...] = ()
    picked_up: PickedUp | None = None
    settlement: Settlement | None = None
    showdown: ReadShowdown | None = None
    """This showdown was read for a hand that ended as a summary."""

    def seat(self, number: int) -> Seat:
        """Return the seat with this number, or refuse one that was not dealt in."""
        if number not in self.places:
            raise NO_SUCH_SEAT(seat=number, seats=seats_named(*sorted(self.places)))
        return self.seats[self.places[number]]

    def live_seat(self, number: int) -> Seat:
        """Return the seat with this number, or refuse one whose hand is not live."""
        seat = self.seat(number)
        if not seat.live:
            raise refusals.HAND_NOT_LIVE(seat=number)
        return seat

    @property
    def live(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.live]

    @property
    def able(self) -> list[Seat]:
        """Return the seats that can act: live, not all-in, and not short of cards."""
        street = self.street
        return [s for s in self.seats if s.live and not s.all_in and len(s.cards) >= street]

    @property
    def seat_to_act(self) -> Seat:
        assert self.to_act is not None
        return self.seats[self.places[self.to_act]]

    @property
    def is_between_streets(self) -> bool:
        """Return whether the betting is over and the next street has not begun."""
        return self.phase == DEALING and len(self.seat_to_act.cards) >= self.street

    def clockwise_from(self, place: int) -> tuple[Seat, ...]:
        return self.seats[place:] + self.seats[:place]

    def is_due_down(self, seat: Seat) -> bool:
        """Return whether the seat's next card comes face down, as it does if none is down."""
        return seat.down is None if seat.cards else self.rules.first_card == "down"

    def could_play_on(self, seat: Seat) -> bool:
        """Return whether an all-in seat that gets chips again has missed no street's betting."""
        if seat.declared or self.betting_is_over:
            return False
        if self.picked_up and any(seat.number not in p.contenders for p in self.picked_up.pots):
            return False
        earlier = max(other.contribution - other.bet for other in self.seats)
        return seat.contribution - seat.bet >= earlier

    @property
    def needs_burns_scrambled(self) -> bool:
        """Return whether fifth street comes next, and the stub is too short to deal it."""
        if self.street == LAST_STREET:
            return self.burns_scrambled and self.phase == DEALING and not self.round.dealt
        return self.street == LAST_STREET - 1 and self.is_between_streets and self._is_stub_short()

    @property
    def out_of_play(self) -> list[Card]:
        """Return the stray cards that cannot come again."""
        if not self.strays:  # every card that is dealt asks this, and few hands have a stray
            return []
        burns_are_back = self.burns_scrambled or self.needs_burns_scrambled
        return [
            stray.card
            for stray in self._set_aside()
            if stray.card and stray.card != UNSEEN and not (burns_are_back and stray.why == "extra")
        ]

    def count_strays(self, why: WhyStray) -> int:
        return sum(stray.why == why for stray in self.strays)

    def _set_aside(self) -> list[StrayCard]:
        reshuffles = self.rules.premature_card == "reshuffled"
        return [stray for stray in self.strays if not (reshuffles and stray.why == "premature")]

    def _is_stub_short(self) -> bool:
        """Return whether the stub after fourth street lacks a card for each live seat, and two."""
        gone = _BURNS_BEFORE_FIFTH + self.burn_errors + sum([len(s.cards) for s in self.seats])
        if self.strays:  # an extra card is among the burn cards already
            gone += sum(stray.why != "extra" for stray in self._set_aside())
        return len(DECK) - gone < self.live_count + 2

    def copy(self) -> Self:
        return replace(self, seats=tuple(map(replace, self.seats)), round=replace(self.round))

    def kill(self, seat: Seat) -> None:
        """Make this seat's hand dead."""
        self.given_up += 1
        self.live_count -= 1
        seat.live, seat.gave_up_as, seat.gave_up_at = False, self.given_up, self.moves

    def begin_next_street(self) -> None:
        """Gather in the bets, and start the next street's round."""
        self.earlier_bets += (tuple([seat.bet for seat in self.seats]),)
        for seat in self.seats:
            seat.bet = 0
            seat.acted_at = seat.held_to = None
        self.skipped_betting = self.round.last_place is None and not self.round.canceled
        self.street += 1
        self.burns_scrambled = self.street == LAST_STREET and self._is_stub_short()
        self.round = Round()

    def refresh_known_cards(self) -> None:
        """Work out `known` again, after a seat has lost a card or had one replaced."""
        named = [card for s in self.seats for card in (*s.cards, *dict(s.missed_cards).values())]
        self.known = sum(BIT[card] for card in named)

    def flag(self, command: Command, refusal: Refusal) -> None:
        self.flags += (Flag(command, refusal),)

    def refuse_unless_as_played(self, command: Command, refusal: Refusal) -> None:
        """Raise the refusal, or only flag it if the table has already played on."""
        if not command.as_played:
            raise refusal
        self.flag(command, refusal)

    def refuse_unless_overridden(self, command: Command, refusal: Refusal) -> None:
        """Raise the refusal, or only flag it if the floor lets the command stand."""
        if not command.override:
            raise refusal
        self.flag(command, refusal)

    def check_whole_chips(self, amount: int) -> None:
        check_whole_chips(amount, self.rules.chip)


def new_hand(rules: MexicanPokerRules, entrants: Sequence[Entrant], pot_fee: PotFee | None) -> Hand:
    """Return a new hand, with the collection and the antes taken."""
    seats, places = [], {}
    for place, entrant in enumerate(entrants):
        ante, stack, fee = rules.ante, entrant.stack, entrant.fee(rules.collection)
        if stack is not None:
            stack -= fee
            if stack < ante:
                ante = stack
            stack -= ante
        seats.append(Seat(entrant.seat, place, fee, stack, ante, all_in=stack == 0))
        places[entrant.seat] = place
    return Hand(
        rules,
        tuple(seats),
        FrozenDict(places),
        tuple(entrants),
        len(seats),
        pot_fee,
        DEALING,
        seats[0].number,
    )
