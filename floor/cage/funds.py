"""Opens and changes the jackpot funds, and tells the tables of them."""

from collections import Counter
from typing import Annotated, Literal

import msgspec
from django.db.models import QuerySet

from dealing.fields import Cents, Name, PositiveCents, Unreadable, parse, serialize
from dealing.games import game_named
from dealing.money.jackpots import Percent, Qualifier, Split, check_qualifier
from dealing.phrases import Money, Phrase
from floor import journal, refusals, table_commands
from floor.models import Fund, Person
from floor.records.slips import promo_balance
from tables.db.locks import Lock, advisory_lock
from tables.db.transactions import atomic_with_retry
from tables.ledger.accounts import CAGE, FUND, PROMO, name
from tables.models import Table
from tables.state.table_state import JackpotFund


class Terms(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A fund's terms. It gets `percent` of the jackpot drop of each game among its qualifiers."""

    name: Name
    qualifiers: Annotated[list[Qualifier], msgspec.Meta(min_length=1, max_length=20)]
    percent: Percent = 100
    reserve: Cents = 0
    cap: PositiveCents | None = None
    split: Split = Split()
    is_open: bool = True


Source = Literal["cage", "promo"]


@atomic_with_retry
def save(
    fund: Fund, terms: Terms, *, by: Person, device: str, opening: int = 0, source: Source = "cage"
) -> Fund:
    """Open a fund or change its terms. The `opening` balance comes from the `source`."""
    advisory_lock(Lock.SETTINGS)
    _check(terms, Fund.objects.exclude(pk=fund.pk))
    event = "fund_changed" if fund.pk else "fund_opened"
    for field in Terms.__struct_fields__:
        setattr(fund, field, serialize(getattr(terms, field)))
    fund.save()
    tables, jackpots = Table.objects.real().values_list("pk", flat=True), for_the_tables()
    with table_commands.writers_for(table_commands.author(by, device), *tables) as writers:
        for writer in writers:
            writer.change_settings(jackpots=jackpots)
    advisory_lock(Lock.PROMOTIONS)
    if source == "promo" and opening > (balance := promo_balance()):
        raise refusals.PROMO_SHORT(balance=Money(balance))
    posted = {
        name(FUND, fund.pk): opening,
        name(FUND, PROMO) if source == "promo" else CAGE: -opening,
    }
    journal.write(event, by, fund=fund.pk, terms=terms, posted=posted)
    return fund


def for_the_tables() -> list[JackpotFund]:
    """Return the open funds in the form that each table keeps."""
    return [
        JackpotFund(fund.pk, fund.name, fund.percent, qualifier)
        for fund in Fund.objects.filter(is_open=True).order_by("pk")
        for qualifier in parse(fund.qualifiers, list[Qualifier])
    ]


def _check(terms: Terms, others: QuerySet[Fund]) -> None:
    if others.filter(name__iexact=terms.name).exists():
        raise Unreadable(Phrase("Another fund has that name"), "name")
    taken = Counter[str]()
    for other in others.filter(is_open=True):
        taken.update({qualifier["game"]: other.percent for qualifier in other.qualifiers})
    for at, qualifier in enumerate(terms.qualifiers):
        try:
            check_qualifier(qualifier, game_named(qualifier.game))
        except Unreadable as error:
            raise error.within(f"qualifiers[{at}]") from None
        if terms.is_open and terms.percent > (left := 100 - taken[qualifier.game]):
            problem = Phrase(
                "The other funds leave only {left} percent of the jackpot drop", left=left
            )
            raise Unreadable(problem, "percent")
    if len({qualifier.game for qualifier in terms.qualifiers}) < len(terms.qualifiers):
        raise Unreadable(Phrase("A fund has one qualifier for each game"), "qualifiers")
