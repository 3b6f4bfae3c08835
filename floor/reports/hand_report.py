"""Builds the audit report of one hand: the verdict first, and then the evidence for it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.utils import timezone, translation

from dealing.fields import parse
from dealing.findings import winners_and_pot
from dealing.game import Exhibit
from dealing.hand_runner import HandRunner
from dealing.money.fees import Fees, game_in_words
from dealing.phrases import Capitalized, Money, Phrase, comma_list, seats_named, separated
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
    plain_text,
)
from floor.reports.hand_checks import checks_sheet, hand_verdict
from floor.reports.hand_money import money_sheet
from floor.reports.hand_narration import HandNarration
from floor.reports.naming import hand_file_name, hand_name
from tables.entries import WRONG_CLOCK
from tables.models import Hand
from tables.policy.charges import needs_button
from tables.state.hand_log import HandLog

_PHASES = {
    "complete": Phrase("Complete"),
    "misdeal": Phrase("Misdeal"),
    "void": Capitalized(Phrase("void")),
}
_VIDEO_MARGIN = timedelta(seconds=30)


def hand_report(hand: Hand, *, for_a_player: bool = False, language: str = "en") -> Document:
    """Build the hand's report. The version for a player hides unshown cards and staff's notes."""
    room = Room.current()
    title = Phrase("Hand audit report: {hand}", hand=hand_name(hand))
    kind = "report"
    if for_a_player:
        title, kind = Phrase("{report}, for a player", report=title), "report-for-a-player"
    with translation.override(language):
        narration = HandNarration(hand, room.zone, for_a_player=for_a_player)
        runner = HandRunner.from_record(narration.record)
        audit = current_audit(hand)
        return Document(
            name=hand_file_name(hand, kind if language == "en" else f"{kind}-{language}"),
            title=title,
            room=room.name,
            made_at=narration.local_time(timezone.now()),
            verdict=hand_verdict(hand, audit),
            facts=list(_facts(hand, narration, runner)),
            sections=list(_sections(hand, narration, runner, audit)),
            language=language,
        )


def _sections(
    hand: Hand, narration: HandNarration, runner: HandRunner, audit: Audit | None
) -> Iterator[Sheet | Prose]:
    secrets = not (narration.for_a_player or narration.log.is_running)
    log = narration.log
    shows_button = needs_button(runner.game, _fees(log))
    yield money_sheet(log, for_a_player=narration.for_a_player, shows_button=shows_button)
    yield from map(_exhibit_sheet, runner.game.exhibits(runner.state, secrets=secrets))
    if audit:
        yield checks_sheet(audit, narration.local_time(audit.at))
    yield from narration.rulings_sheet()
    yield narration.entries_sheet()
    yield from narration.follow_up_sheet()
    # A running hand gets no seal, because its down cards could be guessed from the hash.
    if not narration.log.is_running:
        yield _seal(hand, narration)


def _fees(log: HandLog) -> Fees | None:
    return parse(log.setup["fees"], Fees) if "fees" in log.setup else None


def _facts(
    hand: Hand, narration: HandNarration, runner: HandRunner
) -> Iterator[tuple[Phrase, object]]:
    log = narration.log
    game = runner.game
    fees = _fees(log)
    summary = hand.as_dealt if hand.table.reconstructs else None
    yield Phrase("Table"), hand_name(hand.as_dealt)
    if summary:
        began = plain_text(narration.local_time(summary.started_at))
        yield (
            Phrase("Summary"),
            Phrase("Hand {number}, of {time}", number=summary.number, time=began),
        )
    else:
        dealers = ", ".join(map(narration.name_of, log.dealers))
        yield Phrase("Dealer"), dealers or Phrase("Nobody held the table")
    yield Phrase("Entered") if summary else Phrase("Began"), narration.local_time(log.started_at)
    yield Phrase("Ended"), narration.local_time(log.ended_at) if log.ended_at else Phrase("Not yet")
    yield Phrase("Game"), game_in_words(game, runner.rules, fees)
    yield Phrase("Outcome"), _outcome(_result_now(log, runner))
    if details := game.describe_details(runner.rules):
        yield Phrase("Rules"), separated(*details)
    if approval := game.approval_number(runner.rules):
        yield Phrase("Approval"), Phrase("State approval number {name}", name=approval)
    if rule_set := log.setup.get("rule_set"):
        named = Phrase(
            "{rule_set}, version {version}", rule_set=rule_set["name"], version=rule_set["version"]
        )
        yield Phrase("Rule set"), named
    filmed = HandNarration(summary, narration.zone, for_a_player=True) if summary else narration
    yield Phrase("Video"), _video_times(summary or hand, filmed)
    if reconstructions_of(hand):
        yield Phrase("In full"), Phrase("Reconstructed from video, with a report of its own")


def _video_times(hand: Hand, narration: HandNarration) -> Phrase:
    """Return the stretch of surveillance video to pull for the hand.

    It takes in the device's clock too, since an entry made offline reaches the server late.
    """
    log = narration.log
    during = [
        content
        for content in narration.play_entries
        if log.is_running or content.number <= log.ending_entry
    ]
    times = [
        at
        for content in during
        for at in (content.at, content.device_at)
        if at and abs(at - content.at) < WRONG_CLOCK
    ]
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
    until = f"{last:%H:%M:%S}" if same_day else plain_text(last)
    return Phrase("Pull {since} to {until}", since=plain_text(first), until=until)


def _result_now(log: HandLog, runner: HandRunner) -> dict[str, Any] | None:
    """Return the recorded result, or the replayed one if the floor has since adjusted a score."""
    outcome = log.outcome() or {}
    return runner.result_now() if "rescored" in outcome else outcome or None


def _outcome(result: dict[str, Any] | None) -> object:
    if result is None:
        return Phrase("Running")
    if "undone" in result:
        return Phrase("Recorded by mistake, and undone")
    parts = [_PHASES[result["phase"]]]
    if picked_up := result.get("picked_up"):
        street = picked_up["street"]
        parts.append(Phrase("logged from the table as it lay on street {street}", street=street))
    if "summary" in result:
        parts.append(Phrase("as a summary"))
    winners, pot = winners_and_pot(result)
    if len(winners) > 1:
        parts.append(Phrase("split by {seats}", seats=seats_named(*winners)))
    elif winners:
        parts.append(Phrase("won by seat {seat}", seat=winners[0]))
    if pot is not None:
        parts.append(Phrase("pot of {amount}", amount=Money(pot)))
    return comma_list(parts)


def _exhibit_sheet(exhibit: Exhibit) -> Sheet:
    """Convert a table that the game supplies, such as the showdown, to a sheet."""
    rows = [
        [Cards(cell) if isinstance(cell, list) else cell for cell in row] for row in exhibit.rows
    ]
    columns = [
        Column(title, _column_width([row[index] for row in rows]), _is_numeric(rows[0], index))
        for index, title in enumerate(exhibit.columns)
    ]
    return Sheet(exhibit.title, columns, rows, exhibit.note or "")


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
    caption = Phrase(
        "SHA-256 of entry {entry}, which covers all before it at this table:", entry=last.number
    )
    return Prose(Phrase("Seal"), [StyledText(caption), StyledText(last.hash, bold=True)])
