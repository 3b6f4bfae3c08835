"""Checks a summary hand's winner against the showdown that was read for it."""

from collections.abc import Iterator

from dealing.findings import Case, Fault, Finding, Json, finding_from, summary_winners
from dealing.phrases import Phrase, seats_named
from dealing.poker.audit.hand_values import HandValues


def winner(case: Case, values: HandValues) -> Finding | None:
    """Return whether the recorded winners had the best cards, or None if no showdown was read."""
    readings = [(entry, one) for entry, one in case.standing if one["type"] == "read_showdown"]
    if not (readings and readings[-1][1]["hands"]):
        return None
    (entry, reading), paid = readings[-1], set(summary_winners(case.result))
    best = _best(reading, values)
    bets = {hand.get("bet", 0) for hand in reading["hands"]}
    has_side_pots = len(bets) > 1 or len(reading.get("pots", ())) > 1
    seats = seats_named(*sorted(best))
    said = Phrase("The cards that were read give the pot to {seats}", seats=seats)
    if has_side_pots:
        said = Phrase("The cards that were read give the main pot to {seats}", seats=seats)
    if not paid:
        return Finding(
            "not_verifiable", Phrase("{said}, and no winner was recorded.", said=said), [entry]
        )
    may_win = {hand["seat"] for hand in reading["hands"]} if has_side_pots else best
    fault = Fault(
        entry,
        Phrase(
            "{said}, and it was recorded for {seats}.", said=said, seats=seats_named(*sorted(paid))
        ),
    )
    return finding_from(
        [] if best <= paid <= may_win else [fault],
        Phrase("{said}, as recorded.", said=said),
        [entry],
    )


def changed_winners(case: Case, values: HandValues) -> Iterator[Fault]:
    """Yield a fault for each reading against the recorded winner that was replaced or undone."""
    paid = set(summary_winners(case.result))
    kept = [_best(one, values) for _, one in case.standing if one["type"] == "read_showdown"][-1:]
    for entry, command in case.entered:
        if command["type"] == "read_showdown" and paid:
            best = _best(command, values)
            if not (best <= paid or best in kept):
                gave = seats_named(*sorted(best))
                yield Fault(
                    entry,
                    Phrase("This reading gave the pot to {gave}, and no longer stands.", gave=gave),
                )


def _best(reading: Json, values: HandValues) -> set[int]:
    sides = values.winners(reading["hands"], reading.get("board", ()))
    return {seat for winners in sides for seat in winners}
