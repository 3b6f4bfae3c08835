"""Names the ledger's accounts and kinds of line for a reader, in place of their codes and ids."""

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dealing.phrases import Phrase
from floor.models import Fund, Person, Visit
from floor.reports.document import humanize
from tables.ledger import accounts
from tables.models import Hand, Table

_ACCOUNTS = {
    accounts.VISIT: _("Stack"),
    accounts.OWED: _("Owed"),
    accounts.POT: _("Pot"),
    accounts.HELD: _("The held pot"),
    accounts.BOX: _("Collection box"),
    accounts.JACKPOT_BOX: _("Jackpot box"),
    accounts.TRAY: _("Tray"),
    accounts.TIPS: _("Tips"),
    accounts.FUND: _("Jackpot fund"),
    accounts.PRIZES: _("Prizes"),
    accounts.CAGE: _("Cage"),
    accounts.UNRECORDED: _("Not recorded"),
}
_LINES = {
    "hand": _("Result of a hand"),
    "bets": _("Bets"),
    "retract": _("Taken back"),
    "take_back": _("Taken back"),
    "sit": _("Buy-in"),
    "stand": _("Leaves the table"),
    "add_chips": _("Add chips"),
    "set_stack": _("Recount"),
    "adjust": _("Adjustment"),
    "tip": _("Tip"),
    "fill": _("Fill"),
    "credit": _("Credit"),
    "time_charge": _("Time charge"),
    "promo_payout": _("Promotional payout"),
    "drop": _("Box counted"),
}


def line_name(kind: str) -> object:
    return _LINES.get(kind) or humanize(kind)


def account_name(account: str) -> str:
    kind, holder = accounts.split(account)
    if holder == accounts.PROMO:
        return gettext("Promotional drop")
    return " · ".join(map(str, filter(None, (_ACCOUNTS[kind], holder and _holder(kind, holder)))))


def _holder(kind: str, holder: str) -> str:
    if kind in (accounts.VISIT, accounts.OWED):
        visit = Visit.objects.filter(account=holder).order_by("pk").last()
        return (visit.name or f"{visit.table.name} · {visit.seat}") if visit else ""
    if kind == accounts.HELD:
        return Phrase("Hand {number}", number=Hand.objects.get(pk=holder).number).render(gettext)
    holders: dict[str, QuerySet[Person] | QuerySet[Fund]] = {
        accounts.TIPS: Person.objects.all(),
        accounts.FUND: Fund.objects.all(),
    }
    return holders.get(kind, Table.objects.all()).get(pk=holder).name
