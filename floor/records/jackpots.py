"""Records that a hand has hit a jackpot, and works out each fund's prize."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Sum

from dealing.fields import parse, serialize
from dealing.games import GAMES
from dealing.money.jackpots import Qualifier, Split, qualifying, shares
from dealing.phrases import Money, Phrase
from dealing.ui.showdowns import ShownHand
from floor.models import Call, Fund, Jackpot, Person
from floor.records import exceptions
from floor.records.calls import open_call
from floor.records.saving import save_with_entry
from tables.db.locks import Lock, advisory_lock
from tables.history.writer import Writer
from tables.ledger.balances import fund_balances
from tables.state.hand_log import HandLog


def prizes(funds: Iterable[Fund]) -> dict[Fund, int]:
    """Return what a hit pays now: the balance less undecided hits and the reserve, up to the cap.

    The reserve never takes more than half, so the jackpot that follows a hit starts from it.
    """
    balances = fund_balances()
    undecided = Jackpot.objects.filter(status__in=Jackpot.UNDECIDED)
    promised = dict(undecided.values_list("fund").annotate(Sum("prize")))

    def prize(fund: Fund) -> int:
        free = max(0, balances[str(fund.pk)] - promised.get(fund.pk, 0))
        return int(min(free - min(fund.reserve, free // 2), fund.cap or free))

    return {fund: prize(fund) for fund in funds}


def notice_hits(writer: Writer) -> None:
    """Record each jackpot that the latest hand's showdown hits, once, and call the floor."""
    log, runner = writer.state.hand, writer.decider.runner
    if not (log and runner and (hit := writer.decider.jackpots_hit())):
        return
    hands, is_news = runner.game.shown_hands(runner.state), False
    for jackpot in hit:
        earlier = Jackpot.objects.filter(hand=log.id, fund=jackpot.fund).order_by("pk").last()
        if earlier and (
            earlier.hands == as_recorded(hands) or earlier.status == Jackpot.Status.PAID
        ):
            continue
        if earlier and earlier.status in Jackpot.UNDECIDED:  # its prize passes to the new hit
            earlier.status = Jackpot.Status.DECLINED
            earlier.reason = str(Phrase("Its cards were corrected."))
            save_with_entry(writer, earlier, "declined")
        record_hit(writer, log, Fund.objects.get(pk=jackpot.fund), jackpot.qualifier, hands)
        is_news = True
    if is_news and not Call.objects.filter(hand=log.id, reason="jackpot", status__in=Call.WAITING):
        open_call(writer, reason="jackpot")


def report_paid(writer: Writer, log: HandLog) -> None:
    """Open an exception for each jackpot that was paid on a hand that has now been called off."""
    for hit in Jackpot.objects.filter(hand=log.id, status=Jackpot.Status.PAID):
        paid = Money(hit.paid_out)
        detail = Phrase(
            "Hand {number} was called off after it paid {amount} from {fund}.",
            number=log.number,
            amount=paid,
            fund=hit.terms["name"],
        )
        exceptions.report(writer, f"jackpot:{hit.pk}", "paid_jackpot", detail, [hit.last_entry])


def record_hit(
    writer: Writer,
    log: HandLog,
    fund: Fund,
    qualifier: Qualifier,
    hands: Mapping[int, ShownHand],
    entered_by: Person | None = None,
) -> int:
    """Fix the prize and its shares as of now, and return the hit's id."""
    advisory_lock(Lock.PROMOTIONS)
    prize = prizes([fund])[fund]
    parts = qualifying(qualifier, GAMES[qualifier.game], hands)
    dealt_in = [entrant["seat"] for entrant in log.setup["seats"]]
    hit = Jackpot(
        hand_id=log.id,
        fund=fund,
        at=writer.at,
        terms={"name": fund.name, "qualifier": serialize(qualifier), "split": fund.split},
        prize=prize,
        hands=as_recorded(hands),
        entered_by=entered_by,
        shares=[one._asdict() for one in shares(prize, parse(fund.split, Split), parts, dealt_in)],
    )
    return save_with_entry(writer, hit, "hit")


def as_recorded(hands: Mapping[int, ShownHand]) -> list[dict[str, Any]]:
    return [
        {"seat": seat, "kind": hand.kind, "cards": list(map(str, hand.cards))}
        for seat, hand in sorted(hands.items())
    ]
