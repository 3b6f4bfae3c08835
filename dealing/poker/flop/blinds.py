"""Moves the blinds around a table by the dead-button rule, and keeps track of who missed them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from dealing.game import Blinds, Lineup, Missed, Seating, first_from
from dealing.phrases import Money, Phrase, seats_named
from dealing.poker.flop.rules import HoldemRules

_FULL_HANDED = 3
"""With fewer players, the button has the small blind."""


class _Positions(NamedTuple):
    button: int
    small: int
    big: int
    waiting: tuple[int, ...] = ()


def line_up(rules: HoldemRules, seating: Seating, usual_button: int) -> Lineup:
    """Return the next hand's lineup. `usual_button` is where a game without blinds would put it."""
    last = seating.blinds if seating.button else None  # a table that has emptied starts afresh
    everybody: dict[str, Missed] = dict.fromkeys(seating.visits.values(), "none")
    missed = dict(last.missed) if last else everybody
    if last and seating.button == last.next_button:
        at = _moved_on(seating, last)
        missed |= _newly_missed(seating, last, at.big)
    else:
        at = _from_the_button(seating, usual_button)
    playing = [seat for seat in seating.ready if seat not in at.waiting]
    seats = {
        seat: _forced_bets(rules, at, seat, missed.get(seating.visits[seat])) for seat in playing
    }
    missed |= {seating.visits[seat]: "none" for seat in playing}
    blinds = Blinds(
        at.small,
        at.big,
        next_button=at.big if at.button == at.small else at.small,
        missed={visit: missed[visit] for visit in seating.visits.values() if visit in missed},
    )
    return Lineup(at.button, seats, blinds, list(_notes(seating, at, seats, blinds)))


def _from_the_button(seating: Seating, button: int) -> _Positions:
    """Place the blinds of a first hand, or of one whose button was moved by hand."""
    if len(seating.ready) < _FULL_HANDED:
        button = small = first_from(button, seating.ready)
    else:
        small = first_from(button + 1, seating.ready)
    return _Positions(button, small, first_from(small + 1, seating.ready))


def _moved_on(seating: Seating, last: Blinds) -> _Positions:
    ready = seating.ready
    button, small, big = last.next_button, last.big, first_from(last.big + 1, ready)
    if len(ready) < _FULL_HANDED:
        other = first_from(big + 1, ready)
        return _Positions(other, other, big)
    waiting = _between(button, small, ready)
    if small in ready and last.missed.get(seating.visits[small]) != "none":
        waiting.append(small)  # this is not the player who had the big blind
    is_in_order = bool(_between(big, small, [button]))
    if is_in_order and seating.is_logged and len(ready) - len(waiting) >= _FULL_HANDED:
        return _Positions(button, small, big, tuple(waiting))
    if not is_in_order or _between(button, small, ready):
        button = _between(big, small, ready)[-1]
    return _Positions(button, small, big)


def _between(first: int, last: int, seats: Iterable[int]) -> list[int]:
    """Return the seats that come after `first` and before `last`, in clockwise order."""
    clockwise = sorted({*seats, last} - {first}, key=lambda seat: (seat < first, seat))
    return clockwise[: clockwise.index(last)] if last != first else clockwise


def _newly_missed(seating: Seating, last: Blinds, big: int) -> dict[str, Missed]:
    """Return what the players who are sitting out miss as the blinds move on."""
    away = {seat: visit for seat, visit in seating.visits.items() if seat not in seating.ready}
    missed: dict[str, Missed] = {away[seat]: "both" for seat in _between(last.big, big, away)}
    if last.missed.get(away.get(last.big, "")) == "none":
        missed[away[last.big]] = "small"
    return {visit: blinds for visit, blinds in missed.items() if visit in last.missed}


def _forced_bets(
    rules: HoldemRules, at: _Positions, seat: int, missed: Missed | None
) -> dict[str, int]:
    """Return a seat's forced bets. `missed` is None for a player who is new to the game."""
    if seat in (at.small, at.big):
        return {"blind": rules.big_blind if seat == at.big else rules.small_blind}
    must_post = missed == "both" or (missed is None and rules.new_players == "post")
    owed = {
        "post": rules.big_blind if must_post else 0,
        "dead": rules.small_blind if missed in ("small", "both") else 0,
    }
    return {name: amount for name, amount in owed.items() if amount}


def _notes(
    seating: Seating, at: _Positions, seats: Mapping[int, Mapping[str, int]], blinds: Blinds
) -> Iterator[Phrase]:
    if at.small not in seats:
        yield Phrase("No small blind.")
    owing: dict[Missed, list[int]] = {"none": [], "small": [], "both": []}
    for seat, visit in sorted(seating.visits.items()):
        forced = seats.get(seat, {})
        if "post" in forced:
            yield Phrase("Seat {seat} posts {amount}.", seat=seat, amount=Money(forced["post"]))
        if "dead" in forced:
            yield Phrase(
                "Seat {seat} posts {amount} dead.", seat=seat, amount=Money(forced["dead"])
            )
        if seat in at.waiting:
            yield Phrase("Seat {seat} waits for the button to pass.", seat=seat)
        elif seat not in seats and _between(at.small, at.big, [seat]):
            yield Phrase("Seat {seat} can sit in now, for the big blind.", seat=seat)
        else:
            owing[blinds.missed.get(visit, "none")].append(seat)
    if owing["both"]:
        yield Phrase("Missed both blinds: {seats}.", seats=seats_named(*owing["both"]))
    if owing["small"]:
        yield Phrase("Missed the small blind: {seats}.", seats=seats_named(*owing["small"]))
