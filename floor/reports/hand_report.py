"""The hand audit report: the verdict first, then all that it rests on."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.utils import timezone

from dealing.fields import parse
from dealing.game import Exhibit
from dealing.hand_runner import HandRunner
from dealing.money.fees import Fees, stakes_in_words
from dealing.phrases import Money, all_of
from floor.audit.audits import current_audit
from floor.desk.video import reconstructions_of
from floor.models import Audit, Room
from floor.reports.document import (
    Cards,
    Column,
    Document,
    Prose,
    Sheet,
    StyledText,
    Tone,
    Verdict,
    humanize,
    plain_text,
)
from floor.reports.hand_money import money_sheet
from floor.reports.hand_narration import HandNarration
from tables.models import Hand

_VERDICTS = {
    "clean": Verdict("Clean", "The hand was recorded in full, and no check failed.", "good"),
    "partial": Verdict(
        "Partial", "No check failed, but the play was not recorded in full.", "warn"
    ),
    "pending": Verdict("Audit pending", "The hand has ended, and its audit has not run.", "muted"),
    "running": Verdict("Hand still running", "Down cards stay hidden until it ends.", "muted"),
}
_TONES: dict[str, Tone] = {
    "pass": "good",
    "fail": "bad",
    "not_verifiable": "warn",
    "not_applicable": "muted",
}
_MAX_DETAIL_LENGTH = 1500
_RANGE_CHECKS = ("chain", "credentials")
_VIDEO_MARGIN = timedelta(seconds=30)


def hand_report(hand: Hand, *, for_a_player: bool = False) -> Document:
    room = Room.current()
    story = HandNarration(hand, room.zone, for_a_player=for_a_player)
    runner, audit = HandRunner.from_record(story.record), current_audit(hand)
    secrets = not (for_a_player or story.log.is_running)
    return Document(
        name=f"hand-{hand.pk}{'-player' if for_a_player else ''}",
        title=f"Hand audit report: hand {hand.pk}{', for a player' if for_a_player else ''}",
        room=room.name,
        made_at=story.local(timezone.now()),
        verdict=_mark_if_reconstructed(_verdict(hand, audit), hand),
        facts=list(_facts(hand, story, runner)),
        sections=[
            money_sheet(story.log, for_a_player=for_a_player),
            *map(_exhibit_sheet, runner.game.exhibits(runner.state, secrets=secrets)),
            *([_checks_sheet(audit, story)] if audit else []),
            *story.rulings(),
            story.entries(),
            *story.follow_up(),
            *([] if story.log.is_running else [_seal(hand, story)]),  # a hash gives cards away
        ],
    )


def _mark_if_reconstructed(verdict: Verdict, hand: Hand) -> Verdict:
    if not hand.table.reconstructs:
        return verdict
    said = "It was entered afterwards, from video. Its money and scores are those of its summary."
    meaning = verdict.meaning.replace("was recorded in full", "was entered in full")
    return verdict._replace(
        word=f"Reconstructed: {verdict.word.lower()}", meaning=f"{meaning} {said}"
    )


def _verdict(hand: Hand, audit: Audit | None) -> Verdict:
    if audit is None:
        return _VERDICTS["running" if hand.status == Hand.RUNNING else "pending"]
    failed = [check["code"] for check in audit.checks if check["result"] == "fail"]
    states = {follow_up.status for follow_up in hand.follow_ups.all()}
    state = "is signed off" if states == {"signed_off"} else "has not been signed off"
    if failed:
        return Verdict("Exceptions", f"Failed: {all_of(*failed)}. The follow-up {state}.", "bad")
    verdict = _VERDICTS[audit.status]
    if states:
        said = f"{verdict.meaning} An earlier version had an exception, whose follow-up {state}."
        verdict = verdict._replace(meaning=said, tone="warn")
    unknown = [check["code"] for check in audit.checks if check["result"] == "not_verifiable"]
    if unknown and audit.status == Audit.Status.CLEAN:
        return verdict._replace(meaning=f"{verdict.meaning} Not verifiable: {all_of(*unknown)}.")
    return verdict


def _facts(hand: Hand, story: HandNarration, runner: HandRunner) -> Iterator[tuple[str, object]]:
    log, game = story.log, runner.game
    fees = parse(log.setup["fees"], Fees) if "fees" in log.setup else None
    if summary := Hand.objects.filter(pk=hand.table.reconstructs or 0).first():
        yield "Table", f"{hand.table.name} (table {summary.table_id}), its hand {summary.number}"
        yield "Summary", f"Hand {summary.pk}, of {plain_text(story.local(summary.started_at))}"
    else:
        yield "Table", f"{hand.table.name} (table {hand.table_id}), its hand {log.number}"
        yield "Dealer", ", ".join(map(story.person, log.dealers)) or "Nobody held the table"
    yield "Entered" if summary else "Began", story.local(log.started_at)
    yield "Ended", story.local(log.ended_at) if log.ended_at else "Not yet"
    yield "Game", f"{game.title}. {stakes_in_words(game, runner.rules, fees)}"
    yield "Outcome", _outcome(log.result or {"phase": "running"})
    if small_print := game.describe_details(runner.rules):
        yield "Rules", small_print
    if spread := log.setup.get("rule_set"):
        yield "Rule set", f"{spread['name']}, version {spread['version']}"
    filmed = HandNarration(summary, story.zone, for_a_player=True) if summary else story
    yield "Video", _video_times(summary or hand, filmed)
    if entered := [one.pk for one in reconstructions_of(hand)]:
        yield "In full", f"Reconstructed from video as hand {all_of(*entered)}"


def _video_times(hand: Hand, story: HandNarration) -> str:
    """A device's clock knows when an entry that waited was touched."""
    log = story.log
    during = [c for c in story.runner if log.is_running or c.number <= log.ending_entry]
    times = [at for content in during for at in (content.at, content.device_at) if at]
    if log.commands and log.commands[0]["type"] == "next_hand":
        # One touch, at any point of the hand: it lies between its neighbours.
        near = hand.table.hands.filter(number__in=(log.number - 1, log.number + 1))
        others = list(near.values_list("started_at", flat=True))
        reach = timedelta(minutes=5)
        times += [max([min(times) - reach, *(at for at in others if at < log.started_at)])]
        times += [min([log.started_at + reach, *(at for at in others if at > log.started_at)])]
    first, last = story.local(min(times) - _VIDEO_MARGIN), story.local(max(times) + _VIDEO_MARGIN)
    same_day = (first.date(), first.tzname()) == (last.date(), last.tzname())
    return f"Pull {plain_text(first)} to {f'{last:%H:%M:%S}' if same_day else plain_text(last)}"


def _outcome(result: dict[str, Any]) -> str:
    said = [result["phase"].capitalize()]
    if (summary := result.get("summary")) is not None:
        said.append("as a summary")
        if summary["winner"]:
            said.append(f"won by seat {summary['winner']}")
        if summary["pot"] is not None:
            said.append(f"pot of {Money(summary['pot'])}")
    elif winner := result.get("winner"):
        said.append(f"won by seat {winner}")
    return ", ".join(said)


def _checks_sheet(audit: Audit, story: HandNarration) -> Sheet:
    rows = []
    for check in audit.checks:
        result, detail = check["result"], check["detail"]
        if len(detail) > _MAX_DETAIL_LENGTH:
            detail = f"{detail[:_MAX_DETAIL_LENGTH]}… The rest is among the entries."
        said = StyledText(humanize(result), _TONES[result], bold=True)
        rows.append([humanize(check["code"]), said, detail, _cited_entries(check)])
    shares = {"Check": 1.2, "Result": 1.4, "Finding": 7.2, "Entries": 1.4}
    title = f"Checks, version {audit.version} of {plain_text(story.local(audit.at))}"
    return Sheet(title, [Column(*one) for one in shares.items()], rows)


def _cited_entries(check: dict[str, Any]) -> str:
    entries = sorted(set(check["entries"]))
    if len(entries) < 3 and check["code"] not in _RANGE_CHECKS:
        return ", ".join(map(str, entries))
    return " to ".join(map(str, sorted({*entries[:1], *entries[-1:]})))


def _exhibit_sheet(exhibit: Exhibit) -> Sheet:
    rows = [
        [Cards(cell) if isinstance(cell, list) else cell for cell in row] for row in exhibit.rows
    ]
    columns = [
        Column(str(title), _column_width([row[at] for row in rows]), _is_numeric(rows[0], at))
        for at, title in enumerate(exhibit.columns)
    ]
    return Sheet(str(exhibit.title), columns, rows, str(exhibit.note or ""))


def _is_numeric(row: list[object], at: int) -> bool:
    return at > 0 and isinstance(row[at], int)


def _column_width(cells: list[object]) -> float:
    """In characters, of which a card takes seven."""
    widths = (
        7 * len(c.faces) + 2 if isinstance(c, Cards) else len(plain_text(c)) + 2 for c in cells
    )
    return min(70, max(10, *widths))


def _seal(hand: Hand, story: HandNarration) -> Prose:
    last = hand.entries.get(number=story.contents[-1].number)
    said = f"SHA-256 of entry {last.number}, which covers all before it at this table:"
    return Prose("Seal", [StyledText(said), StyledText(last.hash, bold=True)])
