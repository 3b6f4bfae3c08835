"""What stands out against the room's own rate. It gives counts, and accuses nobody."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

import msgspec
from django.db.models import Count, Q, QuerySet

from dealing.game import MISDEAL, VOID
from floor.accounts import staff
from floor.audit.audits import of_current_audit, with_audit_status
from floor.models import Ruling
from floor.periods import Period
from tables.models import Hand, HandSeat

AT_LEAST = 3
BY_CHANCE = 0.01
"""How often luck alone may make somebody stand out, for each thing that is counted."""

_OF_A_DEALER = {
    "misdeals and void hands": Q(status__in=(MISDEAL, VOID)),
    "hands with an exception": Q(audit="exceptions"),
    "hands with an undo or a correction": Q(corrections__gt=0),
}


class Pattern(msgspec.Struct):
    """`others` and `others_out_of` are the same counts for the rest of the room."""

    who: str
    what: str
    count: int
    out_of: int
    others: int
    others_out_of: int

    @property
    def expected(self) -> float:
        """At the rest of the room's rate."""
        return round(self.out_of * self.others / self.others_out_of, 1)


def patterns(period: Period) -> list[Pattern]:
    hands = period.hands()
    rulings = Ruling.objects.filter(**period.of("hand__started_at"))
    return [*_of_dealers(hands), *_of_the_floor(rulings), *_of_players(period, rulings)]


def _of_dealers(hands: QuerySet[Hand]) -> Iterator[Pattern]:
    audited = with_audit_status(hands).annotate(corrections=of_current_audit("corrections"))
    dealt = _by_dealer(hands)
    for what, condition in _OF_A_DEALER.items():
        yield from _standing_out(what, _named(_by_dealer(audited.filter(condition))), _named(dealt))


def _of_the_floor(rulings: QuerySet[Ruling]) -> Iterator[Pattern]:
    def by_maker(some: QuerySet[Ruling]) -> dict[str, int]:
        return _named(dict(some.values_list("by").annotate(Count("pk", distinct=True))))

    made, overturned = by_maker(rulings), rulings.filter(appeals__ruling__overturns=True)
    yield from _standing_out(
        "rulings by discretion", by_maker(rulings.filter(discretion=True)), made
    )
    yield from _standing_out("rulings overturned", by_maker(overturned), made)


def _of_players(period: Period, rulings: QuerySet[Ruling]) -> Iterator[Pattern]:
    """A player is known by name, or else by their stay."""
    favoured: dict[tuple[str, str], set[int]] = {}
    for hand, seats in rulings.exclude(favours=[]).values_list("hand", "favours").iterator():
        for seat in HandSeat.objects.filter(hand=hand, seat__in=seats):
            known_by = ("player", seat.player) if seat.player else ("stay", seat.stay)
            favoured.setdefault(known_by, set()).add(hand)
    if not favoured:
        return
    dealt_in = HandSeat.objects.filter(**period.of("hand__started_at", "hand__table"))
    total, chances = sum(map(len, favoured.values())), dealt_in.count()
    players = dealt_in.values("stay").distinct().count()
    for (column, name), hands in favoured.items():
        if len(hands) >= AT_LEAST:
            played = dealt_in.filter(**{column: name}).count()
            who = name if column == "player" else f"The player of stay {name}"
            found = (len(hands), played, total - len(hands), chances - played)
            pattern = Pattern(who, "hands with a ruling in their favour", *found)
            if _stands_out(pattern, players):
                yield pattern


def _by_dealer(hands: QuerySet[Hand]) -> dict[int, int]:
    return dict(hands.exclude(dealers=None).values_list("dealers__person").annotate(Count("pk")))


def _named(counts: Mapping[int, int]) -> Counter[str]:
    people = staff.people(counts)
    return Counter({people[person].in_full: count for person, count in counts.items()})


def _standing_out(what: str, counts: Mapping[str, int], of: Mapping[str, int]) -> Iterator[Pattern]:
    total, chances = sum(counts.values()), sum(of.values())
    for who, count in sorted(counts.items()):
        pattern = Pattern(who, what, count, of[who], total - count, chances - of[who])
        if _stands_out(pattern, len(of)):
            yield pattern


def _stands_out(pattern: Pattern, compared: int) -> bool:
    """Fisher's exact test, one-sided, made stricter by the number of people who are compared."""
    _, _, count, out_of, others, others_out_of = msgspec.structs.astuple(pattern)
    if count < AT_LEAST or not others_out_of:
        return False
    events, ways = count + others, _log_ways(out_of + others_out_of, count + others)
    as_many = sum(
        math.exp(_log_ways(out_of, own) + _log_ways(others_out_of, events - own) - ways)
        for own in range(count, min(events, out_of) + 1)
    )
    return as_many * compared < BY_CHANCE


def _log_ways(of: int, chosen: int) -> float:
    return math.lgamma(of + 1) - math.lgamma(chosen + 1) - math.lgamma(of - chosen + 1)
