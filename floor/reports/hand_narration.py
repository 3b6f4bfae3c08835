"""The sections of a hand's report that describe its entries, rulings and follow-up."""

import json
from collections.abc import Iterator
from datetime import MAXYEAR, MINYEAR, datetime
from typing import Any
from zoneinfo import ZoneInfo

from dealing.records.narration import Line, narrate_commands
from floor.accounts import staff
from floor.models import FollowUp
from floor.reports import desk_narration
from floor.reports.document import Column, MultilineText, Sheet, StyledText, humanize
from tables.entries import COMMAND, RULING, EntryContent
from tables.models import Hand
from tables.presenters.hands import narrate_start
from tables.refused_plays import note_without_cards
from tables.state.hand_log import HandLog, entries_of

_PERSON_FIELDS = ("by", "claimed_by", "assigned_to")


def is_convertible(at: datetime) -> bool:
    """Return False for a time so early or late that shifting it could overflow.

    A device with a wrong clock can send any time, and the history keeps it.
    """
    return MINYEAR < at.year < MAXYEAR


class HandNarration:
    """Describes one hand's entries in words.

    With `for_a_player`, it leaves out cards that were never shown and anything that staff typed.
    """

    def __init__(self, hand: Hand, zone: ZoneInfo, *, for_a_player: bool) -> None:
        self.zone = zone
        self.for_a_player = for_a_player
        self.contents = entries_of(hand)
        self.log = HandLog.from_entries(self.contents)
        self.record = self.log.record()
        narrated = narrate_commands(
            self.record, secrets="kept" if for_a_player else "while running"
        )
        self.lines = dict(zip(self.log.entries, narrated, strict=True))
        named = [content.body.get(key) for content in self.contents for key in _PERSON_FIELDS]
        authors = [
            person for content in self.contents for person in (content.by, content.authorised_by)
        ]
        self.people = staff.people_by_id([*named, *authors, *self.log.dealers])
        self.play_entries = [
            content for content in self.contents if not content.kind.startswith(FollowUp.noun)
        ]

    def name_of(self, person_id: int | None) -> str:
        if person_id not in self.people:
            return "unknown"
        person = self.people[person_id]
        return person.name if self.for_a_player else person.name_and_username

    def local_time(self, at: datetime) -> datetime:
        return at.astimezone(self.zone) if is_convertible(at) else at

    def entries_sheet(self) -> Sheet:
        columns = [Column("Entry", 1.3), Column("Time", 1.75), Column("What happened", 9)]
        note = "An entry names its author and device where they differ from the entry before."
        return Sheet("Every entry", columns, list(self._entry_rows()), note, dense=True)

    def rulings_sheet(self) -> Iterator[Sheet]:
        """Yield the sheet of rulings, if the hand has any."""
        rows = [
            [
                str(content.number),
                self.local_time(content.at),
                self.name_of(content.body["by"]),
                self._describe_ruling(content.body),
            ]
            for content in self.contents
            if content.kind == RULING
        ]
        if rows:
            columns = [
                Column("Entry", 0.6),
                Column("Time", 2.2),
                Column("Ruled by", 2.2),
                Column("Ruling", 6),
            ]
            yield Sheet("Rulings", columns, rows)

    def follow_up_sheet(self) -> Iterator[Sheet]:
        """Yield the sheet of follow-up steps, if the hand has any."""
        steps = [content for content in self.contents if content.kind.startswith(FollowUp.noun)]
        if steps:
            rows = [
                [
                    str(content.number),
                    self.local_time(content.at),
                    self._author_name(content),
                    self._describe_step(content),
                ]
                for content in steps
            ]
            columns = [
                Column("Entry", 0.6),
                Column("Time", 2.2),
                Column("By", 2.2),
                Column("Step", 6),
            ]
            yield Sheet("Follow-up and sign-offs", columns, rows)

    def _entry_rows(self) -> Iterator[list[object]]:
        author = ""
        day = f"{self.local_time(self.log.started_at):%Y-%m-%d %Z}"
        for content in self.play_entries:
            if not (lines := list(self._describe_entry(content))):
                continue
            at = self.local_time(content.at)
            if (new_author := self._describe_author(content)) != author:
                author = new_author
                lines.append(StyledText(author, "muted"))
            if (new_day := f"{at:%Y-%m-%d %Z}") != day:
                day = new_day
                lines.append(StyledText(f"Times are now on {day}.", "warn"))
            if content.device_at and abs((content.at - content.device_at).total_seconds()) > 60:
                device_time = f"{self.local_time(content.device_at):%Y-%m-%d %H:%M:%S}"
                lines.append(StyledText(f"The device's clock said {device_time}.", "warn"))
            yield [str(content.number), f"{at:%H:%M:%S}", MultilineText(lines)]

    def _describe_entry(self, content: EntryContent) -> Iterator[StyledText]:
        body = content.body
        if content.number in self.lines:
            yield from self._describe_command(self.lines[content.number])
        elif content.effect.began:
            yield StyledText(narrate_start(content))
        elif content.kind != COMMAND:
            yield StyledText(desk_narration.describe(content, self.name_of))
            yield from self._free_text(desk_narration.free_text(content))
        elif body["type"] == "take_table":
            yield StyledText(f"{self.name_of(content.by)} takes the table.")
        elif body["type"] == "note":
            text = note_without_cards(body["text"]) if self.log.is_running else body["text"]
            yield from self._free_text(text, "Note: ")
        elif not self.for_a_player:
            yield StyledText(f"Not applied ({body['code']}). {body.get('reason', '')}", "warn")
            unapplied = [] if self.log.is_running else body["entries"]
            yield from (StyledText(json.dumps(entry)[:300], "muted") for entry in unapplied)

    def _describe_command(self, line: Line) -> Iterator[StyledText]:
        """Yield a command's narration, naming any later entry that undid or corrected it."""
        undone = line.taken_back_by is not None
        yield StyledText(
            line.words, "muted" if undone else "plain", line.command.floor_only, struck=undone
        )
        if line.taken_back_by is not None:
            yield StyledText(f"Taken back by entry {self.log.entries[line.taken_back_by]}.", "warn")
        if line.corrected_by is not None:
            correction = self.log.entries[line.corrected_by]
            yield StyledText(
                f"Corrected by entry {correction}: {self.lines[correction].words}", "warn"
            )
        yield from self._free_text(line.command.reason, "Reason: ")
        yield from (StyledText(f"Flagged, {flag.code}: {flag}", "bad") for flag in line.flags)

    def _describe_ruling(self, ruling: dict[str, Any]) -> MultilineText:
        line = self.lines.get(ruling["command_entry"])
        decided = filter(None, (desk_narration.verdict(ruling), line and line.words))
        lines = [StyledText(words, bold=True) for words in decided]
        lines += map(StyledText, ruling["facts"])
        lines += self._free_text(ruling["reason"] or "none given", "Reason: ")
        lines += (StyledText(warning, "bad") for warning in desk_narration.warnings(ruling))
        if line and line.taken_back:
            lines.append(StyledText("Taken back by a later entry.", "warn"))
        cited = f"Rule {ruling['rule']}, version {ruling['rule_version']}: {ruling['rule_text']}"
        return MultilineText([*lines, StyledText(cited, "muted")])

    def _describe_step(self, content: EntryContent) -> MultilineText:
        body = content.body
        event = content.kind.removeprefix(f"{FollowUp.noun}_")
        text = f"Exception {body[FollowUp.noun]}: {event.replace('_', ' ')}"
        if event == "opened":
            checks = (humanize(failure["code"]).lower() for failure in body["failures"])
            text += f" for {', '.join(checks)}"
        elif event == "assigned":
            assignee = body["assigned_to"]
            text += f" to {self.name_of(assignee) if assignee else 'nobody'}"
        return MultilineText(
            [StyledText(f"{text}.", bold=event == "signed_off"), *self._free_text(body["note"])]
        )

    def _free_text(self, text: str | None, prefix: str = "") -> list[StyledText]:
        """Return a line for text that staff typed, or no lines in a report for a player."""
        return [StyledText(f"{prefix}{text}")] if text and not self.for_a_player else []

    def _describe_author(self, content: EntryContent) -> str:
        text = f"By {self._author_name(content)}{' (unverified)' if content.unverified else ''}"
        if content.authorised_by not in (None, content.by):
            text += f", for {self.name_of(content.authorised_by)}"
        return f"{text}." if self.for_a_player else f"{text}, on {content.device}."

    def _author_name(self, content: EntryContent) -> str:
        if content.by is None and not content.unverified:
            return "floorcall"
        return self.name_of(content.by)
