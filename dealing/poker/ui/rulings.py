"""Lists the rulings that are open on a hand, with the rule and the facts that decide each."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealing.commands import HELD, Abandoned, Adjust, Command, Foul, Misdeal, Void
from dealing.game import Offer
from dealing.phrases import Capitalized, Money, Phrase
from dealing.poker import commands as c
from dealing.poker import refusals
from dealing.poker import rule_book as rule
from dealing.poker.engine.dispatch import accepts
from dealing.poker.engine.down_cards import allowed, due_down
from dealing.poker.engine.hand import BETTING, SETTLING, SHOWDOWN, Hand
from dealing.poker.engine.limits import to_call
from dealing.poker.engine.own_commands import OwnCommand
from dealing.poker.engine.pots import winnings
from dealing.poker.engine.prompt import prompt
from dealing.poker.engine.stub import cards_stand, has_two_exposed_cards, required_ending
from dealing.poker.engine.turn import is_early, showing_order
from dealing.poker.ui.irregular_taps import irregular_taps
from dealing.poker.ui.narration import narrate_stray, shares_in_words
from dealing.poker.ui.ruling_kinds import KINDS, ruling_kind
from dealing.refusals import HELD_POTS
from dealing.ui.ruling_options import Option
from dealing.ui.taps import Ask


def situation(hand: Hand) -> str:
    if hand.settlement:
        return "held" if hand.settlement.held else "ended"
    if hand.phase in (SHOWDOWN, SETTLING):
        return "showdown"
    if hand.street == 0:
        return f"{hand.this_street.name}, {'early' if is_early(hand) else 'late'}"
    return "later street"


def rulings(hand: Hand, held: int) -> Iterator[Option]:
    yield from _on_stray_cards(hand)
    for state, offer in allowed(hand):
        if not isinstance(offer.command, c.Push):
            yield from _options(state, offer)
    own = (offer for kind in hand.variant.own_commands for offer in kind.late_offers(hand))
    retrievals = (Offer(c.Retrieve(seat.number)) for seat in hand.seats)
    for offer in (*retrievals, Offer(Misdeal()), *own):
        late = replace(offer.command, override=True)
        if not accepts(hand, offer.command) and accepts(hand, late):
            yield from _options(hand, replace(offer, command=late))
    yield from _without_a_command(hand)
    if held:
        yield from _releases(hand, held)


def rulings_on_latest(before: Hand, latest: Command) -> Iterator[Option]:
    """Yield the rulings that make the raise just entered a call, or confirm that it is one."""
    if isinstance(latest, c.StringRaise | c.LargeChip):
        title, topic, cited = ruling_kind(latest)
        label, facts = Phrase("{error}: it is a call", error=title), [*_facts(before, latest)]
        yield Option("call_stands", label, topic, cited, None, facts, latest.seat, is_due=True)
    if not (isinstance(latest, c.Bet | c.AllIn) and before.round.bet):
        return
    for call in (c.StringRaise(latest.seat), c.LargeChip(latest.seat)):
        for option in _options(before, Offer(call)) if accepts(before, call) else ():
            fact = Phrase("Seat {seat}'s raise is taken back.", seat=latest.seat)
            name, facts = f"{option.name}_instead", [fact, *option.facts]
            yield option._replace(name=name, facts=facts, replaces_latest=True)


def _on_stray_cards(hand: Hand) -> Iterator[Option]:
    """Yield the ruling on each kind of stray card that is recorded, and on a short stub."""
    if hand.settlement:
        return
    for why, stray in {stray.why: stray for stray in hand.strays}.items():
        title, topic, cited = ruling_kind(stray)
        facts = [narrate_stray(hand, stray)]
        if ending := required_ending(hand, why):
            facts.append(Phrase("It is not the first such card of this hand."))
            label = ruling_kind(ending).title
            yield Option(f"{ending.type}_{why}", label, topic, cited, ending, facts, is_due=True)
        else:
            label = Phrase("{error}: it does not play", error=title)
            facts += _facts(hand, stray)
            yield Option(f"does_not_play_{why}", label, topic, cited, None, facts, is_due=True)
    if has_two_exposed_cards(hand):
        facts = [Phrase("The dealer has exposed two down cards.")]
        title, cited = ruling_kind(Misdeal()).title, rule.DEALER_EXPOSED
        yield Option("misdeal_exposed", title, "exposed_card", cited, Misdeal(), facts, is_due=True)
    if hand.needs_burns_scrambled:
        label = Phrase("Scramble in the burn cards")
        facts = [Phrase("The stub is short for {count} live players.", count=hand.live_count)]
        yield Option("short_stub", label, "burn_error", rule.SHORT_STUB, None, facts, is_due=True)


def _options(hand: Hand, offer: Offer) -> Iterator[Option]:
    kind = ruling_kind(offer.command)
    for tap in irregular_taps(hand, offer, for_the_floor=True):
        usual = [choice.label for ask in tap.asks if ask.kind == "reason" for choice in ask.choices]
        yield Option(
            tap.name,
            tap.label,
            kind.topic,
            kind.rule,
            offer.command,
            list(_facts(hand, offer.command)),
            tap.seat,
            offer.needs,
            [ask for ask in tap.asks if ask.kind != "reason"],
            usual,
            is_due=isinstance(offer.command, c.FoundChips),
            is_likely=isinstance(offer.command, c.Retrieve),
        )


def _facts(hand: Hand, command: Command) -> Iterator[Phrase]:
    match command:
        case OwnCommand():
            yield from command.facts(hand)
        case Misdeal() | c.WrongButton():
            yield misdeal_fact(hand)
        case c.Retrieve(seat=seat) if command.override:
            yield refusals.TOO_LATE_TO_RETRIEVE(seat=seat).sentence
        case c.Retrieve(seat=seat):
            yield Phrase("No card has moved since seat {seat}'s hand died.", seat=seat)
        case c.StrayCard(why="premature") if hand.phase == BETTING:
            yield Phrase("The betting is not over. {next}.", next=prompt(hand))
        case c.StrayCard(why="boxed"):
            yield Phrase("Boxed cards so far: {count}.", count=hand.count_strays("boxed"))
        case c.StrayCard():
            yield Phrase("The turn and the money stay as they are. {next}.", next=prompt(hand))
        case c.BurnError() if cards_stand(hand):
            yield Phrase("Play has gone on since this street was dealt, so the cards stand.")
        case c.BurnError():
            yield Phrase("Nobody has acted on this street, so the cards can be moved.")
        case c.StringRaise(seat=seat) | c.LargeChip(seat=seat):
            owed = Money(to_call(hand, hand.seat(seat)))
            yield Phrase("It is {amount} for seat {seat} to call.", seat=seat, amount=owed)
        case c.FoundChips(seat=seat):
            yield Phrase(
                "Seat {seat} was all-in, and {amount} was found behind after the betting.",
                seat=seat,
                amount=Money(hand.seat(seat).stack or 0),
            )
        case Foul(seat=seat) | c.Mucked(seat=seat) | Abandoned(seat=seat):
            paid = Money(hand.seat(seat).paid)
            yield Phrase(
                "Seat {seat} has put in {amount}, which stays in the pot.", seat=seat, amount=paid
            )
        case c.DeclareAllIn(seat=seat):
            yield Phrase("Seat {seat} has not acted since its card was exposed.", seat=seat)
        case c.DemandShow(seat=seat):
            yield Phrase("Seat {seat} showed its cards, and the hand has a winner.", seat=seat)
        case c.Indicated(seat=seat) if seat == hand.to_act:
            yield Phrase("It is seat {seat}'s turn, so a call binds.", seat=seat)
        case c.Indicated(seat=seat) if hand.rules.out_of_turn == "binds":
            yield Phrase("It is not seat {seat}'s turn, so the action binds.", seat=seat)
        case c.Indicated(seat=seat):
            yield Phrase("It is not seat {seat}'s turn, so only action behind binds.", seat=seat)
        case c.DealerExposed(seat=seat) | c.PlayerExposed(seat=seat):
            yield Phrase("Seat {seat} has a down card.", seat=seat)
        case c.HoldPot():
            yield Phrase("The betting is over, and the pot has not been pushed.")


def misdeal_fact(hand: Hand) -> Phrase:
    """Say whether there is still time for a misdeal, and why."""
    if hand.settlement:
        return Phrase("The hand has ended, so only an adjustment can put it right.")
    if hand.street:
        street = Capitalized(hand.variant.streets[1].name)
        return Phrase("{street} has begun, so it is too late for a misdeal.", street=street)
    if hand.variant.forced_bets != "antes":
        if is_early(hand):
            return Phrase("There is no substantial action yet, so a misdeal is in time.")
        return Phrase("There has been substantial action, so it is too late for a misdeal.")
    if not is_early(hand):
        return Phrase(
            "Two players have acted since the opening bet, so it is too late for a misdeal."
        )
    if hand.round.actions:
        return Phrase("Only one player has acted since the opening bet, so a misdeal is in time.")
    return Phrase("Nobody has acted beyond an opening bet, so a misdeal is in time.")


def _without_a_command(hand: Hand) -> Iterator[Option]:
    own = filter(None, (kind.kind for kind in hand.variant.own_commands))
    for _, topic, cited in (KINDS[Misdeal], *own, KINDS[c.Mucked], KINDS[Void]):
        facts = [misdeal_fact(hand)] if cited is rule.MISDEAL else []
        is_likely = topic == "mucked_hand" and hand.live_count < len(hand.seats)
        yield Option(
            "play_stands", Phrase("Play stands"), topic, cited, None, facts, is_likely=is_likely
        )
    _, ahead = due_down(hand)
    if ahead.phase == SHOWDOWN:
        order = [seat.number for seat in showing_order(ahead)]
        label = Phrase("Seat {seat} shows first", seat=order[0])
        fact = Phrase("The order of showing is {order}.", order=", ".join(map(str, order)))
        yield Option("order_of_showing", label, "dispute", rule.SHOWDOWN, None, [fact])
    yield Option("rabbit_hunt", Phrase("No rabbit hunt"), "dispute", rule.RABBIT_HUNTING, None)


def _releases(hand: Hand, held: int) -> Iterator[Option]:
    """Yield the ways in which the floor can release a held pot."""
    fact = Phrase("{amount} is being held.", amount=Money(held))

    def release(name: str, label: Phrase, shares: dict[int, int], *asks: Ask) -> Option:
        command = Adjust({HELD: -held, **{str(seat): share for seat, share in shares.items()}})
        needs = [ask.field for ask in asks]
        option = Option(name, label, "dispute", HELD_POTS, command, [fact], None, needs, asks)
        return option._replace(is_likely=True)

    won = winnings(hand.settlement.pots if hand.settlement else ())
    if sum(won.values()) == held:
        label = Phrase("Release by the cards: {shares}", shares=shares_in_words(won))
        yield release("release", label, won)
    for number in sorted(hand.places):
        label = Phrase("Release it all to one seat")
        yield release("release_to", label, {number: held})._replace(seat=number)
    split = Ask("seat_amounts", "amounts", Phrase("Who gets what?"), seats=sorted(hand.places))
    yield release(
        "release_split", Phrase("Split it otherwise"), {hand.seats[0].number: held}, split
    )
