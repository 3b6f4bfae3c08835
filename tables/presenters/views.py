"""What may be told of a table and its hands. A running hand's secret cards are in none of it."""

from collections.abc import Iterable
from typing import Any

from dealing.commands import Retract, Undo
from dealing.fields import plain
from dealing.hand_runner import Play
from dealing.phrases import Phrase, seats_named
from dealing.records.narration import story
from tables.db import raw_sql
from tables.entries import Content, content_of
from tables.models import Entry, Hand, Table
from tables.policy.decider import Decider
from tables.state.hand_log import HandLog, contents_of
from tables.state.table_state import present_of

_glanced: dict[int, tuple[str, dict[str, Any]]] = {}


def table_view(table: Table, decider: Decider, *, offers: bool = True) -> dict[str, Any]:
    """Without `offers`, its hand's `allowed` is left empty."""
    present = decider.present
    hand = None
    if present.hand and decider.play:
        hand = _hand_view(table.pk, present.hand, decider.play, offers=offers)
    return {
        "id": table.pk,
        "name": present.name,
        "game": present.game,
        "rules": present.rules,
        "recording": present.level,
        "fees": present.fees,
        "size": present.size,
        "rule_set": present.rule_set,
        "feeds": present.feeds,
        "open": present.is_open,
        "reconstructs": table.reconstructs,
        "seq": present.seq,
        "dealer": present.dealer,
        "dealer_unverified": present.dealer_unverified,
        "button": present.button,
        "seats": _seats(decider, hand["stacks"] if hand else {}),
        "hand": hand,
        "allowed": [offer.listed for offer in decider.offers()],
    }


def glances() -> list[dict[str, Any]]:
    """A line of the console for each table. Only those that have changed are read again."""
    latest = dict(Table.objects.real().values_list("pk", "last_hash"))
    changed = [pk for pk, hash_ in latest.items() if _glanced.get(pk, [None])[0] != hash_]
    for table in Table.objects.filter(pk__in=raw_sql.among(changed)):
        _glanced[table.pk] = table.last_hash, _glance(table)
    return [dict(_glanced[pk][1]) for pk in latest]


def _glance(table: Table) -> dict[str, Any]:
    present = (decider := Decider.of(table)).present
    hand, play = present.hand, decider.play if present.running_hand else None
    return {
        "id": table.pk,
        "name": present.name,
        "game": decider.game.title,
        "stakes": decider.stakes,
        "chip": decider.game.chip(decider.rules),
        "entry": table.last_entry,
        "recording": present.level,
        "open": present.is_open,
        "dealer": present.dealer,
        "seats": sum(not stay.sitting_out for stay in present.stays.values()),
        "hand": hand and {"id": hand.id, "number": hand.number},
        "running": play is not None,
        "state": play.game.prompt(play.state) if play else Phrase("Between hands"),
    }


def hand_view(hand: Hand) -> dict[str, Any]:
    log = HandLog.of(contents_of(hand))
    is_latest = not Hand.objects.filter(table=hand.table_id, number__gt=hand.number).exists()
    return _hand_view(hand.table_id, log, Play.through(log.record()), offers=is_latest)


def hand_record(hand: Hand) -> dict[str, Any]:
    log = HandLog.of(contents_of(hand))
    commands = log.commands
    if log.is_running:
        # An undone command has had its cards hidden, and would no longer replay.
        lines = [line for line in story(log.record()) if not line.taken_back]
        commands = [
            plain(one.command) for one in lines if not isinstance(one.command, Undo | Retract)
        ]
    about = {"hand": log.id, "table": hand.table_id, "number": log.number, "engine": log.engine}
    times = {"started_at": log.started_at, "ended_at": log.ended_at}
    return {**log.setup, **about, **times, "commands": commands}


def hand_steps(hand: Hand) -> list[dict[str, Any]]:
    """The hand command by command, as it looked at the table. It tells no secret, ended or not."""
    contents = contents_of(hand)
    log, by_number = HandLog.of(contents), {content.number: content for content in contents}
    play = Play(log.record())
    lines = zip(log.entries, story(log.record(), secrets="kept"), strict=True)
    state, steps = play.state, []
    for number, line in [(log.first_entry, None), *lines]:
        if line and not line.taken_back and not isinstance(line.command, Undo | Retract):
            state = line.after  # what was taken back may have shown a card that is down again
        content = by_number[number]
        steps.append(
            {
                "entry": number,
                "at": content.at,
                "by": content.authorised_by or content.by,
                "words": line.words if line else opening_words(content),
                "reason": line.command.reason if line else None,
                "is_ruling": content.authorised_by is not None,
                "taken_back": bool(line and line.taken_back),
                "flags": [flag.sentence for flag in line.flags] if line else [],
                "view": {"to_act": state.to_act, **play.game.view(state)},
            }
        )
    return steps


def opening_words(content: Content) -> Phrase:
    began = content.effect.began
    if not (began and began.drawn_from):
        return Phrase("The hand begins.")
    return Phrase(
        "The hand begins. Seat {seat} is drawn at random to deal, from {seats}.",
        seat=began.record["button"],
        seats=seats_named(*began.drawn_from),
    )


def told(table: Table, entries: Iterable[Entry]) -> list[Content]:
    """The contents of entries that are no later than `table` as it was read."""
    contents = [content_of(entry.text) for entry in entries]
    log = present_of(table.present).running_hand
    if log and contents and contents[-1].number > log.first_entry:
        lines = dict(zip(log.entries, story(log.record()), strict=True))
        for content in contents:
            if content.number in lines:
                content.body = plain(lines[content.number].command)
            elif content.hand == log.id and content.body["type"] == "unapplied":
                content.body["entries"] = []  # no referee has said which of their cards are down
    return contents


def _hand_view(table_id: int, log: HandLog, play: Play, *, offers: bool) -> dict[str, Any]:
    return {
        "id": log.id,
        "table": table_id,
        "number": log.number,
        "game": play.game.name,
        "recording": log.recording,
        "reconstructs": log.setup.get("reconstructs"),
        "button": log.setup["button"],
        "dealers": log.dealers,
        "started_at": log.started_at,
        "ended_at": log.ended_at,
        **play.game.view(play.state),
        **(log.outcome() or play.result()),
        "allowed": [offer.listed for offer in play.offers()] if offers else [],
    }


def _seats(decider: Decider, stacks_in_hand: dict[str, int | None]) -> list[dict[str, Any]]:
    present, counted_in = decider.present, decider.counted_in()
    playing = present.dealt_in() if present.running_hand else {}
    return [
        {
            "seat": seat,
            "stack": stacks_in_hand[str(seat)] if seat in playing else stay.stack,
            "added": (stay.added or 0) - counted_in.get(seat, 0) if seat in playing else 0,
            "stay": stay.id,
            "player": stay.player,
            "sitting_out": stay.sitting_out,
            "held_until": stay.held_until,
            "waived": stay.waived,
            **({"score": stay.score} if decider.game.keeps_score else {}),
        }
        for seat, stay in sorted(present.stays.items())
    ]
