"""Works out the postings of each entry, from the entry and the table's state alone.

A visit's postings sum to its counted stack, because they are that stack's changes. The entry says
where the money came from or went, and whatever it leaves unexplained is posted to `unrecorded`.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from dealing.commands import HELD, HOUSE
from tables.entries import COMMAND, REFUNDED, EntryContent
from tables.ledger import accounts
from tables.ledger.accounts import CAGE, UNRECORDED, name
from tables.state.hand_log import HandLog
from tables.state.table_state import TableState

HAND_LINES = ("hand", "retract")
"""These kinds of line pay a hand's result, and take it back."""
_SLIP_CANCELLED = "slip_cancelled"
_LAST_MOMENT = timedelta(minutes=30, microseconds=-1)


class Transfer(NamedTuple):
    """A line of the ledger as it is worked out. Its postings are by account, and sum to zero."""

    entry: int
    kind: str
    at: datetime
    hand: int | None
    postings: dict[str, int]


def apply_entry(state: TableState, content: EntryContent) -> list[Transfer]:
    """Apply an entry to a table's state, and return the transfers that it makes."""
    effect, chips = content.effect, state.chips()
    old_result = None if effect.began or not state.hand else state.hand.result
    state.apply_entry(content)
    if state.reconstructs:  # the money of a hand from video belongs to its summary
        return []
    postings = Counter({name(accounts.VISIT, visit): n for visit, n in state.chips().items()})
    postings.subtract({name(accounts.VISIT, visit): n for visit, n in chips.items()})
    chips_gained = postings.total()
    postings.update({name(accounts.OWED, visit): n for visit, n in effect.owed.items()})
    postings[name(accounts.POT, content.table)] += effect.left_in_pot
    if state.hand and (effect.ended or effect.reopened):
        return list(_of_a_hand(content, state.hand, old_result, postings))
    postings.update(effect.posted or _other_side(content, chips_gained))
    kind, at = _kind_and_time(content)
    return list(balanced(Transfer(content.number, kind, at, content.hand, postings)))


def balanced(transfer: Transfer) -> Iterator[Transfer]:
    """Yield the transfer with its remainder posted to `unrecorded`, unless it moves nothing."""
    postings = Counter(transfer.postings)
    postings[UNRECORDED] -= postings.total()
    if moved := {account: amount for account, amount in postings.items() if amount}:
        yield transfer._replace(postings=moved)


def dropped(table: int, house: int, promo: int, percents: Mapping[str, int]) -> dict[str, int]:
    """Return the postings of a drop into a table's two boxes, without where it came from.

    The cage advances the jackpot drop to the funds at once, and has it back at the count.
    """
    shares = {fund: promo * percent // 100 for fund, percent in percents.items()}
    shares[accounts.PROMO] = promo - sum(shares.values())
    return {
        name(accounts.BOX, table): house,
        name(accounts.JACKPOT_BOX, table): promo,
        CAGE: -promo,
        **{name(accounts.FUND, fund): share for fund, share in shares.items()},
    }


def _of_a_hand(
    content: EntryContent, hand: HandLog, old_result: dict[str, Any] | None, postings: Counter[str]
) -> Iterator[Transfer]:
    """Yield the transfers that end a hand or take its ending back, dated when the hand began."""

    def transfer(kind: str, postings: Mapping[str, int]) -> Iterator[Transfer]:
        return balanced(Transfer(content.number, kind, hand.started_at, hand.id, dict(postings)))

    if not old_result and hand.result and hand.result.get("pots") and not hand.was_picked_up:
        pot = name(accounts.POT, content.table)
        bets = Counter({account: n for account, n in postings.items() if n < 0 and account != pot})
        bets[pot] = -bets.total()
        postings.subtract(bets)
        yield from transfer("bets", bets)
    postings.update(_taken_by(hand.result or {}, hand, content.table))
    postings.subtract(_taken_by(old_result or {}, hand, content.table))
    yield from transfer("retract" if old_result else "hand", postings)


def _taken_by(result: Mapping[str, Any], hand: HandLog, table: int) -> dict[str, int]:
    """Return what a hand's result gives to others than its players."""
    drop = dropped(table, result.get(HOUSE, 0), result.get("promo", 0), hand.setup.get("funds", {}))
    return drop | {name(accounts.HELD, hand.id): result.get(HELD, 0)}


def _other_side(content: EntryContent, chips_gained: int) -> dict[str, int]:
    """Return an entry's postings to the accounts that are not a player's."""
    body, table = content.body, content.table
    if charged := content.effect.charged:
        return {name(accounts.BOX, table): charged.amount * (-1 if content.kind == REFUNDED else 1)}
    if content.kind == _SLIP_CANCELLED:
        return _of_a_slip(body["kind"], -body["amount"], table)
    if content.kind != COMMAND:
        return {}
    undone = body["command"] if body["type"] == "take_back" else {}
    match undone.get("type", body["type"]):
        case "sit" | "stand":
            return {CAGE: -chips_gained - content.effect.left_in_pot} if chips_gained else {}
        case "add_chips":
            return {CAGE: undone["amount"] if undone else -body["amount"]}
        case "tip" if not undone:
            return {accounts.tips(content.by): body["amount"]}
        case "adjust":  # nothing comes out of a locked box, so the cage stands for the house
            moved = body["amounts"]
            return {
                CAGE: moved.get(HOUSE, 0),
                name(accounts.HELD, content.hand): moved.get(HELD, 0),
            }
    return _of_a_slip(body["type"], body.get("amount", 0), table)


def _of_a_slip(kind: str, amount: int, table: int) -> dict[str, int]:
    match kind:
        case "fill":
            return {CAGE: -amount, name(accounts.TRAY, table): amount}
        case "credit":
            return {name(accounts.TRAY, table): -amount, CAGE: amount}
        case "promo_payout":
            return {name(accounts.FUND, accounts.PROMO): -amount, accounts.PRIZES: amount}
    return {}


def _kind_and_time(content: EntryContent) -> tuple[str, datetime]:
    """Return what an entry's transfer is called, and its date. A refund has that of its charge."""
    effect, body = content.effect, content.body
    if content.kind in ("slip", _SLIP_CANCELLED):
        return content.kind.replace("slip", body["kind"]), datetime.fromisoformat(body["at"])
    if content.kind == REFUNDED and effect.charged:
        return REFUNDED, effect.happened_at or effect.charged.half_hour
    if effect.charged:  # release 0.1 did not store when a charge from an offline tablet was taken
        return "time_charge", min(content.happened_at, effect.charged.half_hour + _LAST_MOMENT)
    return body["type"] if content.kind == COMMAND else content.kind, content.happened_at
