"""One hand's commands, times and result, collected from its entries."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Self

import msgspec

from dealing.commands import HOUSE, Adjust
from dealing.fields import parse, serialize
from dealing.game import COMPLETE, Standings
from dealing.hand_record import Record, parse_record
from dealing.money.adjustments import still_held, totals
from dealing.money.fees import Fees
from tables.entries import CARD_TRIED, COMMAND, RULING, EntryContent, parse_entry
from tables.models import Hand


class HandLog(msgspec.Struct):
    """A hand as its entries record it. It is built without running the game's rules."""

    id: int
    number: int
    engine: int
    setup: dict[str, Any]
    """The hand's record without its commands."""
    due: int
    time_due: int
    at_summary_table: bool
    dealers: list[int]
    started_at: datetime
    first_entry: int
    last_entry: int
    commands: list[dict[str, Any]] = []
    entries: list[int] = []
    """The number of each command's entry."""
    rulings: list[int] = []
    """The indexes of the commands that the floor made as rulings."""
    counted_in: dict[int, int] = {}
    """By a recount's index, the chips bought during the hand that it included."""
    requests: list[int] = []
    """The index of each request's first command. A tap is one request."""
    latest_request: str = ""
    ending_entry: int = 0
    ended_at: datetime | None = None
    result: dict[str, Any] | None = None
    """The result as it was recorded when the hand ended."""
    rescored: Standings | None = None
    """The scores, if the floor has adjusted them since the hand ended."""

    @classmethod
    def from_first_entry(cls, content: EntryContent) -> Self:
        began = content.effect.began
        if began is None or content.hand is None:
            raise ValueError(f"entry {content.number} does not begin a hand")
        return cls(
            id=content.hand,
            number=began.number,
            engine=began.engine,
            setup=began.record,
            due=began.due,
            time_due=began.time_due,
            at_summary_table=began.recording == "summary",
            dealers=[] if began.dealer is None else [began.dealer],
            started_at=content.happened_at,
            first_entry=content.number,
            last_entry=content.number,
        )

    @classmethod
    def from_entries(cls, contents: Iterable[EntryContent]) -> Self:
        first, *rest = contents
        log = cls.from_first_entry(first)
        for content in (first, *rest):
            log.apply_entry(content)
        return log

    def apply_entry(self, content: EntryContent) -> None:
        kind, effect = content.body.get("type"), content.effect
        if content.kind in (RULING, CARD_TRIED) and not self.is_running:
            self.last_entry = content.number
        if content.kind != COMMAND or kind in ("start_hand", "note", "unapplied"):
            return
        if kind == "take_table":
            self._add_dealer(content.by)
            return
        if (request := f"{content.at.timestamp()} {content.key}") != self.latest_request:
            self.requests.append(len(self.commands))
            self.latest_request = request
        if content.authorised_by is not None:
            self.rulings.append(len(self.commands))
        if effect.recounted:
            self.counted_in[len(self.commands)] = effect.recounted.added
        self.commands.append(content.body)
        self.entries.append(content.number)
        if effect.ended or not self.is_running:
            self.last_entry = content.number
        if effect.ended or effect.reopened:
            self.rescored = None
        elif effect.standings and not self.is_running:
            self.rescored = effect.standings
        if effect.ended:
            self.result, self.ended_at = effect.ended.result, content.happened_at
            self.ending_entry = content.number
        elif effect.reopened:
            self.result = self.ended_at = None
            self._add_dealer(effect.reopened.dealer)

    def _add_dealer(self, person: int | None) -> None:
        if person is not None and person not in self.dealers:
            self.dealers.append(person)

    @property
    def is_running(self) -> bool:
        return self.result is None

    @property
    def was_called_off(self) -> bool:
        return self.result is not None and self.result["phase"] != COMPLETE

    @property
    def was_undone(self) -> bool:
        """Whether the hand was recorded by mistake and taken back, so that it was never dealt."""
        return "undone" in (self.result or ())

    @property
    def was_picked_up(self) -> bool:
        """Whether part of the play was entered only as the table then lay."""
        if self.result is not None:
            return "picked_up" in self.result
        return any(command["type"] in ("pick_up", "catch_up") for command in self.commands)

    @property
    def unseen_bets(self) -> int:
        """What the pots paid out of bets that were made before the log began."""
        is_paid = self.recording != "summary" and not self.was_called_off
        return int((self.result or {}).get("picked_up", {}).get("unseen", 0)) if is_paid else 0

    @property
    def was_one_touch(self) -> bool:
        return bool(self.commands) and self.commands[0]["type"] == "next_hand"

    @property
    def recording(self) -> str:
        """How much of the hand is recorded: `full`, `picked_up`, `summary` or `reconstructed`."""
        # At a summary table, a misdeal or a void is a hand of one command.
        is_bare = self.at_summary_table and self.entries[:1] == [self.ending_entry]
        if is_bare or self.was_one_touch or "summary" in (self.result or ()):
            return "summary"
        if "reconstructs" in self.setup:
            return "reconstructed"
        return "picked_up" if self.was_picked_up else "full"

    @property
    def waived(self) -> dict[str, int]:
        """The collection that was waived, by stay id."""
        return dict(self.setup.get("waived", {}))

    def record(self) -> Record:
        return parse_record({**self.setup, "commands": self.commands})

    def outcome(self) -> dict[str, Any] | None:
        """Return the recorded result with the floor's later adjustments, or None while it runs."""
        if self.result is None:
            return None
        outcome = dict(self.result)
        if adjusted := [parse(one, Adjust) for one in self.commands if one["type"] == "adjust"]:
            outcome["adjusted"] = totals(adjusted)
        if self.rescored:
            outcome["rescored"] = serialize(self.rescored)
        return outcome

    def seats(self) -> list[dict[str, Any]]:
        """Return the column values of the hand's `HandSeat` rows."""
        return [
            {"seat": seat["seat"], "stay": seat["stay"], "player": seat["player"] or ""}
            for seat in self.setup["seats"]
        ]

    def columns(self) -> dict[str, Any]:
        """Return the column values of the hand's `Hand` row."""
        outcome = self.outcome() or {}
        is_complete = outcome.get("phase") == COMPLETE
        due, waived = self.due, sum(self.waived.values())
        if "pot_fee" in self.setup:  # what a pot owes depends on how the hand ends
            due = outcome.get(HOUSE, 0)
            if outcome.get("reduced"):
                fees = parse(self.setup["fees"], Fees)
                waived = min(waived, fees.rate(len(self.setup["seats"])).modified)
        return {
            "number": self.number,
            "status": self.result["phase"] if self.result else Hand.RUNNING,
            "recording": self.recording,
            "started_at": self.started_at,
            "ended_at": self.ended_at,
            "first_entry": self.first_entry,
            "last_entry": self.last_entry,
            "ending_entry": self.ending_entry,
            "result": self.result,
            "held": still_held(outcome),
            "game": self.setup["game"],
            "due": due if is_complete else 0,
            "waived": waived if is_complete else 0,
            "time_due": self.time_due,
            "promo": outcome.get("promo", 0),
            "house": outcome.get(HOUSE, 0) + outcome.get("adjusted", {}).get(HOUSE, 0),
        }


def entries_of(hand: Hand) -> list[EntryContent]:
    texts = hand.entries.order_by("number").values_list("text", flat=True)
    return [parse_entry(text) for text in texts]
