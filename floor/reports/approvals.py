"""Lists the state approval numbers under which a period's hands were dealt."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Max, Min

from dealing.fields import parse
from dealing.games import GAMES
from floor.periods import Period
from floor.reports.document import Column, Sheet
from tables.entries import parse_entry
from tables.models import Entry


def approvals_sheet(period: Period) -> Iterator[Sheet]:
    """Yield the numbers of each table's first and last hand in the period, if there are any."""
    hands = period.hands().order_by("table").values_list("table", "table__name")
    tables = defaultdict[tuple[str, str], dict[str, None]](dict)
    for table, name, *ends in hands.annotate(Min("first_entry"), Max("first_entry")):
        for entry in Entry.objects.filter(table=table, number__in=ends):
            if began := parse_entry(entry.text).effect.began:
                game = GAMES[began.record["game"]]
                if number := game.approval_number(parse(began.record["rules"], game.rules_type)):
                    tables[str(game.title), number][name] = None
    if tables:
        columns = [Column("Game", 2), Column("Approval number", 2), Column("Tables", 5)]
        rows = [[*approval, ", ".join(names)] for approval, names in tables.items()]
        yield Sheet("State approvals", columns, rows)
