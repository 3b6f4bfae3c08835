"""Finds dealers, floorpersons and players whose counts are unusually high for this room.

The results are counts that show where to look. They are not accusations.
"""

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
from tables.db.batches import in_batches
from tables.models import Hand, HandSeat
from tables.state.stay import first_entry_of

MIN_COUNT = 3
SIGNIFICANCE_LEVEL = 0.01
"""For each measure, this is the highest chance that luck alone makes anybody stand out."""

_DEALER_MEASURES = {
    "misdeals and void hands": Q(status__in=(MISDEAL, VOID)) & ~Q(result__has_key="undone"),
    "hands with an exception": Q(audit="exceptions"),
    "hands with an undo or a correction": Q(corrections__gt=0),
}


class Pattern(msgspec.Struct):
    """A count that is unusually high for one person.

    `others` and `others_out_of` are the same counts for the rest of the room.
    """

    who: str
    what: str
    count: int
    out_of: int
    others: int
    others_out_of: int

    @property
    def expected(self) -> float:
        """Return the count that this person would have at the rest of the room's rate."""
        return round(self.out_of * self.others / self.others_out_of, 1)


def find_patterns(period: Period) -> list[Pattern]:
    """Return every count in the period that is unlikely to be so high by chance."""
    hands = period.hands()
    rulings = Ruling.objects.filter(**period.lookups("hand__started_at"))
    return [*_dealer_patterns(hands), *_floor_patterns(rulings), *_player_patterns(period, rulings)]


def _dealer_patterns(hands: QuerySet[Hand]) -> Iterator[Pattern]:
    audited = with_audit_status(hands).annotate(corrections=current_audit_value("corrections"))
    dealt = _count_by_dealer(hands)
    for what, condition in _DEALER_MEASURES.items():
        yield from _outliers(
            what, _keyed_by_name(_count_by_dealer(audited.filter(condition))), _keyed_by_name(dealt)
        )


def _floor_patterns(rulings: QuerySet[Ruling]) -> Iterator[Pattern]:
    def count_by_author(subset: QuerySet[Ruling]) -> dict[str, int]:
        return _keyed_by_name(dict(subset.values_list("by").annotate(Count("pk", distinct=True))))

    made = count_by_author(rulings)
    overturned = rulings.filter(appeals__ruling__overturns=True)
    yield from _outliers(
        "rulings by discretion", count_by_author(rulings.filter(discretion=True)), made
    )
    yield from _outliers("rulings overturned", count_by_author(overturned), made)


def _player_patterns(period: Period, rulings: QuerySet[Ruling]) -> Iterator[Pattern]:
    """Yield the players whom rulings favor unusually often.

    A player with no recorded name is identified by their stay.
    """
    favored: dict[tuple[str, str], set[int]] = {}
    for hand, seats in rulings.exclude(favours=[]).values_list("hand", "favours").iterator():
        for seat in HandSeat.objects.filter(hand=hand, seat__in=seats):
            known_by = ("player", seat.player) if seat.player else ("stay", seat.stay)
            favored.setdefault(known_by, set()).add(hand)
    if not favored:
        return
    dealt_in = HandSeat.objects.filter(**period.lookups("hand__started_at", "hand__table"))
    total = sum(map(len, favored.values()))
    chances = dealt_in.count()
    players = dealt_in.values("stay").distinct().count()
    for (column, name), hands in favored.items():
        if len(hands) >= MIN_COUNT:
            played = dealt_in.filter(**{column: name}).count()
            who = name if column == "player" else _unnamed(name, min(hands))
            pattern = Pattern(
                who,
                "hands with a ruling in their favour",
                count=len(hands),
                out_of=played,
                others=total - len(hands),
                others_out_of=chances - played,
            )
            if _is_significant(pattern, players):
                yield pattern


def _unnamed(stay: str, hand: int) -> str:
    table = Hand.objects.get(pk=hand).as_dealt.table
    return f"The player seated at entry {first_entry_of(stay)} of {table.name}"


def _count_by_dealer(hands: QuerySet[Hand]) -> dict[int, int]:
    # Joined to a whole day's hands at once, PostgreSQL scans the dealers of every hand stored.
    dealers = in_batches(hands.values_list("dealers__person", flat=True))
    return Counter(person for person in dealers if person)


def _keyed_by_name(counts: Mapping[int, int]) -> Counter[str]:
    people = staff.people_by_id(counts)
    return Counter({people[person].name_and_username: count for person, count in counts.items()})


def _outliers(what: str, counts: Mapping[str, int], out_of: Mapping[str, int]) -> Iterator[Pattern]:
    total = sum(counts.values())
    chances = sum(out_of.values())
    for who, count in sorted(counts.items()):
        pattern = Pattern(who, what, count, out_of[who], total - count, chances - out_of[who])
        if _is_significant(pattern, len(out_of)):
            yield pattern


def _is_significant(pattern: Pattern, compared: int) -> bool:
    """Apply Fisher's one-sided exact test, with a Bonferroni correction for `compared` people."""
    _, _, count, out_of, others, others_out_of = msgspec.structs.astuple(pattern)
    if count < MIN_COUNT or not others_out_of:
        return False
    events = count + others
    log_total = _log_binomial(out_of + others_out_of, events)
    p_value = sum(
        math.exp(
            _log_binomial(out_of, own) + _log_binomial(others_out_of, events - own) - log_total
        )
        for own in range(count, min(events, out_of) + 1)
    )
    return p_value * compared < SIGNIFICANCE_LEVEL


def _log_binomial(n: int, k: int) -> float:
    """Return the natural logarithm of "n choose k"."""
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
