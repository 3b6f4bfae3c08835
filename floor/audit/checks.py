"""The checks. Each says what it found and which entries show it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from dealing.commands import SetStack
from dealing.game import COMPLETE
from dealing.games import GAMES
from dealing.words import Gain, Money
from floor.audit.evidence import Evidence
from tables.verifying import AlteredError, check_link_after, linked

Result = Literal["pass", "fail", "not_verifiable", "not_applicable"]


class Finding(NamedTuple):
    result: Result
    detail: str
    entries: Sequence[int] = ()


def chain(evidence: Evidence) -> Finding:
    hand, first = evidence.hand, evidence.after + 1
    since = hand.entries.filter(number__gt=hand.ending_entry, number__lte=hand.last_entry)
    stretches = [(number - 1, number) for number in since.values_list("number", flat=True)]
    try:
        for after, through in [(evidence.after, hand.ending_entry), *stretches]:
            *_, (_, last_hash) = linked(hand.table_id, after, through)
            check_link_after(hand.table_id, through, last_hash)
    except AlteredError as error:
        return Finding("fail", f"The history was altered: {error}.", [error.entry])
    detail = f"Entries {first} to {hand.ending_entry} match their hashes and follow one another."
    later = f" So do the hand's {len(stretches)} later ones." if stretches else ""
    return Finding("pass", detail + later, [first, hand.last_entry])


def result(evidence: Evidence) -> Finding:
    log, play = evidence.log, evidence.replayed
    if play.refused:
        index, refusal = play.refused[0]
        detail = f"Entry {log.entries[index]} was accepted, but is refused on replay: {refusal}"
        return Finding("fail", detail, [log.entries[index] for index, _ in play.refused])
    if evidence.hand.result != log.result:
        return Finding("fail", "The stored result is not the one in the history.", [log.last_entry])
    recorded, replayed = _comparable(log.result or {}), _comparable(play.result())
    if differing := [key for key in recorded if recorded[key] != replayed.get(key)]:
        detail = f"Replay differs from the recorded result in: {', '.join(differing)}."
        return Finding("fail", detail, [log.last_entry])
    return Finding("pass", "Replaying the history gives the recorded result.", [log.last_entry])


def money(evidence: Evidence) -> Finding:
    """Plain arithmetic on what was recorded, so that a fault of the engine shows too."""
    entries = [evidence.log.first_entry, evidence.log.last_entry]
    if faults := list(_money_faults(evidence)):
        return Finding("fail", " ".join(faults), entries)
    if evidence.log.recording == "summary":
        return Finding("pass", "The collection balances. No bets or pots were settled.", entries)
    return Finding("pass", "What the seats won and lost and the house took sums to zero.", entries)


def play(evidence: Evidence) -> Finding:
    log = evidence.log
    if flags := evidence.replayed.flags():
        found = [f"Entry {log.entries[index]}, {flag.code}: {flag}" for index, flag in flags]
        return Finding("fail", " ".join(found), sorted({log.entries[index] for index, _ in flags}))
    if log.recording == "summary":
        return Finding("not_verifiable", "The play was not recorded in full.")
    return Finding("pass", "No command broke a rule.")


def dealers(evidence: Evidence) -> Finding:
    if unverified := [content.number for content in evidence.contents if content.unverified]:
        detail = "A dealer signed in offline, so no PIN shows who made these entries."
        return Finding("not_verifiable", f"{detail} The first is {unverified[0]}.", unverified)
    return Finding("pass", "Every entry was made with its author's own credentials.")


def recounts(evidence: Evidence) -> Finding:
    """Tips and unlogged buys make stacks drift, so a difference is listed and is no failure."""
    entries = evidence.log.entries
    undone = set(entries) - {entries[step.index] for step in evidence.replayed.standing()}
    found = {
        content.number: _recount(content.body, content.effect.recounted.was)
        for content in evidence.contents
        if content.effect.recounted and content.number not in undone
    }
    if not found:
        return Finding("not_applicable", "No stack was recounted.")
    return Finding("pass", " ".join(found.values()), list(found))


CHECKS: tuple[Callable[[Evidence], Finding], ...] = (chain, result, money, play, dealers, recounts)


def _comparable(keys: dict[str, Any]) -> dict[str, Any]:
    """Without the flags' sentences, which a later release may word better."""
    return {**keys, "flags": [(flag["index"], flag["code"]) for flag in keys.get("flags", ())]}


def _money_faults(evidence: Evidence) -> Iterator[str]:
    record, ended = evidence.record, evidence.log.result or {}
    net, house, stands = ended["net"], ended["house"], ended["phase"] == COMPLETE
    if total := sum(net.values()) + house + ended.get("held", 0):
        yield f"The seats and the house sum to {Gain(total)}, not to zero."
    due = GAMES[record.game].collection(record.rules) * len(record.seats) if stands else 0
    if house != due:
        yield f"The house took {Money(house)}, where {Money(due)} was due."
    if not stands and any(net.values()):
        yield "The hand did not stand, yet money changed hands."
    if total := sum((evidence.log.outcome() or {}).get("adjusted", {}).values()):
        yield f"The adjustments sum to {Gain(total)}, not to zero."
    recounted = {command.seat for command in record.commands if isinstance(command, SetStack)}
    for entrant in record.seats:
        gain, after = net[str(entrant.seat)], ended["stacks"][str(entrant.seat)]
        if entrant.stack is None or after is None or entrant.seat in recounted:
            continue
        if after != entrant.stack + gain or after < 0:
            yield (
                f"Seat {entrant.seat} began with {Money(entrant.stack)}, made {Gain(gain)} "
                f"and ended with {Money(after)}."
            )


def _recount(command: dict[str, Any], was: int | None) -> str:
    seat, now = command["seat"], command["stack"]
    if now is None:
        return f"Seat {seat} is no longer counted."
    if was is None:
        return f"Seat {seat} is counted from {Money(now)}."
    return f"Seat {seat} was recounted from {Money(was)} to {Money(now)} ({Gain(now - was)})."
