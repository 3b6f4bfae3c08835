"""The hand audit report: the verdict first, then all that it rests on."""

import json
import threading
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone
from reportlab.platypus import CondPageBreak, Flowable

from dealing.game import Exhibit
from dealing.play import Play
from dealing.story import Line, story
from dealing.words import Money
from floor import staff
from floor.audit.audits import current_audit
from floor.reports import desk_words, paper
from floor.reports.card_faces import CardRow
from floor.reports.money import money_table
from floor.reports.paper import AMBER, GREEN, INK, MUTED, RED, grid, label, text
from tables.entries import COMMAND, Content
from tables.hand_log import HandLog, contents_of
from tables.models import Hand

_VERDICTS = {
    "clean": ("Clean", "The hand was recorded in full, and no check failed.", GREEN),
    "partial": ("Partial", "No check failed, but the play was not recorded in full.", AMBER),
    "exceptions": ("Exceptions", "A check failed. This hand needs a follow-up.", RED),
    "pending": ("Audit pending", "The hand has ended, and its audit has not run yet.", MUTED),
    "running": ("Hand still running", "Down cards stay hidden until the hand ends.", MUTED),
}
_RESULT_COLOURS = {"pass": GREEN, "fail": RED, "not_verifiable": AMBER, "not_applicable": MUTED}
_LONGEST_DETAIL = 1500
_one_at_a_time = threading.Lock()  # ReportLab shares its fonts' state between documents


def hand_report(hand: Hand) -> bytes:
    report = _Report(hand)
    title = f"Hand audit report: hand {hand.pk}"
    with _one_at_a_time:
        footer = f"floorcall · {title} · made {_moment(timezone.now())}"
        return paper.pdf(title, footer, list(report.flowables()))


class _Report:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.contents = contents_of(hand)
        self.log = HandLog.of(self.contents)
        self.record = self.log.record()
        self.play = Play.through(self.record)
        self.lines = dict(zip(self.log.entries, story(self.record), strict=True))
        self.audit = None if self.log.is_running else current_audit(hand)
        authors = [
            person
            for c in self.contents
            for person in (c.by, c.authorised_by, c.body.get("to") if c.kind != COMMAND else None)
        ]
        self.people = staff.people([*authors, *self.log.dealers])

    def flowables(self) -> Iterator[Flowable]:
        unaudited = "running" if self.log.is_running else "pending"
        yield text("Hand audit report", size=20, bold=True)
        yield paper.banner(*_VERDICTS[self.audit.status if self.audit else unaudited])
        yield self._facts()
        yield from self._checks()
        yield from _section("Seats and money", money_table(self.log))
        for exhibit in self.play.game.exhibits(self.play.state):
            yield from _exhibit(exhibit)
        yield from self._rulings()
        yield from _section("Every entry", self._entries())
        if not self.log.is_running:  # a hash would let a down card be guessed
            last = self.hand.entries.get(number=self.contents[-1].number)
            yield paper.heading("Seal")
            yield text(f"SHA-256 of entry {last.number}, which covers all before it at this table:")
            yield text(last.hash, bold=True)

    def _facts(self) -> Flowable:
        log, game, table = self.log, self.play.game, self.hand.table
        dealers = ", ".join(self._person(dealer) for dealer in log.dealers)
        facts = [
            ("Table", f"{table.name} (table {table.pk})"),
            ("Hand", f"{log.id}, number {log.number} at this table"),
            ("Game", game.title),
            ("Dealer", dealers or "Nobody held the table"),
            ("Began", _moment(log.started_at)),
            ("Ended", _moment(log.ended_at) if log.ended_at else "Not yet"),
            ("Rules", game.describe(self.record.rules)),
            ("Outcome", self._outcome()),
        ]
        pairs = zip(facts[::2], facts[1::2], strict=True)
        return grid(
            [[label(a), b, label(c), d] for (a, b), (c, d) in pairs], (1, 5, 1, 5), head=False
        )

    def _outcome(self) -> str:
        result = self.log.result or {"phase": "running"}
        said = [result["phase"].capitalize()]
        if (summary := result.get("summary")) is not None:
            said.append("as a summary")
            if summary["winner"]:
                said.append(f"won by seat {summary['winner']}")
            if summary["pot"] is not None:
                said.append(f"pot of {Money(summary['pot'])}")
        return ", ".join(said)

    def _checks(self) -> Iterator[Flowable]:
        if self.audit is None:
            return
        rows: list[Sequence[object]] = [[label("Check"), label("Result"), label("Finding")]]
        for check in self.audit.checks:
            result, detail = check["result"], check["detail"]
            if len(detail) > _LONGEST_DETAIL:
                detail = f"{detail[:_LONGEST_DETAIL]}… The rest is among the entries below."
            said = text(_titled(result), bold=True, colour=_RESULT_COLOURS[result])
            rows.append([_titled(check["code"]), said, detail])
        title = f"Audit, version {self.audit.version}, {_moment(self.audit.at)}"
        yield from _section(title, grid(rows, (1, 1.5, 8.5)))

    def _rulings(self) -> Iterator[Flowable]:
        rows: list[Sequence[object]] = [
            [c.number, _time(c.at), self._person(c.body["by"]), self._ruling(c.body)]
            for c in self.contents
            if c.kind == "ruling"
        ]
        if rows:
            head = [label(name) for name in ("Entry", "Time", "Ruled by", "Ruling")]
            yield from _section("Rulings", grid([head, *rows], (0.7, 1, 2.6, 6.7)))

    def _ruling(self, ruling: dict[str, Any]) -> list[Flowable]:
        line = self.lines.get(ruling["command_entry"])
        said = [text(line.words, bold=True)] if line else []
        if verdict := desk_words.verdict(ruling):
            said.insert(0, text(verdict, bold=True))
        marks = [text(mark, colour=RED) for mark in desk_words.marks(ruling)]
        if line and line.taken_back:
            marks.append(label("Taken back by a later entry."))
        cited = f"Rule {ruling['rule']}, version {ruling['rule_version']}: {ruling['rule_text']}"
        return [*said, text(f"Reason: {ruling['reason'] or 'none given'}"), *marks, label(cited)]

    def _entries(self) -> Flowable:
        head = [label(name) for name in ("Entry", "Time", "By", "Device", "What happened")]
        rows = [
            [c.number, _time(c.at), self._author(c), label(c.device), self._happened(c)]
            for c in self.contents
        ]
        return grid([head, *rows], (0.7, 1, 1.3, 1.8, 6.2))

    def _happened(self, content: Content) -> object:
        if content.number in self.lines:
            return _told(self.lines[content.number])
        if content.effect.began:
            return "The hand begins."
        body = content.body
        if content.kind != COMMAND:
            return desk_words.told(content, self._person)
        if body["type"] == "note":
            return f"Note: {body['text']}"
        if body["type"] == "unapplied":
            kept = [] if self.log.is_running else body["entries"]
            said = f"Not applied, from the tablet ({body['code']}). {body.get('reason', '')}"
            return [text(said, colour=AMBER), *(label(json.dumps(entry)[:300]) for entry in kept)]
        return f"{self._person(content.by)} takes the table."

    def _author(self, content: Content) -> str:
        if content.by is None and not content.unverified:
            return "floorcall"
        return f"{self._username(content.by)}{' (unverified)' if content.unverified else ''}"

    def _username(self, person: int | None) -> str:
        return self.people[person].username if person in self.people else "unknown"

    def _person(self, person: int | None) -> str:
        username = self._username(person)
        return f"{self.people[person].name} ({username})" if person in self.people else username


def _told(line: Line) -> list[Flowable]:
    gone = line.taken_back
    told: list[Flowable] = [
        text(line.words, bold=line.command.floor_only, colour=MUTED if gone else INK, struck=gone)
    ]
    if gone:
        told.append(label("Taken back by a later entry."))
    if line.command.reason:
        told.append(text(f"Reason: {line.command.reason}"))
    return [*told, *(text(f"Flagged, {flag.code}: {flag}", colour=RED) for flag in line.flags)]


def _exhibit(exhibit: Exhibit) -> Iterator[Flowable]:
    def cell(value: object) -> object:
        if isinstance(value, list):
            return CardRow(value)
        return text(value, right=True) if isinstance(value, Money) else value

    first = exhibit.rows[0]
    head = [
        label(c, right=isinstance(v, Money)) for c, v in zip(exhibit.columns, first, strict=True)
    ]
    shares = [1.3 if at == 0 or isinstance(v, Money) else 4 for at, v in enumerate(first)]
    rows = [[cell(value) for value in row] for row in exhibit.rows]
    yield from _section(exhibit.title, grid([head, *rows], shares))
    if any(isinstance(value, list) for value in first):
        yield text("A shaded card was due face down.", size=8, colour=MUTED, spaceBefore=2)


def _section(title: object, body: Flowable) -> Iterator[Flowable]:
    yield CondPageBreak(70)
    yield paper.heading(title)
    yield body


def _titled(code: str) -> str:
    return code.replace("_", " ").capitalize()


def _moment(at: datetime) -> str:
    return f"{timezone.localtime(at):%Y-%m-%d %H:%M:%S %Z}"


def _time(at: datetime) -> str:
    return f"{timezone.localtime(at):%H:%M:%S}"
