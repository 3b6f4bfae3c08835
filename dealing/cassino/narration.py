"""Puts a round into words: the prompt, what each move did, and the report's exhibits."""

from collections.abc import Iterator, Mapping

from dealing.cards import cards_named
from dealing.cassino import scoring
from dealing.cassino.commands import Build, Capture, Layout, Merge, Trail
from dealing.cassino.round import CassinoRound
from dealing.commands import Command
from dealing.game import COMPLETE, Exhibit, Face
from dealing.phrases import Phrase
from dealing.scored.round import DEALING


def prompt(round: CassinoRound, scores: Mapping[int, int]) -> Phrase:
    seat = round.to_act
    if round.phase == DEALING:
        return Phrase("Seat {seat} deals. Touch the four table cards", seat=round.dealer)
    if round.phase == COMPLETE:
        return _outcome(round, scores)
    if not round.is_newly_dealt or any(pile.just_merged for pile in round.table):
        return Phrase("Seat {seat} to play", seat=seat)
    if len(round.live) < len(round.seats):
        return Phrase("Deal FOUR MORE each, empty seats too. Seat {seat} to play", seat=seat)
    if round.deal == round.deals:
        return Phrase("Deal the LAST four each. Seat {seat} to play", seat=seat)
    return Phrase("Deal FOUR MORE each. Seat {seat} to play", seat=seat)


def _outcome(round: CassinoRound, scores: Mapping[int, int]) -> Phrase:
    best = max(scores.values())
    if winner := scoring.winner(round, scores):
        return Phrase("Seat {seat} wins the game with {score}", seat=winner, score=best)
    if best >= round.rules.target:
        return Phrase("Tied at {score}: another round is played", score=best)
    return Phrase("The round is over, and the deal passes left")


def narrate(before: CassinoRound, command: Command, after: CassinoRound) -> Phrase:
    words = _move(command, after)
    if len(after.sweeps) > len(before.sweeps):
        words = Phrase("{words} A sweep.", words=words)
    if after.left_over:
        return Phrase(
            "{words} What is left goes to seat {seat}, the last to capture.",
            words=words,
            seat=after.last_captor,
        )
    if after.deal > before.deal:
        return Phrase("{words} Four more are dealt.", words=words)
    return words


def _move(command: Command, after: CassinoRound) -> Phrase:
    match command:
        case Layout(cards=cards):
            return Phrase("The table gets {cards}.", cards=cards_named(cards))
        case Capture(seat=seat, card=card, cards=cards):
            return Phrase(
                "Seat {seat} takes {cards} with {card}.",
                seat=seat,
                cards=cards_named(cards),
                card=card.in_words,
            )
        case Build(seat=seat, card=card, cards=cards, value=value):
            return Phrase(
                "Seat {seat} builds {value}, laying {card} on {cards}.",
                seat=seat,
                value=value,
                card=card.in_words,
                cards=cards_named(cards),
            )
        case Merge(seat=seat, cards=cards):
            return Phrase(
                "Seat {seat} merges {cards} into a build of {value}.",
                seat=seat,
                cards=cards_named(cards),
                value=after.table[-1].value,
            )
    assert isinstance(command, Trail)
    return Phrase("Seat {seat} trails {card}.", seat=command.seat, card=command.card.in_words)


_COUNTED = (
    Phrase("Cards"),
    Phrase("Spades"),
    Phrase("Most cards"),
    Phrase("Most spades"),
    Phrase("Aces"),
    Phrase("Ten of diamonds"),
    Phrase("Two of spades"),
    Phrase("Sweeps"),
)


def exhibits(round: CassinoRound) -> Iterator[Exhibit]:
    if sheet := scoring.sheet(round):
        rows = [(seat, *count, count.points) for seat, count in sheet.items()]
        note = Phrase("The first two columns count cards, and the others points.")
        columns = (Phrase("Seat"), *_COUNTED, Phrase("Points"))
        yield Exhibit(Phrase("Score sheet"), columns, rows, note)
    groups = [
        (Phrase("Laid out"), round.layout),
        *(
            (Phrase("Taken by seat {seat}", seat=seat), cards)
            for seat, cards in sorted(round.taken.items())
        ),
        (Phrase("On the table"), tuple(card for pile in round.table for card in pile.cards)),
    ]
    if card_rows := [(name, [Face(card) for card in cards]) for name, cards in groups if cards]:
        yield Exhibit(Phrase("Cards"), (Phrase("Where"), Phrase("Cards")), card_rows)
