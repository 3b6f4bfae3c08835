"""Takes a jackpot from its hit to its payment: the hands, the players and a second approval."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec

from dealing.cards import Card
from dealing.fields import Name, Reason, SeatNumber, Unreadable, parse
from dealing.games import GAMES
from dealing.hand_runner import HandRunner
from dealing.money.jackpots import Qualifier, in_words, qualifying
from dealing.phrases import Money, Phrase
from dealing.refusals import NOT_ENDED
from dealing.ui.showdowns import ShownHand
from floor import refusals
from floor.models import Fund, Jackpot, Person, Player, Visit
from floor.players import alerts, identity
from floor.players.identity import Identity
from floor.records.hand_players import stays_in
from floor.records.jackpots import as_recorded, record_hit
from floor.records.saving import save_with_entry
from tables.db.locks import Lock, advisory_lock
from tables.entries import Effect
from tables.history.writer import Writer
from tables.ledger.accounts import FUND, PRIZES, name
from tables.ledger.balances import fund_balances
from tables.policy.permissions import check_may_rule
from tables.refusals import ONLY_ONE_HAND, ForbiddenError
from tables.state.hand_log import HandLog


class EnteredHand(msgspec.Struct, forbid_unknown_fields=True):
    """A hand that the floor reads off the table. `wild` says that its joker is fully wild."""

    seat: SeatNumber
    cards: list[Card] = []
    """A seat with no cards showed none."""
    wild: bool = False


class Payee(msgspec.Struct, forbid_unknown_fields=True):
    """A seat's `player`, by card number or name. An `unpaid` share stays in the fund."""

    seat: SeatNumber
    player: Name | None = None
    unpaid: bool = False


def enter(
    writer: Writer, hand: int, *, fund: Fund, hands: Sequence[EnteredHand], by: Person
) -> int:
    """Record a hit from the cards that the floor enters, and return its id."""
    log = writer.log_of(hand)
    check_may_rule(writer.author, log)
    if writer.state.reconstructs:
        raise ONLY_ONE_HAND()
    _check_stands(log)
    game = GAMES[log.setup["game"]]
    qualifiers = parse(fund.qualifiers, list[Qualifier]) if fund.is_open else []
    qualifier = next((one for one in qualifiers if one.game == game.name), None)
    if qualifier is None:
        raise Unreadable(Phrase("That fund has no jackpot for this game"), "fund")
    if (
        Jackpot.objects.filter(hand=hand, fund=fund)
        .exclude(status=Jackpot.Status.DECLINED)
        .exists()
    ):
        raise refusals.ALREADY_HIT(fund=fund.name)
    entered = _read(log, hands)
    # A second entry overrules a dealer's reading, and never a showdown that was logged.
    kept = _shown_hands(log)
    shown = (entered or kept) if log.recording == "summary" else (kept or entered)
    if not qualifying(qualifier, game, shown):
        raise refusals.NO_JACKPOT(fund=fund.name, qualifier=in_words(qualifier, game))
    return record_hit(writer, log, fund, qualifier, shown, by if shown is entered else None)


def propose(writer: Writer, hit_id: int, *, payees: Sequence[Payee], by: Person) -> int:
    """Name the player of each share, for a second person to approve."""
    hit = _undecided(writer, hit_id)
    _check_unchanged(writer, hit)
    seated, named = stays_in(hit.hand_id), {payee.seat: payee for payee in payees}
    for share in hit.shares:
        payee = named.get(seat := share["seat"], Payee(seat))
        player = None if payee.unpaid else _identify(seat, seated.get(seat), payee.player)
        if player:
            _check_not_excluded(writer, seat, player)
        share |= {"player": player and player.pk, "name": player.name if player else ""}
    paid = [share["player"] for share in hit.shares if share["player"]]
    if len(set(paid)) < len(paid):
        raise Unreadable(Phrase("One player cannot have two shares"), "payees")
    hit.status, hit.proposed_by, hit.proposed_at = Jackpot.Status.PROPOSED, by, writer.at
    return save_with_entry(writer, hit, "proposed")


def approve(writer: Writer, hit_id: int, *, proposal: int, by: Person) -> int:
    """Approve the shares that the entry `proposal` named, and pay them from the fund."""
    hit = _undecided(writer, hit_id)
    if hit.status != Jackpot.Status.PROPOSED or proposal != hit.last_entry:
        raise refusals.SHARES_CHANGED()
    if by in (hit.proposed_by, hit.entered_by):
        raise ForbiddenError(Phrase("A second person must approve a jackpot."))
    _check_unchanged(writer, hit)
    posted = Counter[str]()
    for share in hit.shares:
        if share["player"]:
            player = Player.objects.get(pk=share["player"]).current
            _check_not_excluded(writer, share["seat"], player)
            posted[name(PRIZES, share["player"])] = share["amount"]
    advisory_lock(Lock.PROMOTIONS)
    if posted.total() > (balance := fund_balances()[str(hit.fund_id)]):
        raise refusals.FUND_SHORT(fund=hit.fund.name, balance=Money(balance))
    posted[name(FUND, hit.fund_id)] = -posted.total()
    hit.status, hit.decided_by, hit.decided_at = Jackpot.Status.PAID, by, writer.at
    return save_with_entry(writer, hit, "paid", Effect(posted=dict(posted)))


def decline(writer: Writer, hit_id: int, *, reason: Reason, by: Person) -> int:
    """Rule that a hit pays nothing, which frees its prize."""
    hit = _undecided(writer, hit_id)
    hit.status, hit.decided_by, hit.decided_at = Jackpot.Status.DECLINED, by, writer.at
    hit.reason = reason
    return save_with_entry(writer, hit, "declined")


def _undecided(writer: Writer, hit_id: int) -> Jackpot:
    hit = Jackpot.objects.get(pk=hit_id)
    check_may_rule(writer.author, writer.log_of(hit.hand_id))
    if hit.status not in Jackpot.UNDECIDED:
        raise refusals.JACKPOT_DECIDED()
    return hit


def _check_stands(log: HandLog) -> None:
    if log.result is None:
        raise NOT_ENDED()
    if log.was_called_off:
        raise refusals.HAND_CALLED_OFF()


def _check_unchanged(writer: Writer, hit: Jackpot) -> None:
    log = writer.log_of(hit.hand_id)
    _check_stands(log)
    if hit.entered_by is None and as_recorded(_shown_hands(log)) != hit.hands:
        raise refusals.HAND_CHANGED()


def _shown_hands(log: HandLog) -> Mapping[int, ShownHand]:
    runner = HandRunner.from_record(log.record())
    return runner.game.shown_hands(runner.state)


def _read(log: HandLog, hands: Sequence[EnteredHand]) -> dict[int, ShownHand]:
    game, dealt_in = GAMES[log.setup["game"]], {one["seat"] for one in log.setup["seats"]}
    shown: dict[int, ShownHand] = {}
    board_cards = max((layout.board for layout in game.layouts), default=0)
    for at, hand in enumerate(hands):
        if not hand.cards:
            continue
        try:
            if hand.seat not in dealt_in - shown.keys():
                raise Unreadable(Phrase("That seat was not dealt in, or is given twice"), "seat")
            in_common = (set(hand.cards) & set(other.cards) for other in shown.values())
            if any(len(cards) > board_cards for cards in in_common):
                raise Unreadable(Phrase("One card cannot be in two hands"), "cards")
            shown[hand.seat] = game.read_hand(hand.cards, wild=hand.wild)
        except Unreadable as error:
            raise error.within(f"hands[{at}]") from None
    return shown


def _identify(seat: int, stay: Visit | None, typed: str | None) -> Player:
    """Return a share's player. One who was identified on sitting down cannot be replaced."""
    if stay and stay.player:
        return stay.player
    found = identity.card_holders(typed or "") or identity.players_named(typed or "")
    if typed and len(found) != 1:
        raise refusals.NO_ONE_PLAYER(typed=typed)
    if len(found) != 1:
        raise refusals.NOT_IDENTIFIED(seat=seat)
    return found[0]


def _check_not_excluded(writer: Writer, seat: int, player: Player) -> None:
    who, kind = Identity(player.name, player), alerts.Kind.JACKPOT
    alerts.check(who, kind, writer.table.pk, seat, if_certain=refusals.SHARE_EXCLUDED)
