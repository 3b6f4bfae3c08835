"""Presents a hand to the API, without the hidden cards of a hand that is still running."""

from collections.abc import Iterable
from typing import Any

from dealing.commands import Retract, Undo
from dealing.fields import serialize
from dealing.hand_record import parse_record
from dealing.hand_runner import HandRunner
from dealing.phrases import Phrase, seats_named
from dealing.records.narration import narrate_commands
from tables.entries import EntryContent, parse_entry
from tables.models import Entry, Hand, Table
from tables.refused_plays import note_without_cards
from tables.state.hand_log import HandLog, entries_of
from tables.state.table_state import parse_state


def hand_view(hand: Hand) -> dict[str, Any]:
    """Return any hand as the API shows it. Only a table's latest hand lists allowed commands."""
    log = HandLog.from_entries(entries_of(hand))
    latest = parse_state(Table.objects.get(pk=hand.table_id).present).hand
    is_latest = latest is not None and latest.id == hand.pk
    return hand_view_from(
        hand.table_id, log, HandRunner.from_record(log.record()), offers=is_latest
    )


def hand_record(hand: Hand) -> dict[str, Any]:
    """Return the record that `floorcall replay` reads. A running hand's has no hidden cards."""
    log = HandLog.from_entries(entries_of(hand))
    commands = log.commands
    if log.is_running:
        # An undone command has had its cards hidden, and would no longer replay.
        lines = [line for line in narrate_commands(log.record()) if not line.taken_back]
        commands = [
            serialize(one.command) for one in lines if not isinstance(one.command, Undo | Retract)
        ]
    about = {"hand": log.id, "table": hand.table_id, "number": log.number, "engine": log.engine}
    times = {"started_at": log.started_at, "ended_at": log.ended_at}
    return {**log.setup, **about, **times, "commands": commands}


def hand_steps(hand: Hand) -> list[dict[str, Any]]:
    """Return each command of a hand with the table as it then looked, showing no hidden card."""
    contents = entries_of(hand)
    log = HandLog.from_entries(contents)
    by_number = {content.number: content for content in contents}
    runner = HandRunner(log.record())
    lines = zip(log.entries, narrate_commands(log.record(), secrets="kept"), strict=True)
    state = runner.state
    steps = []
    for number, line in [(log.first_entry, None), *lines]:
        if line and not line.taken_back and not isinstance(line.command, Undo | Retract):
            state = line.after  # an undone command may have shown a card that is down again
        content = by_number[number]
        steps.append(
            {
                "entry": number,
                "at": content.at,
                "by": content.authorised_by or content.by,
                "words": line.words if line else narrate_start(content),
                "reason": line.command.reason if line else None,
                "is_ruling": content.authorised_by is not None,
                "taken_back": bool(line and line.taken_back),
                "flags": [flag.sentence for flag in line.flags] if line else [],
                "view": {"to_act": state.to_act, **runner.game.view(state)},
            }
        )
    return steps


def narrate_start(content: EntryContent) -> Phrase:
    """Return the sentence for the entry that began a hand."""
    began = content.effect.began
    words = Phrase("The hand begins.")
    if began is None:
        return words
    if began.drawn_from:
        words = Phrase(
            "The hand begins. Seat {seat} is drawn at random to deal, from {seats}.",
            seat=began.record["button"],
            seats=seats_named(*began.drawn_from),
        )
    runner = HandRunner(parse_record({**began.record, "commands": []}))
    for sentence in runner.game.narrate_start(runner.state):
        words = Phrase("{words} {next}", words=words, next=sentence)
    return words


def redact_entries(table: Table, entries: Iterable[Entry]) -> list[EntryContent]:
    """Parse entries, and remove the hidden cards of the running hand.

    The entries must be no newer than `table`, whose state says which hand is running.
    """
    contents = [parse_entry(entry.text) for entry in entries]
    log = parse_state(table.present).running_hand
    if log is None:
        return contents
    # A refused play may hold this hand's cards even if it names no hand, or came before the start.
    earlier = table.hands.filter(number__lt=log.number, ending_entry__lt=log.first_entry)
    since = earlier.order_by("-number").values_list("ending_entry", flat=True).first() or 0
    if recent := [content for content in contents if content.number > since]:
        lines = dict(zip(log.entries, narrate_commands(log.record()), strict=True))
        for content in recent:
            if content.number in lines:
                content.body = serialize(lines[content.number].command)
            elif content.body["type"] == "unapplied":
                content.body["entries"] = []
            elif content.body["type"] == "note":
                content.body["text"] = note_without_cards(content.body["text"])
    return contents


def hand_view_from(
    table_id: int, log: HandLog, runner: HandRunner, *, offers: bool
) -> dict[str, Any]:
    """Return a hand's view from a log and a runner that the caller already has."""
    return {
        "id": log.id,
        "table": table_id,
        "number": log.number,
        "game": runner.game.name,
        "recording": log.recording,
        "reconstructs": log.setup.get("reconstructs"),
        "button": log.setup["button"],
        "dealers": log.dealers,
        "stays": {str(one["seat"]): one["stay"] for one in log.setup["seats"]},
        "started_at": log.started_at,
        "ended_at": log.ended_at,
        **runner.game.view(runner.state),
        **(log.outcome() or runner.result()),
        "allowed": [offer.as_json for offer in runner.offers()] if offers else [],
    }
