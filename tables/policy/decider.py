"""Decides whether a table accepts a command, and with what effect. The game decides all play."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.utils.functional import cached_property
from msgspec.structs import replace

from dealing import hand_record
from dealing.commands import (
    Abandoned,
    Command,
    FinishAsSummary,
    Misdeal,
    NextHand,
    PlayerMove,
    Retract,
    SetStack,
    Void,
)
from dealing.fields import MAX_CENTS, parse
from dealing.game import COMPLETE, Offer
from dealing.games import GAMES
from dealing.hand_runner import HandRunner
from dealing.money.fees import Fees, stakes_in_words
from dealing.money.jackpots import qualifying
from dealing.phrases import Money, Phrase
from dealing.refusals import HAND_RUNNING, Refusal, check_whole_chips
from tables import refusals
from tables.commands import (
    AddChips,
    AtSeat,
    LeaveTable,
    MarkMisdeal,
    MoveButton,
    Note,
    ResetScores,
    Settle,
    Sit,
    Slip,
    Stand,
    StartHand,
    TakeBack,
    TakeTable,
    TimeCharge,
    Tip,
    Unapplied,
)
from tables.entries import Effect, Ended, Recounted, Reopened
from tables.models import Table
from tables.policy import stacks, undo
from tables.policy.buy_ins import why_no_buy_in
from tables.policy.charges import needs_button, time_charge
from tables.policy.hand_setup import ready_to_play, set_up_hand
from tables.policy.restrictions import restrict
from tables.refused_plays import without_cards
from tables.state.hand_cache import runner_for
from tables.state.stay import Stay
from tables.state.table_state import JackpotFund, TableState, parse_state

MAX_COMMANDS_IN_A_HAND = 1000


class Decision(NamedTuple):
    """What an accepted command does, and to which hand."""

    hand: int | None
    """The id of the hand that the command belongs to. A hand that it starts has none yet."""
    effect: Effect
    """Its `owed` is by stay id, because the state does not know the visit of one who has left."""


class Decider:
    """Decides commands against a table's state, to which the caller applies each decision."""

    def __init__(self, state: TableState) -> None:
        self.state = state
        self.game = GAMES[state.game]
        self.tried_cards: list[tuple[int, Command]] = []
        """These commands, each with its hand's id, were compared with that hand's hidden cards."""

    @classmethod
    def for_table(cls, table: Table) -> Self:
        return cls(parse_state(table.present))

    @cached_property
    def runner(self) -> HandRunner | None:
        """The latest hand's runner, or None if there is none or the table has changed games."""
        hand = self.state.hand
        return runner_for(hand) if hand and hand.setup["game"] == self.game.name else None

    @cached_property
    def rules(self) -> Any:
        return parse(self.state.rules, self.game.rules_type)

    @property
    def stakes(self) -> Phrase:
        """The stakes of the next hand."""
        return stakes_in_words(self.game, self.rules, self.state.effective_fees)

    @property
    def cards_in_a_hand(self) -> int:
        """How many cards a showdown is read with, or 0 if none can be read at this table."""
        return 0 if self.state.cards_forbidden else self.game.cards_in_a_hand

    @property
    def shows_button(self) -> bool:
        return needs_button(self.game, self.state.effective_fees)

    def terms_in_play(self) -> tuple[Any, Fees | None]:
        """Return the rules and fees of the running hand, or those of the next if none runs."""
        if (hand := self.state.running_hand) and self.runner:
            fees = hand.setup.get("fees")
            return self.runner.rules, parse(fees, Fees) if fees else None
        return self.rules, self.state.effective_fees

    def decide(
        self,
        command: Command,
        at: datetime,
        *,
        offline: bool = False,
        newcomers: Collection[str] = (),
    ) -> Decision:
        """Return what the command does, or raise `Refusal`. Accepting it advances `runner`.

        `newcomers` are the stays that began after an offline tablet took this time charge.
        """
        restrict(self.state, command)
        running = self.state.running_hand
        match command:
            case StartHand() | NextHand():
                return self._begin(command, at)
            case TakeTable() | Note():
                return Decision(running.id if running else None, Effect())
            case TakeBack():
                return Decision(None, undo.effect_of(command, self.state, self.counted_stacks()))
            case Unapplied(meant_for=hand):
                latest = self.state.hand
                return Decision(hand if latest and latest.id == hand else None, Effect())
            case SetStack() if not self.state.is_in_a_hand(command.seat):
                self._check_chips(command.stack)
                return Decision(None, Effect(recounted=Recounted(self._stay(command.seat).stack)))
            case TimeCharge():
                chips = self.counted_stacks()
                return Decision(
                    None, time_charge(self.state, at, chips, newcomers, offline=offline)
                )
            case Tip():
                stay, chips = self._stay(command.seat), self.counted_stacks()
                self._check_chips(command.amount)
                return Decision(None, stacks.tip(command, stay, chips, offline=offline))
            case Settle():
                stay, chips = self._stay(command.seat), self.counted_stacks()
                return Decision(None, stacks.settle(command, stay, chips))
            case Stand(seat=seat) if self.runner and self.state.is_in_a_hand(seat):
                staked = self.game.staked(self.runner.state)[seat]
                return Decision(None, Effect(left_in_pot=staked))
            case Slip():
                if named := getattr(command, "seat", None):
                    self._stay(named)
                return Decision(None, Effect())
            case Sit() | AtSeat() | LeaveTable() | ResetScores():
                self._check_seating(command)
                # Chips that were sold offline are on the table by now, whatever the limits say.
                if (refusal := self._why_no_buy_in(command)) and not (command.as_played or offline):
                    raise refusal
                return Decision(None, Effect(outside_buy_in=bool(refusal)))
        return self._play(command)

    def offers(self) -> list[Offer]:
        """List the commands that may come between hands. Seating, always allowed, is left out."""
        if self.state.running_hand:
            return []
        offers = [] if self.start_refusal() else [Offer(StartHand()), Offer(NextHand())]
        if self.allows(Retract()):
            offers.append(Offer(Retract()))
        if self.state.reconstructs:
            return offers
        if any(stay.score for stay in self.state.stays.values()):
            offers.append(Offer(ResetScores()))
        if seats := sorted(self.state.stays):
            offers.append(Offer(MoveButton(seats[0]), ("seat",), {"seats": seats}))
        return offers

    def allows(self, command: Command) -> bool:
        """Return whether the table would accept this command for its latest hand."""
        try:
            restrict(self.state, command)
        except Refusal:
            return False
        return bool(self.runner and self.runner.allows(command))

    def start_refusal(self) -> Refusal | None:
        """Return why a hand cannot start now, or None if one can."""
        try:
            restrict(self.state, StartHand())
            ready_to_play(self.state, self.game, self.rules)
        except Refusal as refusal:
            return refusal
        return None

    def expand(self, command: Command, *, fill_in: bool) -> list[Command]:
        """Return the commands to record for one that was sent, in order."""
        running = self.state.running_hand
        if self.state.cards_forbidden:
            command = without_cards(command)
        if isinstance(command, Stand) and (fill_in or not self.game.has_folding):
            return [*self._leaving_the_hand(command.seat), command]
        if isinstance(command, MarkMisdeal):
            return [Misdeal(reason=command.reason)]
        if isinstance(command, Unapplied):
            finishes = command.finish and running and running.id == command.meant_for
            return [command, FinishAsSummary()] if finishes else [command]
        return self.runner.expand(command) if fill_in and self.runner else [command]

    def needs_the_floor(self, command: Command, person: int | None = None) -> bool:
        """Return whether this is an undo that the person may not make without the floor."""
        return undo.needs_the_floor(self.state, self.runner, command, person)

    def counted_in(self) -> dict[int, int]:
        """Return, by seat, the chips bought during the hand that its latest recount included."""
        hand, runner = self.state.hand, self.runner
        if not (hand and runner and hand.counted_in):
            return {}
        recounts = [
            (s.command, s.index) for s in runner.standing() if isinstance(s.command, SetStack)
        ]
        return {recount.seat: hand.counted_in[index] for recount, index in reversed(recounts)}

    def jackpots_hit(self) -> list[JackpotFund]:
        """Return the jackpots that the latest hand's showdown qualifies for."""
        jackpots = self.state.jackpots_of(self.game.name)
        hands = self.game.shown_hands(self.runner.state) if jackpots and self.runner else {}
        return [one for one in jackpots if qualifying(one.qualifier, self.game, hands)]

    def counted_stacks(self) -> dict[str, int]:
        """Return, by stay id, the chips that each player with a counted stack has behind."""
        stays, behind = self.state.stays, self._chips_behind()
        return {
            stays[seat].id: max(0, chips) for seat, chips in behind.items() if chips is not None
        }

    def pay(self, gains: Mapping[str, int]) -> Effect:
        """Return the effect of these gains and losses, which are by stay id."""
        return stacks.pay(self.state, self.counted_stacks(), gains)

    def lifted_by(self, command: Command) -> str | None:
        """Return the flag, `as_played` or `override`, that would get a refused command accepted."""
        if self._why_no_buy_in(command):
            return "as_played"
        if not (isinstance(command, self.game.commands) and self.runner):
            return None
        runner = self.runner.without_hidden_cards() or self.runner
        flags = ["override" if command.floor_only else "as_played"]
        if isinstance(command, PlayerMove):
            flags.append("override")
        for flag in flags:
            if runner.allows(replace(command, **{flag: True})):
                return flag
        return None

    def _leaving_the_hand(self, seat: int) -> list[Command]:
        """Return the commands that take a player who stands up out of the running hand."""
        if self.runner and self.state.is_in_a_hand(seat) and self.runner.allows(Abandoned(seat)):
            return self.runner.expand(Abandoned(seat))
        return []

    def _check_seating(self, command: Command) -> None:
        if isinstance(command, Sit):
            if command.seat > (most := self.game.table_sizes[-1]):
                raise refusals.TOO_MANY_SEATS(most=most)
            if command.seat in self.state.stays:
                raise refusals.SEAT_TAKEN(seat=command.seat)
            self._check_chips(command.stack)
            if command.score and not self.game.keeps_score:
                raise refusals.NO_SCORE()
        elif isinstance(command, ResetScores):
            if not self.game.keeps_score:
                raise refusals.NO_SCORE()
            if self.state.running_hand:
                raise HAND_RUNNING()
        elif isinstance(command, AtSeat):
            stay = self._stay(command.seat)
            if isinstance(command, MoveButton) and self.state.running_hand:
                raise HAND_RUNNING()
            if isinstance(command, AddChips):
                self._check_chips(command.amount)
                if (stay.stack or 0) + command.amount > MAX_CENTS:
                    raise refusals.STACK_TOO_LARGE(amount=Money(MAX_CENTS))

    def _why_no_buy_in(self, command: Command) -> Refusal | None:
        limits = self.game.buy_in_limits(self.rules)
        match command:
            case Sit(stack=int(bought), moved=False):
                return why_no_buy_in(limits, bought, 0)
            case AddChips(seat=seat, amount=bought) if seat in self.state.stays:
                return why_no_buy_in(limits, bought, self._chips_behind()[seat])
        return None

    def _chips_behind(self) -> dict[int, int | None]:
        """Return each seat's chips as they are now, with any bought during the running hand."""
        behind = {seat: stay.stack for seat, stay in self.state.stays.items()}
        if self.runner and self.state.running_hand:
            in_hand, counted_in = self.runner.result()["stacks"], self.counted_in()
            for seat, stay in self.state.dealt_in().items():
                stack, added = in_hand[str(seat)], (stay.added or 0) - counted_in.get(seat, 0)
                behind[seat] = None if stack is None else stack + added
        return behind

    def _stay(self, seat: int) -> Stay:
        if seat not in self.state.stays:
            raise refusals.EMPTY_SEAT(seat=seat)
        return self.state.stays[seat]

    def _check_chips(self, amount: int | None) -> None:
        check_whole_chips(amount or 0, self.game.chip(self.rules))

    def _begin(self, command: Command, at: datetime) -> Decision:
        began = set_up_hand(self.state, self.game, self.rules, at)
        began.can_go_back = self.allows(Retract()) and not self.needs_the_floor(Retract())
        effect = Effect(began=began)
        runner = HandRunner(hand_record.parse_record({**began.record, "commands": []}))
        if isinstance(command, NextHand):
            runner.apply(command)
            effect.ended = self._ended(runner, began.record, {})
            effect.standings = runner.standings
            seats = [entrant["seat"] for entrant in began.record["seats"]]
            stacks.settle_seated(effect, effect.ended, self.state, seats)
        self.runner = runner
        return Decision(None, effect)

    def _play(self, command: Command) -> Decision:
        hand, runner = self.state.hand, self.runner
        if hand is None or runner is None:
            raise refusals.NO_HAND()
        ends_any_hand = isinstance(command, FinishAsSummary | Void)
        if len(hand.commands) >= MAX_COMMANDS_IN_A_HAND and not ends_any_hand:
            raise refusals.HAND_TOO_LONG(count=len(hand.commands))
        effect = Effect()
        if isinstance(command, SetStack):
            added = self._stay(command.seat).added or 0
            effect.recounted = Recounted(self._chips_behind()[command.seat], added)
        if command.names_a_card and (blind := runner.without_hidden_cards()):
            blind.apply(command)  # a refusal from here on would tell something of a hidden card
            self.tried_cards.append((hand.id, command))
        before, departed = runner.standings, stacks.departed(self.state, runner)
        runner.apply(command)
        stacks.settle_departed(effect, departed, stacks.departed(self.state, runner))
        if runner.standings != before:
            effect.standings = runner.standings
        if hand.is_running or isinstance(command, Retract):
            if runner.has_ended:
                effect.ended = self._ended(runner, hand.setup, self.counted_in())
                stacks.settle_seated(effect, effect.ended, self.state, [*self.state.dealt_in()])
            elif not hand.is_running:
                effect.reopened = Reopened(self.state.dealer)
        return Decision(hand.id, effect)

    def _ended(
        self, runner: HandRunner, setup: dict[str, Any], counted_in: dict[int, int]
    ) -> Ended:
        stands = runner.state.phase == COMPLETE
        button = runner.game.next_button(setup, self.state.stays) if stands else setup["button"]
        return Ended(runner.result(), button, counted_in)
