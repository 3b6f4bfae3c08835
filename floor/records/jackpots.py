"""Records that a hand has hit a jackpot, and works out each fund's prize."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Sum

from dealing.fields import parse, serialize
from dealing.game import ShownHand
from dealing.games import GAMES
from dealing.money.jackpots import Qualifier, Split, qualifying, shares
from floor.models import Fund, Jackpot, Person
from floor.records.calls import open_call
from floor.records.saving import save_with_entry
from tables.db.locks import Lock, advisory_lock
from tables.history.writer import Writer
from tables.ledger.balances import fund_balances
from tables.state.hand_log import HandLog


def prizes(funds: Iterable[Fund]) -> dict[Fund, int]:
    """Return what a hit pays now: the balance less the reserve and unpaid hits, up to the cap."""
    balances = fund_balances()
    undecided = Jackpot.objects.filter(status__in=Jackpot.UNDECIDED)
    promised = dict(undecided.values_list("fund").annotate(Sum("prize")))
    free = {
        fund: balances[str(fund.pk)] - fund.reserve - promised.get(fund.pk, 0) for fund in funds
    }
    return {fund: max(0, min(amount, fund.cap or amount)) for fund, amount in free.items()}


def notice_hits(writer: Writer) -> None:
    """Record each jackpot that the latest hand's showdown hits, once, and call the floor."""
    log, runner = writer.state.hand, writer.decider.runner
    if not (log and runner and (hit := writer.decider.jackpots_hit())):
        return
    hands = runner.game.shown_hands(runner.state)
    known = Jackpot.objects.filter(hand=log.id)
    # A hit whose cards were then corrected does not stand in the way of the true one.
    noticed = {one.fund_id for one in known if one.hands == as_recorded(hands)}
    new = [jackpot for jackpot in hit if jackpot.fund not in noticed]
    for jackpot in new:
        record_hit(writer, log, Fund.objects.get(pk=jackpot.fund), jackpot.qualifier, hands)
    if new:
        open_call(writer, reason="jackpot")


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
