"""One hand as its report tells it: every entry, the rulings and the follow-up."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from dealing.records.narration import Line, narrate_commands
from floor.accounts import staff
from floor.models import FollowUp
from floor.reports import desk_narration
from floor.reports.document import Column, MultilineText, Sheet, StyledText, humanize
from tables.entries import COMMAND, RULING, EntryContent
from tables.models import Hand
from tables.presenters.views import opening_words
from tables.state.hand_log import HandLog, entries_of

_PERSON_FIELDS = ("by", "claimed_by", "assigned_to")


class HandNarration:
    """For a player, it has no card that was not shown, and nothing that staff typed."""

    def __init__(self, hand: Hand, zone: ZoneInfo, *, for_a_player: bool) -> None:
        self.zone = zone
        self.for_a_player = for_a_player
        self.contents = entries_of(hand)
        self.log = HandLog.of(self.contents)
        self.record = self.log.record()
        told = narrate_commands(self.record, secrets="kept" if for_a_player else "while running")
        self.lines = dict(zip(self.log.entries, told, strict=True))
        named = [c.body.get(key) for c in self.contents for key in _PERSON_FIELDS]
        authors = [person for c in self.contents for person in (c.by, c.authorised_by)]
        self.people = staff.people([*named, *authors, *self.log.dealers])
        self.runner = [c for c in self.contents if not c.kind.startswith(FollowUp.noun)]

    def person(self, person: int | None) -> str:
        if person not in self.people:
            return "unknown"
        return (
            self.people[person].name if self.for_a_player else self.people[person].name_and_username
        )

    def local(self, at: datetime) -> datetime:
        return at.astimezone(self.zone)

    def entries(self) -> Sheet:
        columns = [Column("Entry", 1.3), Column("Time", 1.75), Column("What happened", 9)]
        note = "An entry names its author and device where they differ from the entry before."
        return Sheet("Every entry", columns, list(self._entry_rows()), note, dense=True)

    def rulings(self) -> Iterator[Sheet]:
        rows = [
            [str(c.number), self.local(c.at), self.person(c.body["by"]), self._ruling(c.body)]
            for c in self.contents
            if c.kind == RULING
        ]
        if rows:
            shares = {"Entry": 0.6, "Time": 2.2, "Ruled by": 2.2, "Ruling": 6}
            yield Sheet("Rulings", [Column(*one) for one in shares.items()], rows)

    def follow_up(self) -> Iterator[Sheet]:
        steps = [c for c in self.contents if c.kind.startswith(FollowUp.noun)]
        if steps:
            rows = [[str(c.number), self.local(c.at), self._by(c), self._step(c)] for c in steps]
            shares = {"Entry": 0.6, "Time": 2.2, "By": 2.2, "Step": 6}
            yield Sheet("Follow-up and sign-offs", [Column(*one) for one in shares.items()], rows)

    def _entry_rows(self) -> Iterator[list[object]]:
        author, day = "", f"{self.local(self.log.started_at):%Y-%m-%d %Z}"
        for content in self.runner:
            if not (said := list(self._happened(content))):
                continue
            at = self.local(content.at)
            if (new_author := self._author(content)) != author:
                said.append(StyledText(author := new_author, "muted"))
            if (new_day := f"{at:%Y-%m-%d %Z}") != day:
                said.append(StyledText(f"Times are now on {(day := new_day)}.", "warn"))
            if content.device_at and abs((content.at - content.device_at).total_seconds()) > 60:
                touched = f"{self.local(content.device_at):%Y-%m-%d %H:%M:%S}"
                said.append(StyledText(f"The device's clock said {touched}.", "warn"))
            yield [str(content.number), f"{at:%H:%M:%S}", MultilineText(said)]

    def _happened(self, content: EntryContent) -> Iterator[StyledText]:
        body = content.body
        if content.number in self.lines:
            yield from self._told(self.lines[content.number])
        elif content.effect.began:
            yield StyledText(opening_words(content))
        elif content.kind != COMMAND:
            yield StyledText(desk_narration.describe(content, self.person))
            yield from self._typed(desk_narration.free_text(content))
        elif body["type"] == "take_table":
            yield StyledText(f"{self.person(content.by)} takes the table.")
        elif body["type"] == "note":
            yield from self._typed(body["text"], "Note: ")
        elif not self.for_a_player:
            yield StyledText(f"Not applied ({body['code']}). {body.get('reason', '')}", "warn")
            kept = [] if self.log.is_running else body["entries"]
            yield from (StyledText(json.dumps(entry)[:300], "muted") for entry in kept)

    def _told(self, line: Line) -> Iterator[StyledText]:
        """A correction stands beside its original, and each names the other."""
        gone = line.taken_back_by is not None
        yield StyledText(
            line.words, "muted" if gone else "plain", line.command.floor_only, struck=gone
        )
        if line.taken_back_by is not None:
            yield StyledText(f"Taken back by entry {self.log.entries[line.taken_back_by]}.", "warn")
        if line.corrected_by is not None:
            mend = self.log.entries[line.corrected_by]
            yield StyledText(f"Corrected by entry {mend}: {self.lines[mend].words}", "warn")
        yield from self._typed(line.command.reason, "Reason: ")
        yield from (StyledText(f"Flagged, {flag.code}: {flag}", "bad") for flag in line.flags)

    def _ruling(self, ruling: dict[str, Any]) -> MultilineText:
        line = self.lines.get(ruling["command_entry"])
        decided = filter(None, (desk_narration.verdict(ruling), line and line.words))
        said = [StyledText(words, bold=True) for words in decided]
        said += map(StyledText, ruling["facts"])
        said += self._typed(ruling["reason"] or "none given", "Reason: ")
        said += (StyledText(mark, "bad") for mark in desk_narration.warnings(ruling))
        if line and line.taken_back:
            said.append(StyledText("Taken back by a later entry.", "warn"))
        cited = f"Rule {ruling['rule']}, version {ruling['rule_version']}: {ruling['rule_text']}"
        return MultilineText([*said, StyledText(cited, "muted")])

    def _step(self, content: EntryContent) -> MultilineText:
        body, event = content.body, content.kind.removeprefix(f"{FollowUp.noun}_")
        said = f"Exception {body[FollowUp.noun]}: {event.replace('_', ' ')}"
        if event == "opened":
            said += f" for {', '.join(humanize(one['code']).lower() for one in body['failures'])}"
        elif event == "assigned":
            said += f" to {self.person(body['assigned_to']) if body['assigned_to'] else 'nobody'}"
        return MultilineText(
            [StyledText(f"{said}.", bold=event == "signed_off"), *self._typed(body["note"])]
        )

    def _typed(self, words: str | None, lead: str = "") -> list[StyledText]:
        return [StyledText(f"{lead}{words}")] if words and not self.for_a_player else []

    def _author(self, content: EntryContent) -> str:
        said = f"By {self._by(content)}{' (unverified)' if content.unverified else ''}"
        if content.authorised_by not in (None, content.by):
            said += f", for {self.person(content.authorised_by)}"
        return f"{said}." if self.for_a_player else f"{said}, on {content.device}."

    def _by(self, content: EntryContent) -> str:
        return (
            "floorcall"
            if content.by is None and not content.unverified
            else self.person(content.by)
        )
