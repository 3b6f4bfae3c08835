"""The one interface behind which every game lives. Nothing else knows which game it serves."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

import msgspec

from dealing.cards import Card
from dealing.commands import Command
from dealing.fields import Cents, Name, SeatNumber, serialize_without
from dealing.findings import Examination
from dealing.phrases import Phrase
from dealing.refusals import Refusal, Rule
from dealing.ui.guides import Question
from dealing.ui.ruling_options import Kind, Option, Preview, Topic
from dealing.ui.taps import Meaning, Screen, Tap

COMPLETE, MISDEAL, VOID = "complete", "misdeal", "void"
ENDED = frozenset((COMPLETE, MISDEAL, VOID))


class Entrant(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A seat as it comes to a hand. Its own `collection` stands in for that of the rules."""

    seat: SeatNumber
    stack: Cents | None = None
    stay: Name | None = None
    player: Name | None = None
    score: Annotated[int, msgspec.Meta(ge=0, le=10**12)] = 0
    collection: Cents | None = None
    promo: Cents = 0

    def fee(self, usual: int) -> int:
        """All that it pays to be dealt in."""
        return (usual if self.collection is None else self.collection) + self.promo


def collection_keys(entrants: Sequence[Entrant], usual: int, phase: str) -> dict[str, int]:
    """The result keys `house` and `promo`, of a hand that has ended."""
    house = promo = 0
    for entrant in entrants if phase == COMPLETE else ():
        house += entrant.fee(usual) - entrant.promo
        promo += entrant.promo
    return {"house": house, "promo": promo} if promo else {"house": house}


class Standings(msgspec.Struct, frozen=True):
    """The scores that a table keeps from hand to hand. After a `champion`, they start again."""

    scores: dict[int, int]
    champion: int | None = None


class Flag(NamedTuple):
    """A rule that was broken by a command that was taken all the same."""

    command: Command
    refusal: Refusal


class State(Protocol):
    """A hand at one moment. It never changes: a command gives a new one."""

    @property
    def phase(self) -> str: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def flags(self) -> tuple[Flag, ...]: ...

    def copy(self) -> Self:
        """Return a state that shares nothing mutable with this one."""


class Offer(msgspec.Struct, frozen=True, dict=True):
    """A command that may come next. In the fields that it `needs`, it holds stand-ins."""

    command: Command
    needs: tuple[str, ...] = ()
    hints: Mapping[str, object] = {}

    @cached_property
    def as_json(self) -> dict[str, Any]:
        """An entry of `allowed`: a command to send, once the fields that it needs are filled in."""
        needs = (*self.needs, "reason") if self.command.floor_only else self.needs
        entry, hints = serialize_without(self.command, needs), dict(self.hints)
        if needs:
            hints["needs"] = list(needs)
        if self.command.floor_only:
            hints["floor"] = True
        if hints:
            entry["hints"] = hints
        return entry


class Setting(NamedTuple):
    """One of a game's rules, as a form asks for it: money, a number, or one of `choices`."""

    name: str
    label: Phrase
    is_money: bool = False
    choices: Sequence[tuple[object, Phrase]] = ()


class Face(NamedTuple):
    """A card as a report draws it."""

    card: str
    down: bool = False
    pack: Literal["french", "spanish"] = "french"


class Exhibit(NamedTuple):
    """A table of facts for a report. A cell is a list of faces, or anything that can be said."""

    title: Phrase
    columns: Sequence[Phrase]
    rows: Sequence[Sequence[object]]
    note: Phrase | None = None


RulesT = TypeVar("RulesT", bound=msgspec.Struct)
StateT = TypeVar("StateT", bound=State)


class Game(ABC, Generic[RulesT, StateT]):
    name: ClassVar[str]
    title: ClassVar[Phrase]
    engine: ClassVar[int]
    """Goes up whenever the same commands could give another result."""
    players: ClassVar[range]
    deck: ClassVar[Sequence[Card]]
    rule_book: ClassVar[Sequence[Rule]]
    commands: ClassVar[tuple[type[Command], ...]]
    offline_taps: ClassVar[Sequence[Tap]]
    """Entries that need no referee, for a tablet that is offline. It adds the seat."""
    unlogged_taps: ClassVar[Sequence[Tap]]
    """The irregularities of a hand whose play is not logged."""
    examination: ClassVar[type[Examination]]
    """The audit's checks of the play."""
    topics: ClassVar[Sequence[Topic]]
    """The reasons to call the floor that its tablet offers."""
    guide: ClassVar[Mapping[Topic, Question]]
    """For a ruling on a hand whose play is not logged."""
    settings: ClassVar[Sequence[Setting]]
    """Its rules but the collection."""
    next_hand: ClassVar[Phrase] = Phrase("Next hand")
    keeps_score: ClassVar[bool] = False
    button_deals: ClassVar[bool] = False
    """A player deals, so the button is always a seat that is dealt in."""
    draws_first_button: ClassVar[bool] = False
    """The table draws it at random."""
    rules_type: type[RulesT]

    def deck_for(self, rules: RulesT, /) -> Sequence[Card]:
        """A suit at a time."""
        return self.deck

    def describe_details(self, rules: RulesT, /) -> str:
        """For a report: the rules that `describe` leaves out."""
        return ""

    def state_after(self, state: StateT, command: Command, /) -> StateT:
        """Return a copy of the state with the command applied, or raise `Refusal`."""
        self.apply(draft := state.copy(), command)
        return draft

    def standings(self, state: StateT, /) -> Standings | None:
        """For a game that keeps score."""
        return None

    def interpret_cards(self, state: StateT, played: list[Card], lying: list[Card], /) -> Meaning:
        """For a screen that `composes`: what the cards that the dealer has touched can be."""
        return Meaning(self.screen(state).prompt)

    @abstractmethod
    def chip(self, rules: RulesT, /) -> int:
        """The unit of which every amount is a multiple."""

    @abstractmethod
    def collection(self, rules: RulesT, /) -> int:
        """What each seat pays the house, unless it comes with a collection of its own."""

    @abstractmethod
    def describe(self, rules: RulesT, /) -> Phrase:
        """The rules in force but the collection, in one line."""

    @abstractmethod
    def start(self, rules: RulesT, seats: Sequence[Entrant], /) -> StateT:
        """A new hand. `seats` come in button order."""

    @abstractmethod
    def apply(self, draft: StateT, command: Command, /) -> None:
        """Take one of `commands`, a `Void`, a `SetStack` or a `Summary`, or raise `Refusal`."""

    @abstractmethod
    def offers(self, state: StateT, /) -> Iterable[Offer]:
        """What may come next: each is a command that `apply` would take."""

    @abstractmethod
    def result(self, state: StateT, /) -> dict[str, Any]:
        """The game's result keys: always `stacks`, and `net` and `house` once it has ended."""

    @abstractmethod
    def prompt(self, state: StateT, /) -> Phrase:
        """The one line that says what to do now, while the hand runs."""

    @abstractmethod
    def view(self, state: StateT, /) -> dict[str, Any]:
        """What anyone standing at the table can see, with a `prompt`. Words are `Phrase`s."""

    @abstractmethod
    def conceal(self, before: StateT, command: Command, now: StateT, /, *, undone: bool) -> Command:
        """The command without any card that must stay secret while the hand runs."""

    @abstractmethod
    def narrate(self, before: StateT, command: Command, after: StateT, /) -> Phrase:
        """What one of `commands` did."""

    def corrects_step(self, correction: Command, before: StateT, after: StateT, /) -> bool:
        """Whether the step between these states entered what this command corrects."""
        return False

    @abstractmethod
    def exhibits(self, state: StateT, /, *, secrets: bool) -> Iterable[Exhibit]:
        """The cards and what they won, for a report. With `secrets`, those never shown too."""

    @abstractmethod
    def screen(self, state: StateT, /) -> Screen:
        """The allowed commands, as a dealer's taps."""

    @abstractmethod
    def expand(self, state: StateT, command: Command, /) -> list[Command]:
        """What a tap stands for: the commands that need no tap of their own, and then its own."""

    @abstractmethod
    def rulings(self, state: StateT, held: int, /) -> Iterable[Option]:
        """What the floor can rule, late or not. `held` is what is left of a held pot."""

    @abstractmethod
    def ruling_kind(self, command: Command, /) -> Kind:
        """Of a ruling with this command."""

    @abstractmethod
    def situation(self, state: StateT, /) -> str:
        """The same for two hands in which the floor should rule alike."""

    @abstractmethod
    def preview(self, before: StateT, after: StateT, /) -> Preview:
        """Where a ruling would leave the seats and the money."""


AnyGame = Game[Any, Any]
