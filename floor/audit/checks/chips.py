"""Plain arithmetic on what was recorded, whatever the game. No engine is asked."""

from collections.abc import Iterator
from typing import Any

from dealing.findings import Finding
from dealing.game import COMPLETE
from dealing.phrases import Gain, Money
from floor.audit.evidence import Evidence
from tables.entries import EntryContent
from tables.state.hand_log import HandLog


def money(evidence: Evidence) -> Finding:
    log = evidence.log
    if faults := list(_money_faults(log)):
        return Finding("fail", " ".join(faults), [log.ending_entry])
    detail = "What the seats won and lost and the house took sums to zero."
    if log.recording == "summary":
        detail = "The collection balances. No bets or pots were settled."
    return Finding("pass", detail, [log.first_entry, log.ending_entry])


def collection(evidence: Evidence) -> Finding:
    log, ended = evidence.log, evidence.log.result or {}
    due, promo = _collection_due(log) if ended["phase"] == COMPLETE else (0, 0)
    entries = [log.first_entry, log.ending_entry]
    if ended["house"] != due:
        detail = f"The house took {Money(ended['house'])}, where {Money(due)} was due."
        return Finding("fail", detail, entries)
    if (dropped := ended.get("promo", 0)) != promo:
        detail = f"The promotional drop took {Money(dropped)}, where {Money(promo)} was due."
        return Finding("fail", detail, entries)
    said = f"The house took the {Money(due)} that was due."
    if promo:
        said += f" The promotional drop took its {Money(promo)}."
    if waived := sum(log.waived.values()):
        said += f" The floor had waived {Money(waived)}."
    if moved := (log.outcome() or {}).get("adjusted", {}).get("house"):
        said += f" Adjustments have since changed that by {Gain(moved)}."
    return Finding("pass", said, entries)


def stacks(evidence: Evidence) -> Finding:
    """Tips and unlogged buys make stacks drift, so a recount is listed and is no failure."""
    log, faults, carried = evidence.log, [], 0
    for entrant in log.setup["seats"]:
        if entrant["stack"] is None or (expected := _expected_stack(evidence, entrant)) is None:
            continue
        carried += 1
        if expected != entrant["stack"]:
            said = f"began with {Money(entrant['stack'])}, and should have had {Money(expected)}."
            faults.append(f"Seat {entrant['seat']} {said}")
    if faults:
        return Finding("fail", " ".join(faults), [evidence.after, log.first_entry])
    undone = set(log.entries) - dict(evidence.case.standing).keys()
    recounts = {
        content.number: _describe_recount(content.body, content.effect.recounted.was)
        for content in evidence.history
        if content.effect.recounted and content.number > evidence.after
        if content.number not in undone
    }
    if not (carried or recounts):
        return Finding("not_applicable", "No counted stack came from the hand before.")
    told = [f"Stacks carried rightly from the hand before: {carried}."] if carried else []
    entries = [evidence.after, log.first_entry] if carried else []
    return Finding("pass", " ".join([*told, *recounts.values()]), [*entries, *recounts])


def _collection_due(log: HandLog) -> tuple[int, int]:
    """To the house and to the promotional drop, by the table's schedule."""
    players, fees = len(log.setup["seats"]), log.setup.get("fees", {})
    amount, promo = log.setup["rules"].get("collection", 0) * players, 0
    for rate in sorted(fees["rates"], key=lambda rate: rate["players"]) if fees else ():
        if rate["players"] <= players:
            payers = {"seat": players, "hand": 1, "half_hour": 0}[fees["per"]]
            amount, promo = rate["amount"] * payers, rate["promo"]
    return amount - sum(log.waived.values()), promo


def _money_faults(log: HandLog) -> Iterator[str]:
    ended = log.outcome() or {}
    net = ended["net"]
    if total := sum(net.values()) + sum(ended.get(key, 0) for key in ("house", "held", "promo")):
        yield f"The seats and the house sum to {Gain(total)}, not to zero."
    if ended["phase"] != COMPLETE and any(net.values()):
        yield "The hand did not stand, yet money changed hands."
    if total := sum(ended.get("adjusted", {}).values()):
        yield f"The adjustments sum to {Gain(total)}, not to zero."
    recounted = {command["seat"] for command in log.commands if command["type"] == "set_stack"}
    for entrant in log.setup["seats"]:
        seat, before = entrant["seat"], entrant["stack"]
        gain, after = net[str(seat)], ended["stacks"][str(seat)]
        if before is None or after is None or seat in recounted:
            continue
        if after != before + gain or after < 0:
            yield (
                f"Seat {seat} began with {Money(before)}, made {Gain(gain)} "
                f"and ended with {Money(after)}."
            )


def _expected_stack(evidence: Evidence, entrant: dict[str, Any]) -> int | None:
    """What the stay left the hand before with, and has bought since. None if it was recounted."""
    before, seat = evidence.before, entrant["seat"]
    if before is None or entrant["stay"] not in (one["stay"] for one in before.setup["seats"]):
        return None
    left_with: int | None = (before.result or {})["stacks"][str(seat)]
    if left_with is None or any(
        c.body["seat"] == seat for c in evidence.commands_before("set_stack")
    ):
        return None
    since = (c for c in evidence.history if c.number < evidence.log.first_entry)
    return left_with + sum(_chips_added(content, entrant) for content in since)


def _chips_added(content: EntryContent, entrant: dict[str, Any]) -> int:
    if content.body.get("type") == "add_chips" and content.body["seat"] == entrant["seat"]:
        return int(content.body["amount"])
    return content.effect.adjusted.get(entrant["stay"], 0)


def _describe_recount(command: dict[str, Any], was: int | None) -> str:
    seat, now = command["seat"], command["stack"]
    if now is None:
        return f"Seat {seat} is no longer counted."
    if was is None:
        return f"Seat {seat} is counted from {Money(now)}."
    return f"Seat {seat} was recounted from {Money(was)} to {Money(now)} ({Gain(now - was)})."
