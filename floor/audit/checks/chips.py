"""Audit checks of a hand's money, for every game.

They do their own arithmetic on the recorded amounts, and do not use the rules engine.
"""

from collections.abc import Iterator
from typing import Any

from dealing.findings import Finding
from dealing.game import COMPLETE
from dealing.phrases import Gain, Money, Phrase, in_english
from floor.audit.evidence import Evidence
from tables.entries import EntryContent
from tables.state.hand_log import HandLog


def money(evidence: Evidence) -> Finding:
    """Check that the seats and the house sum to zero, and that each stack changed by its net."""
    log = evidence.log
    if faults := list(_money_faults(log)):
        return Finding("fail", in_english(*faults), [log.ending_entry])
    detail = Phrase("What the seats won and lost and the house took sums to zero.")
    if log.recording == "summary":
        detail = Phrase("The collection balances. No bets or pots were settled.")
    elif unseen := log.unseen_bets:
        detail = Phrase(
            "The seats and the house gained the {unseen} bet before the log began.",
            unseen=Money(unseen),
        )
    return Finding("pass", detail, [log.first_entry, log.ending_entry])


def collection(evidence: Evidence) -> Finding:
    """Check that the house and the promotional drop took what the fee schedule says."""
    log = evidence.log
    result = evidence.log.result or {}
    due, promo = _collection_due(log) if result["phase"] == COMPLETE else (0, 0)
    entries = [log.first_entry, log.ending_entry]
    if result["house"] != due:
        detail = Phrase(
            "The house took {house}, where {due} was due.",
            house=Money(result["house"]),
            due=Money(due),
        )
        return Finding("fail", detail, entries)
    if (dropped := result.get("promo", 0)) != promo:
        detail = Phrase(
            "The promotional drop took {dropped}, where {promo} was due.",
            dropped=Money(dropped),
            promo=Money(promo),
        )
        return Finding("fail", detail, entries)
    sentences = [Phrase("The house took the {due} that was due.", due=Money(due))]
    if promo:
        sentences.append(Phrase("The promotional drop took its {promo}.", promo=Money(promo)))
    if waived := sum(log.waived.values()):
        sentences.append(Phrase("The floor had waived {waived}.", waived=Money(waived)))
    if adjusted := (log.outcome() or {}).get("adjusted", {}).get("house"):
        sentences.append(
            Phrase("Adjustments have since changed that by {adjusted}.", adjusted=Gain(adjusted))
        )
    return Finding("pass", in_english(*sentences), entries)


def stacks(evidence: Evidence) -> Finding:
    """Check that each stack was carried over correctly from the previous hand, or bought fairly.

    Tips and unlogged buys make stacks drift, so a recount is listed but is not a failure.
    """
    log = evidence.log
    faults = []
    carried = 0
    for entrant in log.setup["seats"]:
        if entrant["stack"] is None or (expected := _expected_stack(evidence, entrant)) is None:
            continue
        carried += 1
        if expected != entrant["stack"]:
            faults.append(
                Phrase(
                    "Seat {seat} began with {stack}, and should have had {expected}.",
                    seat=entrant["seat"],
                    stack=Money(entrant["stack"]),
                    expected=Money(expected),
                )
            )
    entries = [evidence.previous_ending, log.first_entry] if faults else []
    for content in evidence.history:
        if content.effect.outside_buy_in and content.number > evidence.previous_ending:
            bought = Money(content.body.get("amount") or content.body["stack"])
            faults.append(
                Phrase(
                    "Seat {seat} bought {bought}, outside the buy-in limits.",
                    seat=content.body["seat"],
                    bought=bought,
                )
            )
            entries.append(content.number)
    if faults:
        return Finding("fail", in_english(*faults), entries)
    undone = set(log.entries) - dict(evidence.case.standing).keys()
    recounts = {
        content.number: _describe_recount(content.body, content.effect.recounted.was)
        for content in evidence.history
        if content.effect.recounted and content.number > evidence.previous_ending
        if content.number not in undone
    }
    if not (carried or recounts):
        return Finding("not_applicable", Phrase("No counted stack came from the hand before."))
    sentences = (
        [Phrase("Stacks carried rightly from the hand before: {carried}.", carried=carried)]
        if carried
        else []
    )
    entries = [evidence.previous_ending, log.first_entry] if carried else []
    return Finding("pass", in_english(*sentences, *recounts.values()), [*entries, *recounts])


def _collection_due(log: HandLog) -> tuple[int, int]:
    """Return the amounts due to the house and to the promotional drop under the table's fees."""
    players, result = len(log.setup["seats"]), log.result or {}
    fees = log.setup.get("fees", {})
    amount = log.setup["rules"].get("collection", 0) * players
    promo = 0
    for rate in sorted(fees["rates"], key=lambda rate: rate["players"]) if fees else ():
        if rate["players"] <= players:
            payers = {"seat": players, "hand": 1, "pot": 1, "half_hour": 0}[fees["per"]]
            amount = rate["amount"] * payers
            if result.get("reduced"):
                amount = rate.get("reduced", amount)
            promo = rate["promo"]
    amount = max(0, amount - sum(log.waived.values()))
    if fees.get("per") == "pot" and (pot := _main_pot(result)) is not None:
        return min(amount, pot), min(promo, max(0, pot - amount))
    return amount, promo


def _main_pot(result: dict[str, Any]) -> int | None:
    """Return the main pot before the drop, or None if nobody recorded it."""
    if "summary" in result:
        pot: int | None = result["summary"]["pot"]
        return pot
    left = result["pots"][0]["amount"] if result["pots"] else 0
    return int(left + result["house"] + result.get("promo", 0))


def _money_faults(log: HandLog) -> Iterator[Phrase]:
    outcome = log.outcome() or {}
    net = outcome["net"]
    # A summary records no bets, so no seat's loss stands against a fee from the pot.
    is_from_unlogged_pot = "pot_fee" in log.setup and "summary" in outcome
    taken = () if is_from_unlogged_pot else ("house", "held", "promo")
    if total := sum(net.values()) + sum(outcome.get(key, 0) for key in taken) - log.unseen_bets:
        yield Phrase("The seats and the house sum to {total}, not to zero.", total=Gain(total))
    if outcome["phase"] != COMPLETE and any(net.values()):
        yield Phrase("The hand did not stand, yet money changed hands.")
    if total := sum(outcome.get("adjusted", {}).values()):
        yield Phrase("The adjustments sum to {total}, not to zero.", total=Gain(total))
    recounted = {command["seat"] for command in log.commands if command["type"] == "set_stack"}
    for entrant in log.setup["seats"]:
        seat = entrant["seat"]
        before = entrant["stack"]
        gain = net[str(seat)]
        after = outcome["stacks"][str(seat)]
        if before is None or after is None or seat in recounted:
            continue
        if after != before + gain or after < 0:
            yield (
                Phrase(
                    "Seat {seat} began with {before}, made {gain} and ended with {after}.",
                    seat=seat,
                    before=Money(before),
                    gain=Gain(gain),
                    after=Money(after),
                )
            )


def _expected_stack(evidence: Evidence, entrant: dict[str, Any]) -> int | None:
    """Return the player's stack after the previous hand, plus the chips added since.

    Return None if the player was not in that hand, or the stack was uncounted or recounted.
    """
    previous = evidence.previous_log
    seat = entrant["seat"]
    if previous is None or entrant["stay"] not in (
        other["stay"] for other in previous.setup["seats"]
    ):
        return None
    ending_stack: int | None = (previous.result or {})["stacks"][str(seat)]
    if ending_stack is None or any(
        content.body["seat"] == seat for content in evidence.commands_before("set_stack")
    ):
        return None
    since = (content for content in evidence.history if content.number < evidence.log.first_entry)
    return ending_stack + sum(_chips_added(content, entrant) for content in since)


def _chips_added(content: EntryContent, entrant: dict[str, Any]) -> int:
    """Return the chips that an entry added to the player's stack, by a buy or an adjustment."""
    if content.body.get("type") == "add_chips" and content.body["seat"] == entrant["seat"]:
        return int(content.body["amount"])
    return content.effect.adjusted.get(entrant["stay"], 0)


def _describe_recount(command: dict[str, Any], old: int | None) -> Phrase:
    seat = command["seat"]
    new = command["stack"]
    if new is None:
        return Phrase("Seat {seat} is no longer counted.", seat=seat)
    if old is None:
        return Phrase("Seat {seat} is counted from {new}.", seat=seat, new=Money(new))
    return Phrase(
        "Seat {seat} was recounted from {old} to {new} ({change}).",
        seat=seat,
        old=Money(old),
        new=Money(new),
        change=Gain(new - old),
    )
