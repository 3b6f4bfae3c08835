"""Builds a jackpot's packet: the hands, the shares, the approvals and the video to pull."""

from typing import Any

from dealing.cards import Card
from dealing.fields import parse
from dealing.game import Face
from dealing.games import GAMES
from dealing.money.jackpots import Qualifier, in_words
from dealing.phrases import Money, Phrase
from floor.models import Jackpot, Player, Room
from floor.reports.document import (
    Cards,
    Column,
    Document,
    Sheet,
    StyledText,
    Verdict,
    numeric_columns,
)
from floor.reports.hand_report import hand_report
from floor.reports.naming import hand_file_name, hand_name


def jackpot_packet(hit: Jackpot) -> Document:
    """Build the packet, which ends with the whole report of its hand."""
    of_the_hand = hand_report(hit.hand)
    qualifier = parse(hit.terms["qualifier"], Qualifier)
    game = GAMES[qualifier.game]
    hands = [
        [
            str(hand["seat"]),
            game.hand_kinds[hand["kind"]],
            Cards([Face(Card.parse(card)) for card in hand["cards"]]),
        ]
        for hand in hit.hands
    ]
    source = (
        "The floor entered these cards." if hit.entered_by else "The dealer logged these cards."
    )
    columns = [Column("Seat"), Column("Hand", 2), Column("Cards", 4)]
    sections = [
        Sheet("Hands shown", columns, hands, source),
        _shares_sheet(hit),
        _approvals_sheet(hit),
    ]
    audit = of_the_hand.verdict
    facts = [
        ("Fund", hit.terms["name"]),
        ("Qualifier", in_words(qualifier, game)),
        ("Prize", Money(hit.prize)),
        (
            "Hand",
            f"{hand_name(hit.hand)}, audit: {str(audit.word).lower()}"
            if audit
            else hand_name(hit.hand),
        ),
    ]
    return of_the_hand._replace(
        name=hand_file_name(hit.hand, f"jackpot-{hit.pk}"),
        title=str(Phrase("Jackpot packet: jackpot {number}", number=hit.pk)),
        verdict=_verdict(hit),
        facts=[*facts, *of_the_hand.facts],
        sections=[*sections, *of_the_hand.sections],
    )


def _verdict(hit: Jackpot) -> Verdict:
    match hit.status:
        case Jackpot.Status.PAID:
            return Verdict("Paid", f"{Money(hit.paid_out)} was approved for the players.", "good")
        case Jackpot.Status.DECLINED:
            return Verdict("Declined", hit.reason, "muted")
        case Jackpot.Status.PROPOSED:
            return Verdict("Not approved yet", "A second person must approve the shares.", "warn")
    return Verdict("Not paid yet", "The floor must name the player of each share.", "warn")


def _shares_sheet(hit: Jackpot) -> Sheet:
    ids = [share.get("player") for share in hit.shares]
    cards = dict(Player.objects.filter(pk__in=ids).values_list("pk", "number"))

    def payee(share: dict[str, Any]) -> object:
        if "player" not in share:
            return StyledText("Not named yet", "muted")
        return share["name"] or StyledText("Stays in the fund", "muted")

    rows = [
        [
            str(share["seat"]),
            share["part"].capitalize(),
            payee(share),
            cards.get(share.get("player")),
            Money(share["amount"]),
        ]
        for share in hit.shares
    ]
    columns = [Column("Seat"), Column("Share", 1.3), Column("Player", 3), Column("Card number", 2)]
    note = (
        f"{Money(hit.prize - hit.paid_out)} of the prize stays in the fund."
        if hit.proposed_by and hit.prize > hit.paid_out
        else ""
    )
    return Sheet("Shares", [*columns, *numeric_columns("Amount", share=1.5)], rows, note)


def _approvals_sheet(hit: Jackpot) -> Sheet:
    zone = Room.current().zone
    steps = [
        ("Entered the hands", hit.entered_by, hit.at),
        ("Named the players", hit.proposed_by, hit.proposed_at),
        (
            "Declined" if hit.status == Jackpot.Status.DECLINED else "Approved",
            hit.decided_by,
            hit.decided_at,
        ),
    ]
    rows = [
        [step, by.name_and_username, at.astimezone(zone)] for step, by, at in steps if by and at
    ]
    return Sheet("Approvals", [Column("Step", 2), Column("By", 3), Column("Time", 3)], rows)
