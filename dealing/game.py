"""Defines the interface that every game implements, so that no other code names a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

import msgspec

from dealing.cards import Card
from dealing.commands import Command
from dealing.fields import MAX_SEAT, Cents, Name, SeatNumber, Unreadable, serialize_without
from dealing.findings import Examination
from dealing.phrases import Money, Phrase
from dealing.refusals import Chapter, Refusal, Rule
from dealing.ui.guides import Question
from dealing.ui.ruling_options import Kind, Option, Preview, Topic
from dealing.ui.showdowns import Layout, Reading, Showdown, ShownHand
from dealing.ui.taps import Meaning, Screen, Tap

COMPLETE, MISDEAL, VOID = "complete", "misdeal", "void"
ENDED = frozenset((COMPLETE, MISDEAL, VOID))
Missed = Literal["none", "small", "both"]


class Entrant(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An entrant is a seat as it is dealt in. Its `collection` and `ante` replace the rules'.

    In a game with blinds, `blind` is the one that the seat has by its position. A player who owes
    blinds adds a live `post`, which counts toward a call, and `dead` money, which does not.
    """

    seat: SeatNumber
    stack: Cents | None = None
    stay: Name | None = None
    player: Name | None = None
    score: Annotated[int, msgspec.Meta(ge=0, le=10**12)] = 0
    collection: Cents | None = None
    promo: Cents = 0
    ante: Cents | None = None
    blind: Cents | None = None
    post: Cents = 0
    dead: Cents = 0

    def fee(self, usual: int) -> int:
        """Return all that the seat pays to be dealt in, given the rules' `usual` collection."""
        return (usual if self.collection is None else self.collection) + self.promo


class Drop(NamedTuple):
    """A drop is what leaves a pot for the collection box and for the jackpot box."""

    house: int = 0
    promo: int = 0
    is_modified: bool = False

    @property
    def total(self) -> int:
        return self.house + self.promo

    @property
    def in_words(self) -> object:
        if not self.promo:
            return Money(self.house)
        return Phrase("{fee} + {promo} jackpot", fee=Money(self.house), promo=Money(self.promo))


NO_DROP = Drop()


class PotFee(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A flat fee from the main pot. A hand that ends before `full_from_street` pays `reduced`."""

    amount: Cents
    reduced: Cents
    full_from_street: int
    promo: Cents = 0

    def drop(self, pot: int | None, *, reduced: bool) -> Drop:
        """Return the drop from a pot, which is None if its size is unknown. The fee comes first."""
        fee = self.reduced if reduced else self.amount
        if pot is None:
            return Drop(fee, self.promo, reduced)
        return Drop(min(fee, pot), min(self.promo, max(0, pot - fee)), reduced)


def collection_keys(
    entrants: Sequence[Entrant], usual: int, phase: str, from_pot: Drop = NO_DROP
) -> dict[str, int]:
    """Return the result keys `house`, `promo` and `reduced` of a hand that has ended."""
    house, promo, is_modified = from_pot
    for entrant in entrants if phase == COMPLETE else ():
        house += entrant.fee(usual) - entrant.promo
        promo += entrant.promo
    optional = {"promo": promo, "reduced": is_modified}
    return {"house": house} | {key: value for key, value in optional.items() if value}


class Blinds(msgspec.Struct, frozen=True):
    """These are the seats at which a hand's blinds were due, even if one was empty."""

    small: int
    big: int
    next_button: int
    missed: dict[str, Missed]
    """By visit, each player who has been dealt in still owes these blinds after the hand."""


class Seating(NamedTuple):
    """This is a table between hands: its players' `visits` by seat, and who is `ready` to play."""

    visits: Mapping[int, str]
    ready: Sequence[int]
    button: int | None
    blinds: Blinds | None
    """These are the blinds of the last hand that stood."""
    is_logged: bool
    """Play is logged, so the table's button is known to be where it is kept."""


class Lineup(NamedTuple):
    """A lineup is the next hand's button, and its seats with their forced bets as in `Entrant`."""

    button: int
    seats: Mapping[int, Mapping[str, int]]
    blinds: Blinds | None = None
    notes: Sequence[Phrase] = ()
    """These tell the dealer what is unusual about it."""


def first_from(seat: int, seats: Iterable[int]) -> int:
    """Return this seat if it is among `seats`, or else the next one clockwise."""
    return min(seats, key=lambda other: (other < seat, other))


class Standings(msgspec.Struct, frozen=True):
    """Holds the scores that a table keeps between hands. They start again after a `champion`."""

    scores: dict[int, int]
    champion: int | None = None


class Flag(NamedTuple):
    """A flag records that a command broke a rule and was applied all the same."""

    command: Command
    refusal: Refusal


class State(Protocol):
    """A state is a hand at one moment. `Game.apply` changes it in place, and nothing else may."""

    @property
    def phase(self) -> str: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def flags(self) -> tuple[Flag, ...]: ...

    def copy(self) -> Self:
        """Return a state that shares nothing mutable with this one."""


class Offer(msgspec.Struct, frozen=True, dict=True):
    """An offer is a command that may come next. The fields that it `needs` hold placeholders."""

    command: Command
    needs: tuple[str, ...] = ()
    hints: Mapping[str, object] = {}

    @cached_property
    def as_json(self) -> dict[str, Any]:
        """Return the offer as an item of `allowed`: a command without the fields that it needs."""
        needs = (*self.needs, "reason") if self.command.floor_only else self.needs
        entry = serialize_without(self.command, needs)
        hints = dict(self.hints)
        if needs:
            hints["needs"] = list(needs)
        if self.command.floor_only:
            hints["floor"] = True
        if hints:
            entry["hints"] = hints
        return entry


class Setting(NamedTuple):
    """A setting is one of a game's rules as a form asks for it. With `choices`, it is a menu."""

    name: str
    label: Phrase
    kind: Literal["number", "money", "text"] = "number"
    choices: Sequence[tuple[object, Phrase]] = ()
    only_with: tuple[tuple[str, object], ...] = ()
    """The setting has an effect only while these other settings have these values."""


class Preset(NamedTuple):
    """A preset fills in some of the settings, for a way of dealing that many rooms share."""

    label: Phrase
    rules: Mapping[str, object]


class Face(NamedTuple):
    """A face is a card as a report draws it."""

    card: str
    down: bool = False
    pack: Literal["french", "spanish"] = "french"


class Exhibit(NamedTuple):
    """An exhibit is a table in a report. A cell is a list of faces, or any printable value."""

    title: Phrase
    columns: Sequence[Phrase]
    rows: Sequence[Sequence[object]]
    note: Phrase | None = None


RulesT = TypeVar("RulesT", bound=msgspec.Struct)
StateT = TypeVar("StateT", bound=State)


class Game(ABC, Generic[RulesT, StateT]):
    """A game supplies rules, screens, rulings and audit checks. It holds no state of its own.

    Only `apply` changes the state that it is given. No method returns a mutable part of a state.
    """

    name: ClassVar[str]
    title: ClassVar[Phrase]
    engine: ClassVar[int]
    """This version number goes up whenever the same commands could give another result."""
    players: range
    """This many can play under the default rules. `players_for` follows a table's own."""
    table_sizes: range = range(1, MAX_SEAT + 1)
    """A table of this game can have this many seats."""
    is_refereed: ClassVar[bool] = True
    """A table of a game that is not refereed always logs one touch a hand."""
    deck: Sequence[Card]
    rule_book: Sequence[Rule]
    common_chapter: ClassVar[Chapter | None] = None
    """The game shares these rules of its `rule_book` with others."""
    commands: tuple[type[Command], ...]
    offline_taps: Sequence[Tap]
    """An offline tablet offers these taps, which need no rules. It adds the seat itself."""
    examination: ClassVar[type[Examination]]
    """This class holds the audit's checks of the play."""
    topics: Sequence[Topic]
    """The game's tablet offers these reasons to call the floor."""
    guide: ClassVar[Mapping[Topic, Question]] = {}
    """These questions lead to a ruling on a hand whose play is not logged."""
    settings: ClassVar[Sequence[Setting]]
    """The manager's form asks for these rules, in addition to the collection."""
    rule_kinds: Mapping[str, Kind] = {}
    """By a rule's id, this titles a ruling that applies the rule and needs no command."""
    presets: ClassVar[Sequence[Preset]] = ()
    next_hand: ClassVar[Phrase] = Phrase("Next hand")
    """This is the label of the tap that starts the next hand."""
    has_folding: ClassVar[bool] = False
    """A program can fold for a player who has stood up, so `stand` need not end their hand."""
    keeps_score: ClassVar[bool] = False
    forced_bets: Collection[str] = ()
    """A seat of this game may have these of `Entrant`'s `ante`, `blind`, `post` and `dead`."""
    streets: range = range(0)
    """These number the rounds of betting. A game without any has no pot to take a fee from."""
    hand_kinds: Mapping[str, Phrase] = {}
    """These name the kinds of hand, weakest first. A game without any has no jackpots."""
    cards_in_a_hand: int = 0
    """A showdown is read with this many cards a seat. With 0, no hand is read or picked up."""
    may_play_the_board: bool = False
    """A hand can be made with fewer than two of its player's own cards."""
    layouts: Sequence[Layout] = ()
    """These are the ways in which the table can lie when it is read or picked up, in order."""
    felt: ClassVar[str | None] = None
    """This names the JavaScript module that draws the game, if that is not the game's own name."""
    has_button: ClassVar[bool] = True
    """Without one, the table's button only marks who pays a fee for the whole hand."""
    button_deals: ClassVar[bool] = False
    """A player deals, so the button is always a seat that is dealt in."""
    draws_first_button: ClassVar[bool] = False
    """The table draws its first button at random."""
    rules_type: type[RulesT]

    @property
    def felt_name(self) -> str:
        return self.felt or self.name

    def title_for(self, rules: RulesT, /) -> Phrase:
        """Return what the game is called under these rules."""
        return self.title

    def deck_for(self, rules: RulesT, /) -> Sequence[Card]:
        """Return the cards that are in play under these rules, grouped by suit."""
        return self.deck

    def players_for(self, rules: RulesT, /) -> range:
        """Return how many players can be dealt in under these rules."""
        return self.players

    def rule_book_for(self, rules: RulesT, /) -> Sequence[Rule]:
        """Return the part of `rule_book` that applies under these rules, worded to fit them."""
        return self.rule_book

    def guide_for(self, rules: RulesT, /) -> Mapping[Topic, Question]:
        """Return the `guide`, with the verdicts that these rules give."""
        return self.guide

    def setup_for_audit(self, setup: dict[str, Any], /) -> dict[str, Any]:
        """Return a hand's stored setup, with anything that `examination` must know of the game."""
        return setup

    def street_name(self, number: int, /) -> Phrase:
        return Phrase("street {number}", number=number)

    def first_button(self, rules: RulesT, seats: Iterable[int], /) -> int:
        """Return which of these seats has the button in a table's first hand."""
        return max(seats)

    def line_up(self, rules: RulesT, seating: Seating, /) -> Lineup:
        """Return who is dealt into the next hand, and where its button and any blinds go."""
        eligible = seating.ready if self.button_deals else seating.visits
        button = first_from(seating.button or self.first_button(rules, eligible), eligible)
        return Lineup(button, {seat: {} for seat in seating.ready})

    def next_button(self, setup: Mapping[str, Any], seats: Collection[int], /) -> int:
        """Return where the button goes after the hand with this setup, given who is seated."""
        return first_from(setup["button"] + 1, seats or [setup["button"]])

    def buy_in_limits(self, rules: RulesT, /) -> tuple[int | None, int | None]:
        """Return the least and the greatest buy-in. None means that there is no such limit."""
        return None, None

    def approval_number(self, rules: RulesT, /) -> str | None:
        """Return the number under which the state approved the game, if the room has given it."""
        return None

    def describe_details(self, rules: RulesT, /) -> Sequence[Phrase]:
        """Return the rules that `describe` leaves out, for a report."""
        return ()

    def state_after(self, state: StateT, command: Command, /) -> StateT:
        """Return a copy of the state with the command applied, or raise `Refusal`."""
        self.apply(draft := state.copy(), command)
        return draft

    def standings(self, state: StateT, /) -> Standings | None:
        """Return the scores, or None if the game keeps no score."""
        return None

    def shown_hands(self, state: StateT, /) -> Mapping[int, ShownHand]:
        """Return the live hands by seat, once two or more have been shown down and no more can."""
        return {}

    def read_hand(self, cards: Sequence[Card], /, *, wild: bool) -> ShownHand:
        """Rank a hand that the floor has read off the table. `wild` is about a joker in it."""
        raise Unreadable(Phrase("This game has no hands to rank"), "cards")

    def read_showdown(self, showdown: Showdown, rules: Mapping[str, Any], /) -> Reading:
        """Say who wins, or raise `Unreadable`. `rules` is JSON, and may leave out the stakes."""
        raise Unreadable(Phrase("This game has no hands to rank"), "game")

    def winnings(self, state: StateT, /) -> Mapping[int, int]:
        """Return, by seat, what was paid from the pots of a hand that has ended."""
        return {}

    def without_hidden_cards(self, state: StateT, /) -> StateT | None:
        """Return a copy of the state with its hidden cards unknown, or None if it has none."""
        return None

    def rulings_on_latest(self, before: StateT, latest: Command, /) -> Iterable[Option]:
        """Return the floor's options that replace the hand's latest command, or confirm it."""
        return ()

    def interpret_cards(self, state: StateT, played: list[Card], lying: list[Card], /) -> Meaning:
        """Return the moves that the touched cards could make, for a screen that `composes`.

        `played` were touched on the grid, and `lying` on the table.
        """
        return Meaning(self.screen(state).prompt)

    @abstractmethod
    def chip(self, rules: RulesT, /) -> int:
        """Return the unit of which every amount is a multiple."""

    @abstractmethod
    def collection(self, rules: RulesT, /) -> int:
        """Return what each seat pays the house, unless it has a collection of its own."""

    @abstractmethod
    def describe(self, rules: RulesT, /) -> Phrase:
        """Return the rules in one line, without the collection."""

    @abstractmethod
    def start(self, rules: RulesT, seats: Sequence[Entrant], pot_fee: PotFee | None, /) -> StateT:
        """Return the state of a new hand. `seats` come in button order."""

    @abstractmethod
    def apply(self, draft: StateT, command: Command, /) -> None:
        """Change the draft by one of `commands`, a `Void`, a `SetStack` or a `Summary`.

        If this raises `Refusal`, the draft may be half changed and must be thrown away. The same
        state and command must always give the same outcome, because the runner replays commands.
        """

    @abstractmethod
    def offers(self, state: StateT, /) -> Iterable[Offer]:
        """Return the commands that may come next. `apply` accepts every one of them."""

    @abstractmethod
    def result(self, state: StateT, /) -> dict[str, Any]:
        """Return the game's result keys: `stacks`, and also `net` and `house` once it has ended."""

    @abstractmethod
    def staked(self, state: StateT, /) -> Mapping[int, int]:
        """Return, by seat, all that has left the stack in this hand, fees included."""

    @abstractmethod
    def prompt(self, state: StateT, /) -> Phrase:
        """Return the line that tells the dealer what to do next in a running hand."""

    @abstractmethod
    def view(self, state: StateT, /) -> dict[str, Any]:
        """Return what anyone at the table can see, with a `prompt`. Text is given as `Phrase`s."""

    @abstractmethod
    def conceal(self, before: StateT, command: Command, now: StateT, /, *, undone: bool) -> Command:
        """Return the command without any card that must stay secret while the hand runs."""

    @abstractmethod
    def narrate(self, before: StateT, command: Command, after: StateT, /) -> Phrase:
        """Return a sentence that says what one of `commands` did."""

    def narrate_start(self, state: StateT, /) -> Iterable[Phrase]:
        """Return a sentence for each thing that a new hand did by itself, such as post a blind."""
        return ()

    def corrects_step(self, correction: Command, before: StateT, after: StateT, /) -> bool:
        """Return whether the step from `before` to `after` entered what `correction` corrects."""
        return False

    @abstractmethod
    def exhibits(self, state: StateT, /, *, secrets: bool) -> Iterable[Exhibit]:
        """Return the cards and winnings for a report. `secrets` adds the cards never shown."""

    @abstractmethod
    def screen(self, state: StateT, /) -> Screen:
        """Return the allowed commands as the taps on a dealer's tablet."""

    @abstractmethod
    def unlogged_taps(self, rules: RulesT, /) -> Iterable[Tap]:
        """Return the taps that record the irregularities of a hand whose play is not logged."""

    @abstractmethod
    def expand(self, state: StateT, command: Command, /) -> list[Command]:
        """Return the commands that a tap implies, such as down cards, and then its own command."""

    @abstractmethod
    def rulings(self, state: StateT, held: int, /) -> Iterable[Option]:
        """Return the floor's options, late ones included. `held` is what is left of a held pot."""

    @abstractmethod
    def ruling_kind(self, command: Command, /) -> Kind:
        """Return the title, topic and rule of a ruling that is made with this command."""

    @abstractmethod
    def situation(self, state: StateT, /) -> str:
        """Return a label that two hands share if the floor should rule alike on them."""

    @abstractmethod
    def preview(self, before: StateT, after: StateT, /) -> Preview:
        """Return where a ruling would leave the seats and the money."""


AnyGame = Game[Any, Any]
