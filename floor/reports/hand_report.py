"""Builds the audit report of one hand: the verdict first, and then the evidence for it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.utils import timezone

from dealing.fields import parse
from dealing.findings import summary_winners
from dealing.game import Exhibit
from dealing.hand_runner import HandRunner
from dealing.money.fees import Fees, stakes_in_words
from dealing.phrases import Money, all_of, seats_named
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
from floor.reports.hand_narration import HandNarration, is_convertible
from tables.models import Hand

_VERDICTS = {
    "clean": Verdict("Clean", "The hand was recorded in full, and no check failed.", "good"),
    "partial": Verdict(
        "Partial", "No check failed, but the play was not recorded in full.", "warn"
    ),
    "undone": Verdict("Undone", "It was recorded by mistake, and counts as never dealt.", "muted"),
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
"""These checks cite the two ends of a range of entries, not individual entries."""
_VIDEO_MARGIN = timedelta(seconds=30)


def hand_report(hand: Hand, *, for_a_player: bool = False) -> Document:
    """Build the hand's report. The version for a player hides unshown cards and staff's notes."""
    room = Room.current()
    narration = HandNarration(hand, room.zone, for_a_player=for_a_player)
    runner = HandRunner.from_record(narration.record)
    audit = current_audit(hand)
    secrets = not (for_a_player or narration.log.is_running)
    sections: list[Sheet | Prose] = [money_sheet(narration.log, for_a_player=for_a_player)]
    sections += map(_exhibit_sheet, runner.game.exhibits(runner.state, secrets=secrets))
    if audit:
        sections.append(_checks_sheet(audit, narration))
    sections += narration.rulings_sheet()
    sections.append(narration.entries_sheet())
    sections += narration.follow_up_sheet()
    # A running hand gets no seal, because its down cards could be guessed from the hash.
    if not narration.log.is_running:
        sections.append(_seal(hand, narration))
    return Document(
        name=f"hand-{hand.pk}{'-player' if for_a_player else ''}",
        title=f"Hand audit report: hand {hand.pk}{', for a player' if for_a_player else ''}",
        room=room.name,
        made_at=narration.local_time(timezone.now()),
        verdict=_mark_if_reconstructed(_verdict(hand, audit), hand),
        facts=list(_facts(hand, narration, runner)),
        sections=sections,
    )


def _mark_if_reconstructed(verdict: Verdict, hand: Hand) -> Verdict:
    if not hand.table.reconstructs:
        return verdict
    note = "It was entered afterwards, from video. Its money and scores are those of its summary."
    meaning = verdict.meaning.replace("was recorded in full", "was entered in full")
    return verdict._replace(
        word=f"Reconstructed: {verdict.word.lower()}", meaning=f"{meaning} {note}"
    )


def _verdict(hand: Hand, audit: Audit | None) -> Verdict:
    if audit is None:
        return _VERDICTS["running" if hand.status == Hand.RUNNING else "pending"]
    failed = [check["code"] for check in audit.checks if check["result"] == "fail"]
    statuses = {follow_up.status for follow_up in hand.follow_ups.all()}
    state = "is signed off" if statuses == {"signed_off"} else "has not been signed off"
    if failed:
        return Verdict("Exceptions", f"Failed: {all_of(*failed)}. The follow-up {state}.", "bad")
    verdict = _VERDICTS["undone" if hand.was_undone else audit.status]
    if statuses:
        meaning = f"{verdict.meaning} An earlier version had an exception, whose follow-up {state}."
        verdict = verdict._replace(meaning=meaning, tone="warn")
    unknown = [check["code"] for check in audit.checks if check["result"] == "not_verifiable"]
    if unknown and audit.status == Audit.Status.CLEAN:
        return verdict._replace(meaning=f"{verdict.meaning} Not verifiable: {all_of(*unknown)}.")
    return verdict


def _facts(
    hand: Hand, narration: HandNarration, runner: HandRunner
) -> Iterator[tuple[str, object]]:
    log = narration.log
    game = runner.game
    fees = parse(log.setup["fees"], Fees) if "fees" in log.setup else None
    if summary := Hand.objects.filter(pk=hand.table.reconstructs or 0).first():
        yield "Table", f"{hand.table.name} (table {summary.table_id}), its hand {summary.number}"
        yield (
            "Summary",
            f"Hand {summary.pk}, of {plain_text(narration.local_time(summary.started_at))}",
        )
    else:
        yield "Table", f"{hand.table.name} (table {hand.table_id}), its hand {log.number}"
        yield "Dealer", ", ".join(map(narration.name_of, log.dealers)) or "Nobody held the table"
    yield "Entered" if summary else "Began", narration.local_time(log.started_at)
    yield "Ended", narration.local_time(log.ended_at) if log.ended_at else "Not yet"
    yield "Game", f"{game.title}. {stakes_in_words(game, runner.rules, fees)}"
    yield "Outcome", _outcome(log.result or {"phase": "running"})
    if details := game.describe_details(runner.rules):
        yield "Rules", details
    if approval := game.approval_number(runner.rules):
        yield "Approval", f"State approval number {approval}"
    if rule_set := log.setup.get("rule_set"):
        yield "Rule set", f"{rule_set['name']}, version {rule_set['version']}"
    filmed = HandNarration(summary, narration.zone, for_a_player=True) if summary else narration
    yield "Video", _video_times(summary or hand, filmed)
    if entered := [reconstruction.pk for reconstruction in reconstructions_of(hand)]:
        yield "In full", f"Reconstructed from video as hand {all_of(*entered)}"


def _video_times(hand: Hand, narration: HandNarration) -> str:
    """Return the stretch of surveillance video to pull for the hand.

    It takes in the device's clock too, since an entry made offline reaches the server late.
    """
    log = narration.log
    during = [
        content
        for content in narration.play_entries
        if log.is_running or content.number <= log.ending_entry
    ]
    times = [at for content in during for at in (content.at, content.device_at) if at]
    times = list(filter(is_convertible, times))
    if log.was_one_touch or log.was_picked_up:
        # The hand's first tap may have come at any point during it. It lies between the hands
        # before and after it, and is assumed to be within five minutes of the tap.
        neighbors = Hand.objects.dealt().filter(
            table=hand.table_id, number__in=(log.number - 1, log.number + 1)
        )
        neighbor_starts = list(neighbors.values_list("started_at", flat=True))
        reach = timedelta(minutes=5)
        times += [max([min(times) - reach, *(at for at in neighbor_starts if at < log.started_at)])]
        times += [
            min([log.started_at + reach, *(at for at in neighbor_starts if at > log.started_at)])
        ]
    first = narration.local_time(min(times) - _VIDEO_MARGIN)
    last = narration.local_time(max(times) + _VIDEO_MARGIN)
    same_day = (first.date(), first.tzname()) == (last.date(), last.tzname())
    return f"Pull {plain_text(first)} to {f'{last:%H:%M:%S}' if same_day else plain_text(last)}"


def _outcome(result: dict[str, Any]) -> str:
    if "undone" in result:
        return "Recorded by mistake, and undone"
    parts = [result["phase"].capitalize()]
    if picked_up := result.get("picked_up"):
        parts.append(f"logged from the table as it lay on street {picked_up['street']}")
    if (summary := result.get("summary")) is not None:
        parts.append("as a summary")
        if "split" in summary:
            parts.append(f"split by {seats_named(*summary_winners(result))}")
        elif summary["winner"]:
            parts.append(f"won by seat {summary['winner']}")
        if summary["pot"] is not None:
            parts.append(f"pot of {Money(summary['pot'])}")
    elif winner := result.get("winner"):
        parts.append(f"won by seat {winner}")
    return ", ".join(parts)


def _checks_sheet(audit: Audit, narration: HandNarration) -> Sheet:
    rows = []
    for check in audit.checks:
        result = check["result"]
        detail = check["detail"]
        if len(detail) > _MAX_DETAIL_LENGTH:
            detail = f"{detail[:_MAX_DETAIL_LENGTH]}… The rest is among the entries."
        label = StyledText(humanize(result), _TONES[result], bold=True)
        rows.append([humanize(check["code"]), label, detail, _cited_entries(check)])
    columns = [
        Column("Check", 1.2),
        Column("Result", 1.4),
        Column("Finding", 7.2),
        Column("Entries", 1.4),
    ]
    title = f"Checks, version {audit.version} of {plain_text(narration.local_time(audit.at))}"
    return Sheet(title, columns, rows)


def _cited_entries(check: dict[str, Any]) -> str:
    entries = sorted(set(check["entries"]))
    if len(entries) < 3 and check["code"] not in _RANGE_CHECKS:
        return ", ".join(map(str, entries))
    return " to ".join(map(str, sorted({*entries[:1], *entries[-1:]})))


def _exhibit_sheet(exhibit: Exhibit) -> Sheet:
    """Convert a table that the game supplies, such as the showdown, to a sheet."""
    rows = [
        [Cards(cell) if isinstance(cell, list) else cell for cell in row] for row in exhibit.rows
    ]
    columns = [
        Column(str(title), _column_width([row[index] for row in rows]), _is_numeric(rows[0], index))
        for index, title in enumerate(exhibit.columns)
    ]
    return Sheet(str(exhibit.title), columns, rows, str(exhibit.note or ""))


def _is_numeric(row: list[object], index: int) -> bool:
    return index > 0 and isinstance(row[index], int)


def _column_width(cells: list[object]) -> float:
    """Return a column's relative width in characters, counting seven for each card."""
    widths = (
        7 * len(cell.faces) + 2 if isinstance(cell, Cards) else len(plain_text(cell)) + 2
        for cell in cells
    )
    return min(70, max(10, *widths))


def _seal(hand: Hand, narration: HandNarration) -> Prose:
    """Return the section with the hash of the hand's last entry."""
    last = hand.entries.get(number=narration.contents[-1].number)
    caption = f"SHA-256 of entry {last.number}, which covers all before it at this table:"
    return Prose("Seal", [StyledText(caption), StyledText(last.hash, bold=True)])
