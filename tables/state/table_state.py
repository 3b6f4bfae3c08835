"""A table's current state, and how each entry changes it.

No game's rules are run here, so `verify` can rebuild the state of any release's history.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Self

import msgspec

from dealing.fields import parse, serialize
from dealing.game import COMPLETE, Blinds
from dealing.games import GAMES
from dealing.money.fees import NO_FEES, Fees
from dealing.money.jackpots import Qualifier
from tables.commands import HELD_MINUTES
from tables.entries import (
    CARRIED,
    CHANGED,
    COMMAND,
    DEALER_MOVED,
    REFUNDED,
    RETURNED,
    Began,
    Charged,
    Ended,
    EntryContent,
)
from tables.state.hand_log import HandLog
from tables.state.stay import Stay, total
from tables.state.undoable import MAX_UNDOABLE, PreviousHand, Undoable


class Spread(msgspec.Struct):
    """The version of a rule set that a table plays under."""

    id: int
    name: str
    version: int


class JackpotFund(msgspec.Struct):
    """A fund that one game's hands pay into, with its percentage of their jackpot drop."""

    fund: int
    name: str
    percent: int
    qualifier: Qualifier


class Reconstructed(msgspec.Struct):
    """The summary hand that is being entered from video, with its original setup."""

    hand: int
    record: dict[str, Any]


class TableState(msgspec.Struct):
    """A table's settings, dealer, seats and latest hand. It is stored in `Table.present`."""

    name: str
    game: str
    rules: dict[str, Any]
    recording: str
    size: int
    fees: Fees | None = None
    rule_set: Spread | None = None
    feeds: int | None = None
    """The id of the main table, to which this table's players must move."""
    section: str | None = None
    """The part of the room that the table stands in, by which its calls are routed."""
    tournament: bool = False
    is_open: bool = True
    cards_forbidden: bool = False
    jackpots: tuple[JackpotFund, ...] = ()
    """The jackpots of every game in the room, so that they outlast a change of game."""
    reconstructs: Reconstructed | None = None
    """This is set on a hidden table, at which the floor enters one hand from video."""
    charged_for: datetime | None = None
    """The latest half hour whose time charge was taken."""
    seq: int = 0
    dealer: int | None = None
    dealer_unverified: bool = False
    button: int | None = None
    blinds: Blinds | None = None
    """The blinds of the last hand that stood, if its game has them."""
    stays: dict[int, Stay] = {}
    hand: HandLog | None = None
    game_is_won: bool = False
    """Someone has won. The scores stay on show, and are reset when the next hand starts."""
    scores_were_reset: bool = False
    """The scores were reset after the latest hand began, so its scores no longer count."""
    undoable: list[Undoable] = []
    previous: PreviousHand | None = None
    last_undone: int = 0
    """The number of the undone hand from which the table last returned to the hand before."""

    @classmethod
    def from_first_entry(cls, content: EntryContent) -> Self:
        return parse(content.body, cls)

    @property
    def running_hand(self) -> HandLog | None:
        return self.hand if self.hand and self.hand.is_running else None

    @property
    def hands_begun(self) -> int:
        return max(self.hand.number if self.hand else 0, self.last_undone)

    @property
    def effective_recording(self) -> str:
        """The recording level in effect, which is `summary` wherever play cannot be logged."""
        can_log = GAMES[self.game].is_refereed and not (self.cards_forbidden or self.tournament)
        return self.recording if can_log else "summary"

    @property
    def effective_fees(self) -> Fees | None:
        return NO_FEES if self.tournament else self.fees

    def jackpots_of(self, game: str) -> list[JackpotFund]:
        """Return the jackpots that this game plays for here, which in a tournament is none."""
        return [one for one in self.jackpots if one.qualifier.game == game and not self.tournament]

    def fund_percents(self) -> dict[str, int]:
        """Return the percentage of this table's jackpot drop that each fund gets, by its id."""
        return {str(one.fund): one.percent for one in self.jackpots_of(self.game)}

    def is_in_a_hand(self, seat: int) -> bool:
        return self.running_hand is not None and seat in self.dealt_in()

    def dealt_in(self) -> dict[int, Stay]:
        """Return the stays, by seat, that were dealt into the latest hand and have not left."""
        seats = self.hand.setup["seats"] if self.hand else ()
        ids = {seat["stay"] for seat in seats}
        return {seat: stay for seat, stay in self.stays.items() if stay.id in ids}

    def chips(self) -> dict[str, int]:
        """Return each counted stack by visit id. A running hand's bets count until it ends."""
        stacks = {stay.visit: stay.stack for stay in self.stays.values()}
        if hand := self.running_hand:
            began_with = {seat["seat"]: seat["stack"] for seat in hand.setup["seats"]}
            for seat, stay in self.dealt_in().items():
                stacks[stay.visit] = total(began_with[seat], stay.added)
        return {visit: stack for visit, stack in stacks.items() if stack is not None}

    def apply_entry(self, content: EntryContent) -> None:
        self.seq = content.seq
        if content.kind == DEALER_MOVED:
            self.dealer, self.dealer_unverified = None, False
        elif content.kind == CHANGED:
            changed = parse(serialize(self) | content.body, TableState)
            for name in content.body:
                setattr(self, name, getattr(changed, name))
        elif content.kind == CARRIED:
            seat = content.body["seat"]
            self.stays[seat] = parse(serialize(self.stays[seat]) | content.body["stay"], Stay)
        elif content.kind == RETURNED:
            self.last_undone, self.previous = self.hands_begun, None
            self.hand = parse(content.body, HandLog)
        elif content.effect.cancels:
            self.undoable = [one for one in self.undoable if one.entry != content.effect.cancels]
        elif content.effect.undoable:
            self._apply_undoable(content)
        elif content.kind == COMMAND:
            self._apply_seating(content)
        for stay in self.stays.values():
            if stay.id in content.effect.adjusted:
                stay.add(content.effect.adjusted[stay.id])
            stay.owed += content.effect.owed.get(stay.visit, 0)
        if charged := content.effect.charged:
            self._apply_time(charged, content)
        if content.hand is not None:
            self._apply_play(content)

    def columns(self) -> dict[str, Any]:
        """Return the column values of the `Table` row that repeat parts of this state."""
        return {
            "name": self.name,
            "game": self.game,
            "recording": self.effective_recording,
            "section": self.section or "",
            "is_open": self.is_open,
            "rule_set": self.rule_set and self.rule_set.id,
            "reconstructs": self.reconstructs and self.reconstructs.hand,
            "seq": self.seq,
            "dealer": None if self.dealer_unverified else self.dealer,
        }

    def _apply_undoable(self, content: EntryContent) -> None:
        done = Undoable.before_applying(content, self.stays, self.dealer, self.button)
        self._apply_seating(content)
        done.stay = done.stay_in_its_seat(self.stays)
        self.undoable = [*self.undoable, done][-MAX_UNDOABLE:]

    def _take_back(self, entry: int) -> None:
        done = next(one for one in self.undoable if one.entry == entry)
        self.undoable.remove(done)
        done.restore(self.stays)
        if done.type in ("move_button", "stand"):
            self.button = done.button

    def _apply_seating(self, content: EntryContent) -> None:
        body = content.body
        match body["type"]:
            case "take_table":
                self.dealer, self.dealer_unverified = content.by, content.unverified
            case "leave_table":
                self.dealer, self.dealer_unverified = None, False
            case "sit":
                stay = f"{content.table}-{content.number}"
                if (score := body.get("score", 0)) and self.game_is_won:
                    self._reset_scores()
                chips, player = body.get("stack"), body.get("player")
                self.stays[body["seat"]] = Stay(
                    stay, chips, player, score=score, continues=content.effect.visit
                )
            case "stand":
                del self.stays[body["seat"]]
                if not (self.stays or self.running_hand):
                    self.button = None
            case "reset_scores":
                self._reset_scores()
            case "sit_out" | "sit_in" | "hold":
                seated = self.stays[body["seat"]]
                until = content.at + timedelta(minutes=body.get("minutes", HELD_MINUTES))
                seated.sitting_out = body["type"] != "sit_in"
                seated.held_until = until if body["type"] == "hold" else None
            case "waive":
                for seat, seated in self.stays.items():
                    if body.get("seat", seat) == seat:
                        seated.waived = max(seated.waived, body.get("times", 1))
                        seated.waived_amount = body.get("amount", 0)
            case "move_button":
                self.button = body["seat"]
            case "settle" if content.by is None:  # floorcall settled it, so the dealer must be told
                self.stays[body["seat"]].settled += sum(content.effect.adjusted.values())
            case "add_chips":
                self.stays[body["seat"]].add(body["amount"])
            case "set_stack" if content.hand is None:
                self.stays[body["seat"]].recount(body["stack"])
            case "take_back":
                self._take_back(body["entry"])

    def _apply_play(self, content: EntryContent) -> None:
        effect = content.effect
        if effect.began:
            self._remember_previous_hand(effect.began)
            self.hand = HandLog.from_first_entry(content)
            for stay in self.stays.values():
                stay.added, stay.lost_count = 0, False
            if self.game_is_won:
                self._reset_scores()
            self.scores_were_reset = False
            self._use_waivers(self.hand.waived, 1)
        if self.hand is None or self.hand.id != content.hand:
            return
        self.hand.apply_entry(content)
        if effect.standings:
            self.game_is_won = effect.standings.champion is not None
            for seat, stay in self.dealt_in().items():
                stay.score = effect.standings.scores[seat]
        if effect.ended or effect.began or effect.reopened:
            stands = effect.ended and effect.ended.result["phase"] == COMPLETE
            blinds = self.hand.setup.get("blinds" if stands else "blinds_before")
            self.blinds = parse(blinds, Blinds) if blinds else None
        if effect.ended:
            self._settle_stacks(effect.ended, effect.uncounted)
            if effect.ended.result["phase"] != COMPLETE:
                self._use_waivers(self.hand.waived, -1)
            if self.previous and self.hand.was_undone:
                for stay in self.stays.values():
                    stay.count_added(self.previous.added.get(stay.id, 0))
        elif effect.began or effect.reopened:
            self.button = self.hand.setup["button"]

    def _remember_previous_hand(self, began: Began) -> None:
        """Keep what Undo needs if the new hand is undone. It never reaches past the old one."""
        if (old := self.hand) and not old.was_undone:
            self.undoable = [one for one in self.undoable if one.entry > old.ending_entry]
            ended = old.ending_entry
            self.previous = PreviousHand(old.id, old.number, ended) if began.can_go_back else None
        if self.previous:
            self.previous.added = {s.id: s.added for s in self.stays.values() if s.added != 0}

    def _apply_time(self, charged: Charged, content: EntryContent) -> None:
        is_refund = content.kind == REFUNDED
        self._use_waivers(charged.waived, -1 if is_refund else 1)
        if is_refund and self.charged_for != charged.half_hour:
            return
        self.charged_for = None if is_refund else charged.half_hour
        for stay in self.stays.values():
            stay.unpaid = 0 if is_refund else charged.unpaid.get(stay.id, 0)
            if stay.id in content.effect.adjusted or stay.id in charged.waived:
                stay.paid_for = self.charged_for

    def _use_waivers(self, stays: Collection[str], times: int) -> None:
        for stay in self.stays.values():
            if stay.id in stays:
                stay.waived -= times

    def _reset_scores(self) -> None:
        self.game_is_won, self.scores_were_reset = False, True
        for stay in self.stays.values():
            stay.score = 0

    def _settle_stacks(self, ended: Ended, uncounted: list[int]) -> None:
        self.button = ended.button
        for stay in self.stays.values():
            stay.settled = 0
        for seat, stay in self.dealt_in().items():
            added = None if stay.added is None else stay.added - ended.counted_in.get(seat, 0)
            stay.stack = total(ended.result["stacks"][str(seat)], added)
            stay.lost_count = seat in uncounted


parse_state = msgspec.json.Decoder(TableState).decode
