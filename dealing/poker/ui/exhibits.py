"""Lays out the cards and the pots for a report."""

from collections.abc import Iterator
from itertools import pairwise

from dealing.cards import JOKER
from dealing.game import Exhibit, Face
from dealing.phrases import Capitalized, Money, Phrase, all_of, seats_named
from dealing.poker.engine.hand import Hand, Pot
from dealing.poker.engine.seat import Seat
from dealing.poker.engine.showdowns import reading_of
from dealing.poker.hand_names import full_name
from dealing.poker.ui.narration import shares_in_words
from dealing.poker.ui.view import drop_now, low_name, pots_now, shown_strength
from dealing.ui.showdowns import Reading


def exhibits(hand: Hand, *, secrets: bool) -> Iterator[Exhibit]:
    if any(seat.cards for seat in hand.seats):
        streets = [Capitalized(street.name) for street in hand.variant.streets if street.hole]
        columns = (Phrase("Seat"), *streets, Phrase("Hand"), Phrase("Put in"))
        seats = sorted(hand.seats, key=lambda seat: seat.number)
        rows = [_cards(hand, seat, secrets) for seat in seats]
        note = Phrase("A shaded card was due face down.")
        if hand.picked_up:
            note = Phrase(
                "{note} The cards up to {street} are in the order of their entry, and "
                "Put in leaves out {amount} whose bets were not seen.",
                note=note,
                street=hand.variant.street_name(hand.picked_up.street),
                amount=Money(hand.picked_up.unseen),
            )
        yield Exhibit(Phrase("Cards"), columns, rows, note)
    if board := hand.showdown.board if hand.showdown else hand.board:
        yield Exhibit(Phrase("Board"), (Phrase("Cards"),), [([*map(Face, board)],)])
    if hand.showdown and (reading := reading_of(hand)):
        yield _showdown(reading, has_pot_fee=hand.pot_fee is not None)
    if rows := list(_pots(hand)):
        columns = (Phrase("Pot"), Phrase("Amount"), Phrase("Contested by"), Phrase("Goes to"))
        yield Exhibit(Phrase("Pots"), columns, rows)


def _showdown(reading: Reading, *, has_pot_fee: bool) -> Exhibit:
    def won_by(seat: int) -> Money:
        return Money(sum(pot["won"].get(str(seat), 0) for pot in reading.pots))

    rows = [
        (seat, [*map(Face, hand.cards)], _name(reading, seat), won_by(seat) if reading.pots else "")
        for seat, hand in sorted(reading.hands.items())
    ]
    columns = (Phrase("Seat"), Phrase("Cards"), Phrase("Hand"), Phrase("Wins"))
    width = len(columns) if reading.pots else -1
    note = Phrase("{words}.", words=reading.verdict)
    before_the_drop = [Phrase("The drop still comes out of the main pot.")]
    for more in (*reading.notes, *(before_the_drop if has_pot_fee and reading.pots else ())):
        note = Phrase("{words} {next}", words=note, next=more)
    title = Phrase("The showdown, as it was read")
    return Exhibit(title, columns[:width], [row[:width] for row in rows], note)


def _name(reading: Reading, seat: int) -> object:
    return all_of(*(hands[seat].name for hands in (reading.hands, reading.lows) if seat in hands))


def _cards(hand: Hand, seat: Seat, secrets: bool) -> tuple[object, ...]:
    cards = list(seat.cards) if secrets else seat.as_seen
    notes = [Phrase("Live") if seat.live else Phrase("Dead")]
    if shown := shown_strength(hand, seat):
        notes = [full_name(shown), *filter(None, [low_name(hand, seat)])]
    if seat.all_in:
        notes.append(Phrase("all-in"))
    if JOKER in cards:
        notes.append(Phrase("joker wild") if seat.is_wild else Phrase("joker not wild"))
    faces = [Face(card, down=at in seat.due_down) for at, card in enumerate(cards)]
    ends = sorted({0, *hand.variant.hole_counts})
    streets = (faces[first:last] for first, last in pairwise(ends))
    return seat.number, *streets, all_of(*notes), Money(seat.paid)


def _winners(pot: Pot) -> object:
    if pot.halves:
        high, low = map(shares_in_words, pot.halves)
        return Phrase("High: {high}. Low: {low}", high=high, low=low)
    return shares_in_words(pot.shares) if pot.shares else ""


def _pots(hand: Hand) -> Iterator[tuple[object, ...]]:
    pots, going_back = pots_now(hand)
    for number, pot in enumerate(pots):
        name = Phrase("Side pot {number}", number=number) if number else Phrase("Main pot")
        goes_to = _winners(pot)
        if hand.settlement and hand.settlement.held:
            goes_to = Phrase("held by the floor")
        yield name, Money(pot.amount), seats_named(*sorted(pot.contenders)), goes_to
    if (drop := drop_now(hand)).total:
        taker = Phrase("the house and the jackpot") if drop.promo else Phrase("the house")
        yield Phrase("Drop"), Money(drop.total), "", taker
    if going_back:
        amount = Money(sum(going_back.values()))
        yield Phrase("Uncalled bet"), amount, "", shares_in_words(going_back)
    if hand.settlement and (paid := hand.settlement.paid_otherwise):
        yield Phrase("Paid instead"), Money(sum(paid.values())), "", shares_in_words(paid)
