"""What stands out against the room's own rate. It gives counts, and accuses nobody."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

import msgspec
from django.db.models import Count, Q, QuerySet

from dealing.game import MISDEAL, VOID
from floor.accounts import staff
from floor.audit.audits import current_audit_value, with_audit_status
from floor.models import Ruling
from floor.periods import Period
from tables.models import Hand, HandSeat

MIN_COUNT = 3
SIGNIFICANCE_LEVEL = 0.01
"""How often luck alone may make somebody stand out, for each thing that is counted."""

_DEALER_MEASURES = {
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
    return [*_dealer_patterns(hands), *_floor_patterns(rulings), *_player_patterns(period, rulings)]


def _dealer_patterns(hands: QuerySet[Hand]) -> Iterator[Pattern]:
    audited = with_audit_status(hands).annotate(corrections=current_audit_value("corrections"))
    dealt = _count_by_dealer(hands)
    for what, condition in _DEALER_MEASURES.items():
        yield from _outliers(
            what, _keyed_by_name(_count_by_dealer(audited.filter(condition))), _keyed_by_name(dealt)
        )


def _floor_patterns(rulings: QuerySet[Ruling]) -> Iterator[Pattern]:
    def by_maker(some: QuerySet[Ruling]) -> dict[str, int]:
        return _keyed_by_name(dict(some.values_list("by").annotate(Count("pk", distinct=True))))

    made, overturned = by_maker(rulings), rulings.filter(appeals__ruling__overturns=True)
    yield from _outliers("rulings by discretion", by_maker(rulings.filter(discretion=True)), made)
    yield from _outliers("rulings overturned", by_maker(overturned), made)


def _player_patterns(period: Period, rulings: QuerySet[Ruling]) -> Iterator[Pattern]:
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
        if len(hands) >= MIN_COUNT:
            played = dealt_in.filter(**{column: name}).count()
            who = name if column == "player" else f"The player of stay {name}"
            found = (len(hands), played, total - len(hands), chances - played)
            pattern = Pattern(who, "hands with a ruling in their favour", *found)
            if _is_significant(pattern, players):
                yield pattern


def _count_by_dealer(hands: QuerySet[Hand]) -> dict[int, int]:
    return dict(hands.exclude(dealers=None).values_list("dealers__person").annotate(Count("pk")))


def _keyed_by_name(counts: Mapping[int, int]) -> Counter[str]:
    people = staff.people(counts)
    return Counter({people[person].name_and_username: count for person, count in counts.items()})


def _outliers(what: str, counts: Mapping[str, int], of: Mapping[str, int]) -> Iterator[Pattern]:
    total, chances = sum(counts.values()), sum(of.values())
    for who, count in sorted(counts.items()):
        pattern = Pattern(who, what, count, of[who], total - count, chances - of[who])
        if _is_significant(pattern, len(of)):
            yield pattern


def _is_significant(pattern: Pattern, compared: int) -> bool:
    """Fisher's exact test, one-sided, made stricter by the number of people who are compared."""
    _, _, count, out_of, others, others_out_of = msgspec.structs.astuple(pattern)
    if count < MIN_COUNT or not others_out_of:
        return False
    events, ways = count + others, _log_binomial(out_of + others_out_of, count + others)
    as_many = sum(
        math.exp(_log_binomial(out_of, own) + _log_binomial(others_out_of, events - own) - ways)
        for own in range(count, min(events, out_of) + 1)
    )
    return as_many * compared < SIGNIFICANCE_LEVEL


def _log_binomial(of: int, chosen: int) -> float:
    return math.lgamma(of + 1) - math.lgamma(chosen + 1) - math.lgamma(of - chosen + 1)
