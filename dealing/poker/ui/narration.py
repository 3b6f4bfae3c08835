"""Says in a sentence what each command did."""

from collections.abc import Iterator, Mapping

from dealing.cards import UNSEEN, cards_named
from dealing.commands import Abandoned, Command, Foul, Misdeal
from dealing.game import MISDEAL
from dealing.phrases import Capitalized, Money, Phrase, all_of, seats_named
from dealing.poker import commands as c
from dealing.poker.engine.cards import remedy_for_exposure
from dealing.poker.engine.gestures import ACTION_WORDS, binds
from dealing.poker.engine.hand import Hand
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.pots import contributions, uncalled
from dealing.poker.engine.showdowns import reading_of
from dealing.poker.engine.stub import cards_stand

_TEMPLATES: dict[type[Command], Phrase] = {
    c.Show: Phrase("Seat {seat} shows {card}."),
    c.PlayerExposed: Phrase("Seat {seat} exposes {card}, which plays on as a down card."),
    c.Check: Phrase("Seat {seat} checks."),
    c.Fold: Phrase("Seat {seat} folds."),
    c.DeclareAllIn: Phrase("Seat {seat} declares all-in, and keeps its other chips."),
    c.Mucked: Phrase("Seat {seat}'s cards touch the muck, and the hand is dead."),
    Foul: Phrase("Seat {seat}'s hand is fouled."),
    c.Retrieve: Phrase("Seat {seat}'s hand is retrieved, and is live again."),
    c.Flashed: Phrase("Seat {seat} shows its cards to another player."),
    c.DemandShow: Phrase("A player asks to see the cards that seat {seat} flashed."),
    c.HoldPot: Phrase("The pot is held by the floor."),
    Misdeal: Phrase("Misdeal: bets, antes and the collection go back."),
}
_PLAYS_UP = Phrase("The dealer exposes seat {seat}'s down card: {card} now plays up.")
_EXPOSED = {
    "plays_up": _PLAYS_UP,
    "plays_up_or_all_in": _PLAYS_UP,
    "plays_down": Phrase("The dealer exposes seat {seat}'s down card: {card} plays on."),
    "replaced": Phrase("The dealer exposes seat {seat}'s down card: {card} is replaced."),
}
_STRAYS: dict[c.WhyStray, Phrase] = {
    "premature": Phrase("The dealer deals {card} before the betting is over."),
    "boxed": Phrase("The dealer finds {card} boxed in the deck."),
    "extra": Phrase("The dealer deals {card}, one card too many."),
    "wrong_seat": Phrase("The dealer deals {card} to a seat that is not in the hand."),
}


def narrate(before: Hand, command: Command, after: Hand) -> Phrase:
    words = _narrate(before, command, after)
    if isinstance(command, OwnCommand | c.Mucked | Foul | Abandoned | c.PickUp):
        return words
    folded = command.seat if isinstance(command, c.Fold) else None
    short = [s.number for s in before.live if s.number != folded and not after.seat(s.number).live]
    if not short:
        return words
    return Phrase("{words} Fouled for lack of cards: {seats}.", words=words, seats=_named(short))


def _narrate(before: Hand, command: Command, after: Hand) -> Phrase:
    match command:
        case OwnCommand():
            return command.narrate(before, after)
        case c.DealDown():
            return _down_cards(before, command, after)
        case c.DealBoard(card=card):
            street = Capitalized(after.this_street.name)
            return Phrase("{street}: {card} goes on the board.", street=street, card=card.in_words)
        case c.DealerExposed(seat=seat, card=card):
            template = _EXPOSED[remedy_for_exposure(before)].template
            return Phrase(template, seat=seat, card=card.in_words)
        case c.Straddle(seat=seat):
            amount = Money(after.seat(seat).bet)
            return Phrase("Seat {seat} straddles for {amount}.", seat=seat, amount=amount)
        case c.Deal(seat=seat, card=card) if before.is_due_down(before.seat(seat)):
            return Phrase("Seat {seat} is dealt {card} down.", seat=seat, card=card.in_words)
        case c.Deal(seat=seat, card=card):
            return Phrase("Seat {seat} is dealt {card} up.", seat=seat, card=card.in_words)
        case c.Call() | c.BringIn() | c.Bet() | c.AllIn():
            return _wager(before, command, after)
        case c.StringRaise():
            return Phrase("A string raise. {call}", call=_wager(before, command, after))
        case c.LargeChip():
            return Phrase(
                "One large chip, without a word. {call}", call=_wager(before, command, after)
            )
        case c.StrayCard():
            return narrate_stray(after, command)
        case c.WrongButton() if after.phase == MISDEAL:
            return Phrase("The button was wrong: a misdeal, and all money goes back.")
        case c.WrongButton():
            return Phrase("The button was wrong, and the deal stands.")
        case c.BurnError():
            return _burn_error(before, command)
        case c.FoundChips(seat=seat, played=True):
            amount = Money(after.seat(seat).paid - before.seat(seat).paid)
            return Phrase("{amount} found behind seat {seat} plays.", seat=seat, amount=amount)
        case c.FoundChips(seat=seat):
            return Phrase("The chips found behind seat {seat} do not play.", seat=seat)
        case Abandoned(seat=seat) if after.seat(seat).live:
            return Phrase("Seat {seat} leaves the table, and its hand still plays.", seat=seat)
        case Abandoned(seat=seat):
            return Phrase("Seat {seat} leaves the table, and its hand is dead.", seat=seat)
        case c.Push():
            return _push(after)
        case c.Indicated(seat=seat, action=action):
            facts = {"seat": seat, "action": ACTION_WORDS[action]}
            if binds(before, command):
                return Phrase("Seat {seat} makes as if to {action}, and is held to it.", **facts)
            return Phrase("Seat {seat} makes as if to {action}, and is not held to it.", **facts)
        case c.PickUp():
            return _pick_up(command, after.this_street.name)
        case c.ReadShowdown() if command.hands and (reading := reading_of(after)):
            return Phrase("The showdown is read. {verdict}.", verdict=reading.verdict)
        case c.ReadShowdown():
            return Phrase("The reading of the showdown is withdrawn.")
        case c.ReplaceCard(was=was, card=card) if card in before.up_cards:
            return Phrase("Swapped back: {cards}.", cards=cards_named([was, card]))
        case c.ReplaceCard(was=was, card=card):
            return Phrase("Corrected: {was} is {card}.", was=was.in_words, card=card.in_words)
        case c.CorrectCard(seat=seat, position=position, card=card):
            return Phrase(
                "Seat {seat}'s card {position} is corrected to {card}.",
                seat=seat,
                position=position,
                card=card.in_words,
            )
    named = command.card.in_words if isinstance(command, c.CardCommand) else None
    return Phrase(
        _TEMPLATES[type(command)].template, seat=getattr(command, "seat", None), card=named
    )


def narrate_forced_bets(hand: Hand) -> Iterator[Phrase]:
    """Yield a sentence for each blind that a new hand has taken."""
    for seat in hand.seats:
        if seat.bet:
            yield Phrase("Seat {seat} posts {amount}.", seat=seat.number, amount=Money(seat.bet))
        if seat.gathered:
            dead = Money(seat.gathered)
            yield Phrase("Seat {seat} posts {amount} dead.", seat=seat.number, amount=dead)


def _down_cards(before: Hand, command: c.DealDown, after: Hand) -> Phrase:
    dealt = {s.number: s.cards[len(before.seat(s.number).cards) :] for s in after.live}
    dealt = {number: cards for number, cards in dealt.items() if cards}
    words = Phrase("Down cards are dealt to {seats}.", seats=_named(list(dealt)))
    for number, cards in dealt.items() if command.cards else ():
        if known := [card for card in cards if card != UNSEEN]:
            named = cards_named(known)
            words = Phrase("{words} Seat {seat}: {facts}.", words=words, seat=number, facts=named)
    return words


def _pick_up(command: c.PickUp, street: Phrase) -> Phrase:
    start = Phrase("The log begins on {street}. Nobody logged what came before.", street=street)
    if isinstance(command, c.CatchUp):
        start = Phrase("The log skips to {street}. Nobody logged what came between.", street=street)
    pots = Money(sum(pot.amount for pot in command.pots))
    words = Phrase("{words} The pot holds {amount}.", words=start, amount=pots)
    if command.board:
        words = Phrase("{words} The board: {cards}.", words=words, cards=cards_named(command.board))
    for number, lying in sorted(command.seats.items()):
        facts: list[object] = [card.in_words for card in lying.cards if card != UNSEEN]
        facts += [Phrase("a bet of {amount}", amount=Money(lying.bet))] if lying.bet else []
        facts += [Phrase("all-in")] if lying.all_in else []
        facts += [Phrase("out")] if lying.out else []
        if facts:
            words = Phrase(
                "{words} Seat {seat}: {facts}.", words=words, seat=number, facts=all_of(*facts)
            )
    return words


def narrate_stray(hand: Hand, stray: c.StrayCard) -> Phrase:
    words = Phrase(_STRAYS[stray.why].template, card=(stray.card or UNSEEN).in_words)
    if stray.seat:
        words = Phrase("{words} It went to seat {seat}.", words=words, seat=stray.seat)
    if stray.why == "premature" and hand.rules.premature_card == "reshuffled":
        return Phrase("{words} It is shuffled into the stub.", words=words)
    if stray.why == "extra":
        return Phrase("{words} It becomes the burn card.", words=words)
    return Phrase("{words} It is set aside.", words=words)


def _burn_error(before: Hand, command: c.BurnError) -> Phrase:
    error = Phrase("Two cards burned") if command.burned else Phrase("No card burned")
    if cards_stand(before):
        return Phrase("{error}: the cards stand.", error=error)
    return Phrase("{error}: this street's cards are moved, and entered again.", error=error)


def _wager(before: Hand, command: c.SeatCommand, after: Hand) -> Phrase:
    was, seat = before.seat(command.seat), after.seat(command.seat)
    if after.round.bring_in and not before.round.bet:
        words = Phrase("brings it in for {amount}", amount=Money(seat.bet))
    elif seat.bet <= before.round.bet:
        words = Phrase("calls {amount}", amount=Money(seat.bet - was.bet))
    elif before.round.bet and before.round.bet == before.round.bring_in:
        words = Phrase("completes to {amount}", amount=Money(seat.bet))
    elif before.round.bet:
        words = Phrase("raises to {amount}", amount=Money(seat.bet))
    else:
        words = Phrase("bets {amount}", amount=Money(seat.bet))
    if seat.all_in:
        return Phrase("Seat {seat} {wagers} and is all-in.", seat=seat.number, wagers=words)
    return Phrase("Seat {seat} {wagers}.", seat=seat.number, wagers=words)


def _push(after: Hand) -> Phrase:
    back = uncalled(contributions(after))
    received = after.settlement.received if after.settlement else {}
    won = {number: amount - back.get(number, 0) for number, amount in received.items()}
    if not any(won.values()):
        return Phrase("The hand ends with nothing in the pot.")
    return Phrase("The pot is pushed: {shares}.", shares=shares_in_words(won))


def shares_in_words(shares: Mapping[int, int]) -> object:
    paid = [
        Phrase("{amount} to seat {seat}", amount=Money(amount), seat=number)
        for number, amount in sorted(shares.items())
        if amount
    ]
    return all_of(*paid) if paid else Phrase("nothing to anybody")


def _named(numbers: list[int]) -> Phrase:
    return seats_named(*sorted(numbers))
