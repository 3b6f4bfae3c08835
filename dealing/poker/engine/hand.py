"""Defines the state of a hand, which the game's handlers change in place.

`Hand`, `Seat` and `Round` are mutable. Every other value in them is immutable, so that `Hand.copy`
can share it. They hold no reference cycles, so they opt out of garbage collection.
"""

from collections.abc import Iterable
from typing import Self

import msgspec
from msgspec.structs import replace

from dealing.cards import UNSEEN, Card
from dealing.commands import Command
from dealing.frozen_dict import FrozenDict
from dealing.game import NO_DROP, Drop, Entrant, Flag, PotFee
from dealing.phrases import seats_named
from dealing.poker import refusals
from dealing.poker.commands import ReadShowdown, StrayCard, WhyStray
from dealing.poker.engine.seat import Seat
from dealing.poker.ranking import Cards
from dealing.poker.rules import PokerRules
from dealing.poker.variant import Street, Variant
from dealing.refusals import NO_SUCH_SEAT, Refusal, RefusalReason, check_whole_chips

DEALING, BETTING, SHOWDOWN, SETTLING = "dealing", "betting", "showdown", "settling"
_SPARE_CARDS = 2
"""A street needs a burn card, and the last card of the stub is never dealt."""


class Round(msgspec.Struct, gc=False):
    """A round holds the progress of one street's deal and betting."""

    bet: int = 0
    bring_in: int = 0
    """This much of the bet was brought in, and counts as no wager."""
    is_short: bool = False
    """The bet is a forced one that its seat had too few chips to post in full."""
    full_wager: int = 0
    """In a limit game, this is the total of the last full bet or raise."""
    full_wagers: int = 0
    largest_raise: int = 0
    capped: bool = False
    last_place: int | None = None
    """The turn goes on clockwise from this place."""
    actions: int = 0
    """This counts the street's actions, apart from the opening bet."""
    has_chips: bool = False
    """One of those actions put chips in."""
    opener: int | None = None
    """This is the place of the seat that had to open, fixed once somebody has acted without."""
    opening_waived: bool = False
    dealt: bool = False
    """At least one card of the street has been dealt."""
    cut_short: bool = False
    """A bet came before the deal was finished."""
    canceled: RefusalReason | None = None
    """Nobody bets on this street, for this reason."""
    shows_first: int | None = None
    """If this is the last street, the seat in this place shows first."""
    shown: bool = False


class Pot(msgspec.Struct, frozen=True):
    amount: int
    contenders: tuple[int, ...]
    shares: FrozenDict[int, int] = FrozenDict()
    """This is what each seat wins. It is empty until the hand has a winner."""
    halves: tuple[FrozenDict[int, int], ...] = ()
    """If the pot is split high and low, these are the shares of each half."""


class PickedUp(msgspec.Struct, frozen=True):
    """This says where the table was last entered as it lay."""

    street: int
    """This is the street's number."""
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

    variant: Variant
    rules: PokerRules
    seats: tuple[Seat, ...]
    """The seats are in the order of the deal."""
    places: FrozenDict[int, int]
    """This maps each seat's number to its index in `seats`."""
    entrants: tuple[Entrant, ...]
    live_count: int
    pot_fee: PotFee | None
    bet_sizes: tuple[int, int]
    cards_due: int
    """Each live seat holds this many cards once the street is dealt."""
    board_due: int
    streets_left: int
    phase: str = DEALING
    to_act: int | None = None
    """While cards are dealt, None means that the next one goes to the board."""
    street: int = 0
    """This is an index into the variant's streets."""
    board: Cards = ()
    last_blind: int = -1
    """The seat in this place acts last before the flop."""
    straddles: int = 0
    gathered: tuple[Pot, ...] = ()
    """These pots hold dead money, or were entered as they lay. A dead hand may be retrieved, so it
    stays among their contenders."""
    round: Round = msgspec.field(default_factory=Round)
    earlier_bets: tuple[tuple[int, ...], ...] = ()
    """For each finished street, this holds the seats' bets in order."""
    skipped_betting: bool = False
    """Nobody acted on the street before this one, because the players were all-in."""
    betting_is_over: bool = False
    """A hand was shown or tabled, or the cards were run out. Nothing reopens the betting."""
    moves: int = 0
    """This counts the times that a card was dealt, moved, turned up or shown."""
    given_up: int = 0
    """This counts the hands that have died, including any that were retrieved."""
    known: int = 0
    """This holds every card that has been named for a seat or the board, as a set of bits."""
    strays: tuple[StrayCard, ...] = ()
    replaced: Cards = ()
    """The dealer exposed these down cards, and dealt others in their place."""
    reshuffled_before: tuple[int, ...] = ()
    """A board card that came too early goes back into the stub before each of these streets."""
    burn_errors: int = 0
    """This many more cards were burned than should have been. It is negative for fewer."""
    burns_scrambled: bool = False
    """The stub was short before the last street, so the burn cards went back into it."""
    strays_scrambled: int = 0
    """This many of the `strays` came before that, so an extra one among them is back too."""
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
        due = self.cards_due
        return [s for s in self.seats if s.live and not s.all_in and len(s.cards) >= due]

    @property
    def up_cards(self) -> list[Card]:
        """Return every card that lies face up, at any seat or on the board."""
        return [*(card for seat in self.seats for card in seat.up_cards), *self.board]

    @property
    def this_street(self) -> Street:
        return self.variant.streets[self.street]

    @property
    def street_number(self) -> int:
        return self.variant.first_street + self.street

    @property
    def down_cards_due(self) -> int:
        """Return how many of a seat's cards lie face down, as a rule, once the street is dealt."""
        return self.variant.down_counts[self.cards_due - 1]

    @property
    def has_bets_out(self) -> bool:
        """Return whether this street's bets lie in front of the seats, as blinds do in the deal."""
        if self.phase == DEALING and self.street == 0 and self.variant.forced_bets == "blinds":
            return not self.is_between_streets
        return self.phase == BETTING

    @property
    def seat_to_act(self) -> Seat:
        assert self.to_act is not None
        return self.seats[self.places[self.to_act]]

    @property
    def is_between_streets(self) -> bool:
        """Return whether the betting is over and the next street has not begun."""
        if self.phase != DEALING or len(self.board) < self.board_due:
            return False
        return self.to_act is None or len(self.seat_to_act.cards) >= self.cards_due

    @property
    def is_down_card_due(self) -> bool:
        return (
            self.phase == DEALING and self.to_act is not None and self.is_due_down(self.seat_to_act)
        )

    @property
    def is_board_card_due(self) -> bool:
        return self.phase == DEALING and self.to_act is None

    def clockwise_from(self, place: int) -> tuple[Seat, ...]:
        return self.seats[place:] + self.seats[:place]

    def is_due_down(self, seat: Seat) -> bool:
        """Return whether the seat's next card comes face down."""
        return len(seat.down) < self.variant.down_counts[len(seat.cards)]

    def next_deal(self) -> tuple[int, int]:
        """Return how many cards the next street gives to each seat, and how many to the board."""
        if self.streets_left == 1 and self.variant.has_community_card and self._is_out_of_cards():
            return 0, 1
        street = self.variant.streets[self.street + 1]
        return len(street.hole), street.board

    def could_play_on(self, seat: Seat) -> bool:
        """Return whether an all-in seat that gets chips again has missed no street's betting."""
        if seat.declared or self.betting_is_over:
            return False
        if any(seat.number not in pot.contenders for pot in self.gathered):
            return False
        earlier = max(other.contribution - other.bet for other in self.seats)
        return seat.contribution - seat.bet >= earlier

    @property
    def needs_burns_scrambled(self) -> bool:
        """Return whether the last street comes next, and the stub is too short to deal it."""
        if not self.streets_left:
            return self.burns_scrambled and self.phase == DEALING and not self.round.dealt
        return self.is_between_streets and self._is_stub_short()

    @property
    def out_of_play(self) -> list[Card]:
        """Return the stray and exposed cards that cannot come again."""
        if not (self.strays or self.replaced):  # every card that is dealt asks this
            return []
        back = self.strays_scrambled
        if self.streets_left and self.needs_burns_scrambled:
            back = len(self.strays)
        gone = [one for at, one in enumerate(self.strays) if at >= back or one.why != "extra"]
        strays = [stray.card for stray in self._set_aside(gone)]
        return [card for card in (*strays, *self.replaced) if card and card != UNSEEN]

    def count_strays(self, why: WhyStray) -> int:
        return sum(stray.why == why for stray in self.strays)

    def _set_aside(self, strays: Iterable[StrayCard]) -> list[StrayCard]:
        reshuffles = self.rules.premature_card == "reshuffled"
        return [stray for stray in strays if not (reshuffles and stray.why == "premature")]

    def _cards_left(self) -> int:
        """Return how many cards are in the stub or were burned."""
        gone = len(self.board) + sum([len(seat.cards) for seat in self.seats])
        if self.strays:  # an extra card is among the burn cards
            gone += sum(stray.why != "extra" for stray in self._set_aside(self.strays))
        return len(self.variant.deck.cards) - gone

    def _is_stub_short(self) -> bool:
        """Return whether the last street is next, and the stub lacks the cards to deal it."""
        if self.streets_left != 1:
            return False
        hole, board = self.next_deal()
        stub = self._cards_left() - self.street - self.burn_errors
        return stub < hole * self.live_count + board + _SPARE_CARDS

    def _is_out_of_cards(self) -> bool:
        """Return whether the last street lacks cards, with all that may be scrambled in."""
        discards = [len(seat.cards) for seat in self.seats if not seat.live]
        left = self._cards_left() + (sum(discards) if self.variant.short_stub == "discards" else 0)
        return left < len(self.variant.streets[-1].hole) * self.live_count + _SPARE_CARDS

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
        hole, board = self.next_deal()
        self.burns_scrambled = self._is_stub_short()
        if self.burns_scrambled:
            self.strays_scrambled = len(self.strays)
        if self.burns_scrambled and self.variant.short_stub == "discards":
            self.return_the_discards()
        self.street += 1
        self.streets_left -= 1
        self.cards_due += hole
        self.board_due += board
        self.round = Round()

    def return_the_discards(self) -> None:
        for seat in self.seats:
            if not seat.live:
                seat.cards, seat.down, seat.due_down, seat.showing = (), (), (), 0
        self.refresh_known_cards()

    def refresh_known_cards(self) -> None:
        """Work out `known` again, after a seat has lost a card or had one replaced."""
        named = [card for s in self.seats for card in (*s.cards, *dict(s.missed_cards).values())]
        self.known = sum(self.variant.deck.bits[card] for card in (*named, *self.board))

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
